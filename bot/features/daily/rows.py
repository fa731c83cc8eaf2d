"""The servers that have the daily puzzle posted, and who has solved it in each."""

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, select

from bot.features.daily.model import Feed, Finisher
from bot.store.sql import encode, upsert
from bot.store.tables import players, puzzle_feeds, puzzle_solvers


def feed(db: Connection, guild: int) -> Feed | None:
    wanted = select(puzzle_feeds.c.body).where(puzzle_feeds.c.guild_id == guild)
    body = db.scalar(wanted)
    return msgspec.json.decode(body, type=Feed) if body else None


def save_feed(db: Connection, guild: int, body: Feed) -> None:
    upsert(db, puzzle_feeds, {"guild_id": guild, "body": encode(body)})


def forget(db: Connection, guild: int) -> None:
    for table in (puzzle_feeds, puzzle_solvers):
        db.execute(delete(table).where(table.c.guild_id == guild))


def add_solver(db: Connection, guild: int, day: int, user: int, tries: int, now: float) -> None:
    row = {"guild_id": guild, "day": day, "user_id": user, "tries": tries, "solved": now}
    upsert(db, puzzle_solvers, row, replacing=())


def _on(guild: int, day: int) -> ColumnElement[bool]:
    return (puzzle_solvers.c.guild_id == guild) & (puzzle_solvers.c.day == day)


def is_solved(db: Connection, guild: int, day: int) -> bool:
    return db.execute(select(puzzle_solvers.c.day).where(_on(guild, day)).limit(1)).first() is not None


def listed_solvers(db: Connection, guild: int, day: int) -> list[Finisher]:
    rows = db.execute(
        select(puzzle_solvers.c.user_id, puzzle_solvers.c.tries)
        .outerjoin(players, players.c.user_id == puzzle_solvers.c.user_id)
        .where(_on(guild, day), func.coalesce(players.c.listed, True))
        .order_by(puzzle_solvers.c.tries, puzzle_solvers.c.solved, puzzle_solvers.c.user_id)
    )
    return [Finisher(user, tries) for user, tries in rows]


def forget_solvers_before(db: Connection, guild: int, day: int) -> None:
    db.execute(delete(puzzle_solvers).where(puzzle_solvers.c.guild_id == guild, puzzle_solvers.c.day < day))
