"""A class's own record of its learners' work, which starts when they join and goes when they leave."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date

import msgspec
from sqlalchemy import Connection, bindparam, delete, select

from bot.features.classes.model import Class, HandIn, Homework, Role, Sitting
from bot.learning.facts import Fact, Week
from bot.learning.memory import with_try
from bot.learning.rows import WEEK_COUNTS, week_row
from bot.store.sql import encode, first, run, upsert
from bot.store.tables import attendance, class_facts, class_members, class_weeks, hand_ins
from bot.store.transaction import Transaction

_CLASSES = select(class_members.c.class_id, class_members.c.guild_id).where(
    class_members.c.user_id == bindparam("user"), class_members.c.role == Role.LEARNER.value
)
_OF_A_LEARNER = {
    table: (table.c.user_id == bindparam("user")) & (table.c.class_id == bindparam("group"))
    for table in (class_facts, class_weeks, hand_ins)
}
_FACTS = select(*class_facts.c["low", "high", "recent"]).where(_OF_A_LEARNER[class_facts])
_RECENT = select(class_facts.c.recent).where(
    _OF_A_LEARNER[class_facts], class_facts.c.low == bindparam("a"), class_facts.c.high == bindparam("b")
)
_WEEKS = (
    select(*class_weeks.c["monday", "asked", "correct", "practised", "last_answered"])
    .where(_OF_A_LEARNER[class_weeks])
    .order_by(class_weeks.c.monday)
)
_HAND_INS = select(*hand_ins.c["homework_id", "asked", "correct", "finished"]).where(_OF_A_LEARNER[hand_ins])


def add(tx: Transaction, user: int, week: Week, tries: Sequence[tuple[Fact, bool]]) -> None:
    db, now = tx.db, tx.now
    for class_id, guild in run(db, _CLASSES, user=user):
        whose = {"user_id": user, "class_id": class_id, "guild_id": guild}
        totals = {**whose, **week_row(week), "last_answered": now}
        upsert(db, class_weeks, totals, replacing=["last_answered"], adding=WEEK_COUNTS)
        for (low, high), correct in tries:
            recent = first(db, _RECENT, user=user, group=class_id, a=low, b=high) or ""
            upsert(db, class_facts, {**whose, "low": low, "high": high, "recent": with_try(recent, correct)})


def recent_tries(db: Connection, class_id: int, user: int) -> dict[Fact, str]:
    return {(low, high): recent for low, high, recent in run(db, _FACTS, user=user, group=class_id)}


def weeks_of(db: Connection, class_id: int, user: int) -> tuple[list[Week], float | None]:
    """Oldest first, and when they last answered."""
    rows = run(db, _WEEKS, user=user, group=class_id)
    weeks = [Week(date.fromisoformat(row[0]), *row[1:4]) for row in rows]
    return weeks, max((row[4] for row in rows), default=None)


def hand_ins_of(db: Connection, class_id: int, user: int) -> defaultdict[int, HandIn]:
    """By the homework's id."""
    rows = run(db, _HAND_INS, user=user, group=class_id)
    return defaultdict(HandIn, {row[0]: HandIn(*row[1:]) for row in rows})


def load_hand_in(db: Connection, homework: Homework, user: int) -> tuple[HandIn, Sitting]:
    mine = select(hand_ins).where(_OF_A_LEARNER[hand_ins], hand_ins.c.homework_id == homework.id)
    row = db.execute(mine, {"user": user, "group": homework.class_id}).first()
    if row is None:
        return HandIn(), Sitting()
    return HandIn(row.asked, row.correct, row.finished), msgspec.json.decode(row.body, type=Sitting)


def save_hand_in(
    db: Connection, group: Class, homework_id: int, user: int, hand_in: HandIn, sitting: Sitting
) -> None:
    whose = {"user_id": user, "class_id": group.id, "guild_id": group.guild, "homework_id": homework_id}
    upsert(db, hand_ins, {**whose, **hand_in._asdict(), "body": encode(sitting)})


def forget_hand_ins(db: Connection, homework: Homework, users: Collection[int]) -> None:
    db.execute(
        delete(hand_ins).where(
            hand_ins.c.user_id.in_(users),
            hand_ins.c.class_id == homework.class_id,
            hand_ins.c.homework_id == homework.id,
        )
    )


def forget(db: Connection, class_id: int, users: Collection[int]) -> None:
    for table in (*_OF_A_LEARNER, attendance):
        db.execute(delete(table).where(table.c.user_id.in_(users), table.c.class_id == class_id))
