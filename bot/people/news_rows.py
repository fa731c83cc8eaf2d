"""What people have yet to be told. A row goes once it has been told."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, select, update

from bot.store.ids import guild_column
from bot.store.sql import run, upsert
from bot.store.tables import news


@dataclass(frozen=True, slots=True)
class Row:
    user: int
    about: int
    topic: str
    noted: float
    due: float
    body: str


_ALL = select(news.c.user_id, news.c.about_id, news.c.topic, news.c.noted, news.c.due, news.c.body).order_by(
    news.c.noted, news.c.about_id, news.c.topic, news.c.user_id
)
_USER, _ABOUT = news.c.user_id == bindparam("user"), news.c.about_id == bindparam("about")
_SAME = (_USER, _ABOUT, news.c.body == bindparam("same_body"), news.c.noted == bindparam("same_noted"))
_FOR_USER, _ON_SUBJECT, _FOR_USER_ON_SUBJECT = (
    _ALL.where(_USER),
    _ALL.where(_ABOUT),
    _ALL.where(_USER, _ABOUT),
)
_FORGET = delete(news).where(_USER, _ABOUT)
_REMOVE = delete(news).where(*_SAME)
_POSTPONE = update(news).where(*_SAME)


def save(db: Connection, row: Row, guild: int | None) -> None:
    """Takes the place of older news on the same topic."""
    key = {"user_id": row.user, "about_id": row.about, "topic": row.topic}
    upsert(
        db,
        news,
        {**key, "guild_id": guild_column(guild), "noted": row.noted, "due": row.due, "body": row.body},
    )


def for_user(db: Connection, user: int) -> list[Row]:
    return [Row(*row) for row in run(db, _FOR_USER, user=user)]


def on_subject(db: Connection, about: int) -> list[Row]:
    return [Row(*row) for row in run(db, _ON_SUBJECT, about=about)]


def any_for(db: Connection, user: int, about: int) -> bool:
    return bool(run(db, _FOR_USER_ON_SUBJECT, user=user, about=about))


def forget(db: Connection, user: int, about: int) -> None:
    run(db, _FORGET, user=user, about=about)


def _same(row: Row) -> dict[str, object]:
    return {"user": row.user, "about": row.about, "same_body": row.body, "same_noted": row.noted}


def remove(db: Connection, row: Row) -> None:
    """Leaves newer news that has taken its place since it was read."""
    run(db, _REMOVE, **_same(row))


def postpone(db: Connection, row: Row, due: float) -> None:
    run(db, _POSTPONE, **_same(row), due=due)
