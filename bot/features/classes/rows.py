"""Classes, their members, their homework and their games."""

from collections.abc import Collection

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, select

from bot.features.classes import marks
from bot.features.classes.model import Class, ClassGames, Homework, Member, Register, Role
from bot.store import jobs
from bot.store.jobs import JobKind
from bot.store.sql import encode, upsert
from bot.store.tables import attendance, class_games, class_members, classes, homework


def _classes(db: Connection, *conditions: ColumnElement[bool]) -> list[Class]:
    return [
        msgspec.convert(
            {"id": row.id, "guild": row.guild_id, "channel": row.channel_id, "closed": row.closed}
            | {"name": row.name, "language": row.language}
            | msgspec.json.decode(row.body),
            Class,
        )
        for row in db.execute(select(classes).where(*conditions).order_by(classes.c.id))
    ]


def load(db: Connection, class_id: int) -> Class | None:
    return next(iter(_classes(db, classes.c.id == class_id)), None)


def in_server(db: Connection, guild: int) -> list[Class]:
    """Closed ones too."""
    return _classes(db, classes.c.guild_id == guild)


def of_user(db: Connection, user: int, roles: Collection[Role]) -> list[Class]:
    """Closed ones too."""
    mine = select(class_members.c.class_id).where(
        class_members.c.user_id == user, class_members.c.role.in_([role.value for role in roles])
    )
    return _classes(db, classes.c.id.in_(mine))


def learning_in(db: Connection, user: int) -> list[Class]:
    return [group for group in of_user(db, user, [Role.LEARNER]) if group.closed is None]


def save(db: Connection, group: Class) -> None:
    row = {"id": group.id, "guild_id": group.guild, "channel_id": group.channel, "closed": group.closed}
    body = encode({"invitations": group.invitations, "tells_of_pace": group.tells_of_pace})
    upsert(db, classes, row | {"name": group.name, "language": group.language, "body": body})


def _members(db: Connection, *conditions: ColumnElement[bool]) -> list[Member]:
    wanted = select(class_members).where(*conditions)
    return [
        Member(row.user_id, Role(row.role), row.joined, **msgspec.json.decode(row.body))
        for row in db.execute(wanted.order_by(class_members.c.joined, class_members.c.user_id))
    ]


def roll_of(db: Connection, group: Class) -> Register:
    return Register(group, _members(db, class_members.c.class_id == group.id))


def member(db: Connection, class_id: int, user: int) -> Member | None:
    found = _members(db, class_members.c.class_id == class_id, class_members.c.user_id == user)
    return found[0] if found else None


def set_member(db: Connection, group: Class, who: Member) -> None:
    whose = {"class_id": group.id, "guild_id": group.guild, "user_id": who.user}
    body = encode({"hidden_since": who.hidden_since, "shares_pace": who.shares_pace, "handle": who.handle})
    upsert(db, class_members, {**whose, "role": who.role.value, "joined": who.joined, "body": body})


def drop_members(db: Connection, class_id: int, users: Collection[int]) -> None:
    """With all that the class knew of them."""
    db.execute(
        delete(class_members).where(class_members.c.class_id == class_id, class_members.c.user_id.in_(users))
    )
    marks.forget(db, class_id, users)


def drop_class(db: Connection, roll: Register) -> None:
    drop_members(db, roll.group.id, [each.user for each in roll.members])
    for work in homework_of(db, roll.group.id):
        drop_homework(db, work.id)
    drop_all_games(db, roll.group.id)
    db.execute(delete(classes).where(classes.c.id == roll.group.id))
    for kind in (JobKind.CLASS_INVITATIONS, JobKind.CLASS_TIDY):
        jobs.cancel(db, kind, roll.group.id)


def _homework(db: Connection, *conditions: ColumnElement[bool]) -> list[Homework]:
    bodies = db.scalars(select(homework.c.body).where(*conditions).order_by(homework.c.due, homework.c.id))
    return [msgspec.json.decode(body, type=Homework) for body in bodies]


def load_homework(db: Connection, homework_id: int) -> Homework | None:
    return next(iter(_homework(db, homework.c.id == homework_id)), None)


def load_homework_and_class(db: Connection, homework_id: int) -> tuple[Class, Homework] | None:
    work = load_homework(db, homework_id)
    group = load(db, work.class_id) if work else None
    return (group, work) if group and work else None


def homework_of(db: Connection, class_id: int, due_since: float = 0) -> list[Homework]:
    """In the order in which it is due."""
    return _homework(db, homework.c.class_id == class_id, homework.c.due >= due_since)


def save_homework(db: Connection, group: Class, work: Homework) -> None:
    row = {
        "id": work.id,
        "class_id": group.id,
        "guild_id": group.guild,
        "due": work.due,
        "body": encode(work),
    }
    upsert(db, homework, row)


def drop_homework(db: Connection, homework_id: int) -> None:
    db.execute(delete(homework).where(homework.c.id == homework_id))
    for kind in (JobKind.HOMEWORK_REMINDER, JobKind.HOMEWORK_DUE, JobKind.HOMEWORK_POSTS):
        jobs.cancel(db, kind, homework_id)


def load_games(db: Connection, games_id: int) -> ClassGames | None:
    wanted = select(class_games.c.body).where(class_games.c.id == games_id)
    body = db.scalar(wanted)
    return msgspec.json.decode(body, type=ClassGames) if body else None


def count_games(db: Connection, class_id: int) -> int:
    return db.scalar(select(func.count()).where(class_games.c.class_id == class_id)) or 0


def save_games(db: Connection, games: ClassGames) -> None:
    row = {"id": games.id, "class_id": games.class_id, "guild_id": games.guild, "body": encode(games)}
    upsert(db, class_games, row)


def drop_games(db: Connection, games_id: int) -> None:
    clear_attendance(db, games_id)
    db.execute(delete(class_games).where(class_games.c.id == games_id))


def drop_all_games(db: Connection, class_id: int) -> None:
    for games_id in db.scalars(select(class_games.c.id).where(class_games.c.class_id == class_id)).all():
        drop_games(db, games_id)


def present(db: Connection, games_id: int) -> list[int]:
    here = select(attendance.c.user_id).where(attendance.c.games_id == games_id)
    return list(db.scalars(here.order_by(attendance.c.user_id)))


def roll_calls_answered(db: Connection, user: int) -> list[int]:
    return list(db.scalars(select(attendance.c.games_id).where(attendance.c.user_id == user)))


def set_present(db: Connection, games: ClassGames, user: int, is_present: bool) -> None:
    if is_present:
        row = {"games_id": games.id, "user_id": user, "class_id": games.class_id, "guild_id": games.guild}
        upsert(db, attendance, row)
    else:
        db.execute(delete(attendance).where(attendance.c.games_id == games.id, attendance.c.user_id == user))


def clear_attendance(db: Connection, games_id: int) -> None:
    db.execute(delete(attendance).where(attendance.c.games_id == games_id))


def withdraw_attendance(db: Connection, class_id: int, user: int) -> None:
    db.execute(delete(attendance).where(attendance.c.user_id == user, attendance.c.class_id == class_id))
