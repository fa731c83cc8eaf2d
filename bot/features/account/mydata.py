"""Everything that is stored about someone, for them to take away.

It has no hand of a clan that goes by role, since the role can't be checked here.
"""

import gzip
import json
from dataclasses import dataclass

from msgspec.structs import asdict

from bot.features.account import rows as privacy
from bot.features.classes import rows
from bot.features.classes.model import Role
from bot.features.tournaments import rows as tournaments
from bot.features.tournaments.model import Tournament
from bot.matches.export import export
from bot.matches.game.registry import LADDERS
from bot.matches.model import Match
from bot.matches.rows import matches
from bot.store.transaction import Transaction

BATCH = 50
"""Matches in one read, so that a long history never keeps a connection from others."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes


def as_json(document: object) -> bytes:
    return json.dumps(document, indent=2, ensure_ascii=False).encode()


def as_file(document: object, limit: int) -> File:
    data = as_json(document)
    if len(data) > limit:
        return File("factorline-data.json.gz", gzip.compress(data))
    return File("factorline-data.json", data)


def collect(tx: Transaction, user: int) -> tuple[dict[str, object], list[int]]:
    """All but their matches, and the ids of those."""
    stored = {
        table: [{name: _readable(name, value) for name, value in row.items()} for row in rows]
        for table, rows in privacy.rows_of(tx.db, user).items()
    }
    entered = [_my_tournament(each, user) for each in tournaments.of_user(tx.db, user)]
    document = {
        "format": 1,
        "user": str(user),
        **stored,
        "tournaments": entered,
        "classes": _my_classes(tx, user),
    }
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


def _my_classes(tx: Transaction, user: int) -> list[dict[str, object]]:
    """What their own rows refer to. Not even a tutor's has other people's marks."""
    return [
        {
            "id": str(group.id),
            "name": group.name,
            "homework": [
                {
                    "id": str(work.id),
                    "tables": work.tables,
                    "kind": work.kind,
                    "questions": work.questions,
                    "due": work.due,
                }
                for work in rows.homework_of(tx.db, group.id)
            ],
        }
        for group in rows.of_user(tx.db, user, (Role.TUTOR, Role.LEARNER))
    ]


def _my_tournament(tournament: Tournament, user: int) -> dict[str, object]:
    return {
        "id": str(tournament.id),
        "title": f"{LADDERS[tournament.ladder]} {tournament.format.replace('-', ' ')}",
        "host": tournament.host == user,
        "withdrew": user in tournament.withdrawn,
        "rounds": [
            {"round": each.round, "settled": each.settled, "won": each.winner == user}
            for each in tournament.pairings
            if user in each.players
        ],
    }
