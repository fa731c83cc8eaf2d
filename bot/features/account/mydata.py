"""Everything that is stored about someone, for them to take away.

It has no hand of a clan that goes by role, since the role can't be checked here.
"""

import gzip
import json

from msgspec.structs import asdict

from bot.features.account import rows
from bot.features.feature import EXPORTING
from bot.matches.export import export
from bot.matches.model import Match
from bot.matches.rows import matches
from bot.people.downloads import File, as_json
from bot.store.transaction import Transaction

BATCH = 50
"""Matches in one read, so that a long history never keeps a connection from others."""


def as_file(document: object, limit: int) -> File:
    data = as_json(document)
    if len(data) > limit:
        return File("factorline-data.json.gz", gzip.compress(data))
    return File("factorline-data.json", data)


def collect(tx: Transaction, user: int) -> tuple[dict[str, object], list[int]]:
    """All but their matches, and the ids of those."""
    document: dict[str, object] = {"format": 1, "user": str(user)}
    for table, theirs in rows.rows_of(tx.db, user).items():
        document[table] = [{name: _readable(name, value) for name, value in row.items()} for row in theirs]
    for fields in EXPORTING(tx, user):
        document |= fields
    return document, sorted(matches.ids_for(tx.db, user))


def matches_of(tx: Transaction, user: int, match_ids: list[int]) -> list[dict[str, object]]:
    return [_my_match(match, user) for match in matches.load_many(tx.db, match_ids).values()]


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
