"""What learners have answered, and their private drills and puzzles."""

from dataclasses import dataclass
from typing import TypeVar

import msgspec
from sqlalchemy import Connection, delete, func, select

from bot.store.sql import encode, upsert
from bot.store.tables import facts, sharers, solo

T = TypeVar("T")
Fact = tuple[int, int]
"""Two factors, the smaller first."""


@dataclass(frozen=True, slots=True)
class Tally:
    """First tries only."""

    correct: int
    asked: int
    last_correct: bool
    last_asked: float


def record_answer(db: Connection, user: int, a: int, b: int, correct: bool, now: float) -> None:
    latest = {"last_correct": correct, "last_asked": now}
    first = {"user_id": user, "low": min(a, b), "high": max(a, b), "asked": 1, "correct": int(correct)}
    upsert(db, facts, {**first, **latest}, replacing=latest, adding=("asked", "correct"))


def tallies(db: Connection, user: int) -> dict[Fact, Tally]:
    rows = db.execute(select(facts).where(facts.c.user_id == user))
    return {
        (row.low, row.high): Tally(row.correct, row.asked, row.last_correct, row.last_asked) for row in rows
    }


def set_sharing(db: Connection, guild: int, user: int, shares: bool) -> None:
    if shares:
        upsert(db, sharers, {"guild_id": guild, "user_id": user})
    else:
        db.execute(delete(sharers).where(sharers.c.guild_id == guild, sharers.c.user_id == user))


def is_sharing(db: Connection, guild: int, user: int) -> bool:
    mine = select(sharers).where(sharers.c.guild_id == guild, sharers.c.user_id == user)
    return db.execute(mine).first() is not None


def class_totals(db: Connection, guild: int) -> tuple[int, dict[Fact, tuple[int, int]]]:
    """How many sharers have answered anything, and their right and asked totals for each fact."""
    shared = facts.c.user_id.in_(select(sharers.c.user_id).where(sharers.c.guild_id == guild))
    learners = db.scalar(select(func.count(facts.c.user_id.distinct())).where(shared)) or 0
    sums = select(facts.c.low, facts.c.high, func.sum(facts.c.correct), func.sum(facts.c.asked))
    rows = db.execute(sums.where(shared).group_by(facts.c.low, facts.c.high))
    return learners, {(low, high): (int(correct), int(asked)) for low, high, correct, asked in rows}


def load_solo(db: Connection, user: int, kind: str, shape: type[T]) -> T | None:
    body = db.scalar(select(solo.c.body).where(solo.c.user_id == user, solo.c.kind == kind).with_for_update())
    return msgspec.json.decode(body, type=shape) if body else None


def save_solo(db: Connection, user: int, kind: str, body: object) -> None:
    upsert(db, solo, {"user_id": user, "kind": kind, "body": encode(body)})
