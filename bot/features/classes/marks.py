"""The rows of a class's own record of its learners' work, which starts when they join."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, func, select

from bot.features.classes.measures import secure_count
from bot.features.classes.model import Class, HandIn, History, Homework, Sitting, Try
from bot.learning.answers import Work
from bot.learning.facts import Fact, Week
from bot.learning.memory import RECENT, with_try
from bot.learning.rows import WEEK_COUNTS, week_row
from bot.store.sql import encode, run, upsert
from bot.store.tables import attendance, class_facts, class_held_work, class_weeks, hand_ins

_OF_A_LEARNER = {
    table: (table.c.user_id == bindparam("user")) & (table.c.class_id == bindparam("group"))
    for table in (class_facts, class_weeks, hand_ins, class_held_work)
}
_FACTS = select(*class_facts.c["low", "high", "recent", "body"]).where(_OF_A_LEARNER[class_facts])
_WEEKS = (
    select(*class_weeks.c["monday", "asked", "correct", "practised", "last_answered", "secure"])
    .where(_OF_A_LEARNER[class_weeks])
    .order_by(class_weeks.c.monday)
)
_HAND_INS = select(*hand_ins.c["homework_id", *HandIn._fields]).where(_OF_A_LEARNER[hand_ins])
_HELD = (
    select(class_held_work.c.body).where(_OF_A_LEARNER[class_held_work]).order_by(class_held_work.c.serial)
)
_HISTORY = msgspec.json.Decoder(History)


class Weeks(NamedTuple):
    totals: list[Week]
    """Those in which they did anything, oldest first."""
    secure: dict[date, int]
    """How many facts were, at the end of each week in which that was counted."""
    last_answered: float | None


def _whose(group: Class, user: int) -> dict[str, object]:
    return {"user_id": user, "class_id": group.id, "guild_id": group.guild}


def add(db: Connection, group: Class, user: int, work: Work) -> None:
    recent, histories = facts_of(db, group.id, user)
    for fact, right in work.first_tries:
        before, new = histories.get(fact, History()), Try(work.at, right, work.pace)
        histories[fact] = (
            replace(before, later=(*before.later, new)[-RECENT:]) if before.first else History(new)
        )
        recent[fact] = with_try(recent.get(fact, ""), right)
        _save_fact(db, group, user, fact, recent[fact], histories[fact])
    latest = {"last_answered": work.at, "secure": secure_count(recent)}
    row = {**_whose(group, user), **week_row(work.week), **latest}
    upsert(db, class_weeks, row, replacing=latest, adding=WEEK_COUNTS)


def _save_fact(db: Connection, group: Class, user: int, fact: Fact, recent: str, history: History) -> None:
    row = {"low": fact[0], "high": fact[1], "recent": recent, "body": encode(history)}
    upsert(db, class_facts, _whose(group, user) | row)


def facts_of(db: Connection, class_id: int, user: int) -> tuple[dict[Fact, str], dict[Fact, History]]:
    """Each fact's latest first tries, as in `Memory.recent`, and its history."""
    rows = run(db, _FACTS, user=user, group=class_id)
    return (
        {(low, high): recent for low, high, recent, _body in rows},
        {(low, high): _HISTORY.decode(body) for low, high, _recent, body in rows},
    )


def forget_pace(db: Connection, group: Class, user: int) -> None:
    recent, histories = facts_of(db, group.id, user)
    for fact, history in histories.items():
        if untimed := [replace(each, pace=None) for each in history.tries]:
            _save_fact(db, group, user, fact, recent[fact], History(untimed[0], tuple(untimed[1:])))


def weeks_of(db: Connection, class_id: int, user: int) -> Weeks:
    rows = run(db, _WEEKS, user=user, group=class_id)
    totals = [Week(date.fromisoformat(row[0]), *row[1:4]) for row in rows]
    secure = {week.monday: row[5] for week, row in zip(totals, rows, strict=True) if row[5] is not None}
    return Weeks(totals, secure, max((row[4] for row in rows), default=None))


def hold(db: Connection, group: Class, user: int, work: Work) -> None:
    held = select(func.count()).where(_OF_A_LEARNER[class_held_work])
    serial = db.scalar(held, {"user": user, "group": group.id})
    upsert(db, class_held_work, _whose(group, user) | {"serial": serial, "body": encode(work)})


def take_held(db: Connection, class_id: int, user: int) -> list[Work]:
    """Oldest first. It is no longer held."""
    held = [msgspec.json.decode(body, type=Work) for (body,) in run(db, _HELD, user=user, group=class_id)]
    if held:
        theirs = delete(class_held_work).where(_OF_A_LEARNER[class_held_work])
        db.execute(theirs, {"user": user, "group": class_id})
    return held


def servers_holding(db: Connection, user: int) -> list[int]:
    return list(
        db.scalars(select(class_held_work.c.guild_id).where(class_held_work.c.user_id == user).distinct())
    )


def hand_ins_of(db: Connection, class_id: int, user: int) -> Mapping[int, HandIn]:
    """By the homework's id."""
    rows = run(db, _HAND_INS, user=user, group=class_id)
    return {row[0]: HandIn(row[1], row[2], row[3], row[4], bool(row[5])) for row in rows}


def load_sitting(db: Connection, homework: Homework, user: int) -> Sitting:
    mine = select(hand_ins.c.body).where(_OF_A_LEARNER[hand_ins], hand_ins.c.homework_id == homework.id)
    return msgspec.json.decode(
        db.scalar(mine, {"user": user, "group": homework.class_id}) or "{}", type=Sitting
    )


def save_hand_in(
    db: Connection, group: Class, homework_id: int, user: int, hand_in: HandIn, sitting: Sitting
) -> None:
    figures = hand_in._asdict() | {"excused": int(hand_in.excused)}
    upsert(
        db, hand_ins, {**_whose(group, user), **figures, "homework_id": homework_id, "body": encode(sitting)}
    )


def excuse(db: Connection, group: Class, homework_id: int, user: int, excused: bool) -> None:
    row = {**_whose(group, user), "homework_id": homework_id, "asked": 0, "correct": 0, "body": "{}"}
    upsert(db, hand_ins, row | {"excused": int(excused)}, replacing=["excused"])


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
