"""Everything that is stored about someone, for them to take away.

It has no hand of a clan that goes by role, since the role can't be checked here.
"""

import gzip
import json
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict

from bot.features.account import rows
from bot.features.feature import EXPORTING
from bot.locales import ENGLISH, _, speaking
from bot.matches.export import export
from bot.matches.model import Match
from bot.matches.rows import matches
from bot.people.downloads import File, as_json, packed
from bot.store.transaction import Transaction

BATCH = 50
"""Matches in one read, so that a long history never keeps a connection from others."""
_BOOKKEEPING = {("game_requests", "free"), ("game_requests", "due")}
"""Columns that only steer a job, and say nothing of the person."""


@dataclass(frozen=True, slots=True)
class Export(File):
    summary: list[str]
    """In the reader's language. The file begins with it in English, as all exports are."""


def as_file(document: dict[str, Any], limit: int) -> Export:
    summary = _summary(document)
    with speaking(ENGLISH):
        data = as_json({"summary": _summary(document), **document})
    if len(data) > limit:
        return Export("factorline-data.json.gz", gzip.compress(data), summary)
    return Export("factorline-data.json", data, summary)


def _summary(document: dict[str, Any]) -> list[str]:
    """For a parent, who may know neither the bot nor JSON."""
    answers = {column: sum(fact[column] for fact in document["facts"]) for column in ("asked", "correct")}
    counts = {
        _("Display names"): len({row["name"] for row in document["names"]}),
        _("Games, with their moves and results"): len(document["matches"]),
        _("Times-table questions answered"): answers["asked"],
        _("Right first time"): answers["correct"],
        _("Classes, in which tutors see learners' marks"): len(document["class_members"]),
        _("Pieces of homework"): len(document["hand_ins"]),
        _("Tournaments"): len(document["entrants"]),
        _("Blocked people"): len(document["blocks"]),
    }
    return [
        _(
            "Factorline is a Discord bot for multiplication games. "
            "This file has all that it stores about one person, under their Discord id."
        ),
        *(_("{setting}: {value}", setting=what, value=count) for what, count in counts.items() if count),
        _("The rest is any settings (such as a time zone), ratings, puzzles, plans and notices."),
        _("It stores no chat messages, email address or age. `/mydata` can erase the data."),
    ]


def collect(tx: Transaction, user: int) -> tuple[dict[str, object], list[int]]:
    """All but their matches, and the ids of those."""
    document: dict[str, object] = {"format": 1, "user": str(user)}
    for table, theirs in rows.rows_of(tx.db, user).items():
        document[table] = [
            {name: _readable(name, value) for name, value in row.items() if (table, name) not in _BOOKKEEPING}
            for row in theirs
        ]
    for fields in EXPORTING(tx, user):
        document |= fields
    return document, sorted(matches.ids_for(tx.db, user))


def matches_of(tx: Transaction, user: int, match_ids: list[int]) -> list[bytes]:
    return [packed(_my_match(match, user)) for match in matches.load_many(tx.db, match_ids).values()]


def _readable(column: str, value: object) -> object:
    if column == "body":
        return json.loads(str(value))
    # Discord's ids are too large for many JSON readers' numbers.
    return str(value) if column.endswith("_id") else value


def _my_match(match: Match, user: int) -> dict[str, object]:
    question = match.questions.get(user)
    return {
        **export(match, user),
        "my_seat": match.departed.get(user, match.seat_of(user)),
        "my_question": asdict(question) if question else None,
        "my_tries": match.turn.tried.get(user, {}) if match.turn else {},
    }
