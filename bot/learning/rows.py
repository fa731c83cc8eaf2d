"""What learners have answered, and their private drills and puzzles."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Connection, Row, select

from bot.learning.drill import Drill, Grade
from bot.learning.facts import Fact, Problem, Week
from bot.learning.memory import Memory, seeded
from bot.store.sql import encode, upsert
from bot.store.tables import facts, solo, weeks

T = TypeVar("T")
DayAt = Callable[[float], date]
"""A moment's day, where the learner lives."""

WEEK_COUNTS = ("asked", "correct", "practised")
_DRILL = "drill"


@dataclass(frozen=True, slots=True)
class Tally:
    """First tries only."""

    correct: int
    asked: int
    last_correct: bool
    last_asked: float


def week_row(week: Week) -> dict[str, object]:
    return week._asdict() | {"monday": week.monday.isoformat()}


def record_answer(
    db: Connection,
    user: int,
    a: int,
    b: int,
    correct: bool,
    now: float,
    memory: Memory | None = None,
    *,
    is_first_try: bool = True,
) -> None:
    """With no `memory`, the fact's schedule is seeded from its counts when it is next read."""
    latest = {
        "last_correct": correct,
        "last_asked": now,
        "recent": memory and memory.recent,
        "stability": memory and memory.stability,
        "difficulty": memory and memory.difficulty,
        "due": memory and memory.due.isoformat(),
    }
    counts = {"asked": int(is_first_try), "correct": int(is_first_try and correct)}
    first = {"user_id": user, "low": min(a, b), "high": max(a, b), **counts}
    upsert(db, facts, {**first, **latest}, replacing=latest, adding=("asked", "correct"))


def _memory_in(row: Row[*tuple[Any, ...]], day_at: DayAt) -> Memory:
    seen = day_at(row.last_asked)
    if row.recent is None:
        return seeded(row.correct, row.asked, row.last_correct, seen)
    return Memory(row.recent, row.stability, row.difficulty, seen, date.fromisoformat(row.due))


def last_met(db: Connection, user: int, fact: Fact, day_at: DayAt) -> tuple[Memory | None, float | None]:
    """Its memory, and when it was last asked. Neither, for a fact that they have not met."""
    mine = select(facts).where(facts.c.user_id == user, facts.c.low == fact[0], facts.c.high == fact[1])
    row = db.execute(mine).first()
    return (_memory_in(row, day_at), row.last_asked) if row else (None, None)


def memories(db: Connection, user: int, day_at: DayAt) -> dict[Fact, Memory]:
    rows = db.execute(select(facts).where(facts.c.user_id == user))
    return {(row.low, row.high): _memory_in(row, day_at) for row in rows}


def add_to_week(db: Connection, user: int, week: Week) -> None:
    upsert(db, weeks, {"user_id": user, **week_row(week)}, replacing=(), adding=WEEK_COUNTS)


def weeks_of(db: Connection, user: int) -> list[Week]:
    rows = db.execute(select(weeks).where(weeks.c.user_id == user).order_by(weeks.c.monday))
    return [Week(date.fromisoformat(row.monday), row.asked, row.correct, row.practised) for row in rows]


def tallies(db: Connection, user: int) -> dict[Fact, Tally]:
    rows = db.execute(select(facts).where(facts.c.user_id == user))
    return {
        (row.low, row.high): Tally(row.correct, row.asked, row.last_correct, row.last_asked) for row in rows
    }


def load_solo(db: Connection, user: int, kind: str, shape: type[T]) -> T | None:
    body = db.scalar(select(solo.c.body).where(solo.c.user_id == user, solo.c.kind == kind))
    return msgspec.json.decode(body, type=shape) if body else None


def save_solo(db: Connection, user: int, kind: str, body: object) -> None:
    upsert(db, solo, {"user_id": user, "kind": kind, "body": encode(body)})


class _FirstDrill(msgspec.Struct):
    """As release 0.1.0 stored one."""

    serial: int
    questions: list[tuple[int, int]]
    table: int | None = None
    started: float | None = None
    first_tries: list[bool] = []
    index: int = 0

    def updated(self) -> Drill:
        marks = [
            Grade.RIGHT if right else Grade.TOLD if index < self.index else Grade.MISSED
            for index, right in enumerate(self.first_tries)
        ]
        marks += [Grade.WAITING] * (len(self.questions) - len(marks))
        problems = tuple(Problem(a, b) for a, b in self.questions)
        tables = (self.table,) if self.table else ()
        return Drill(self.serial, problems, tuple(marks), tables, started=self.started)


def load_drill(db: Connection, user: int) -> Drill | None:
    fields = load_solo(db, user, _DRILL, dict[str, object])
    if fields and "questions" in fields:
        return msgspec.convert(fields, _FirstDrill).updated()
    return msgspec.convert(fields, Drill, str_keys=True) if fields else None


def save_drill(db: Connection, user: int, drill: Drill) -> None:
    save_solo(db, user, _DRILL, drill)
