"""A piece of news is a stored fact, for one person. It is worded only when it is told.

To add a kind, subclass `News` with a tag of its own, `post` it in the transaction in which it happens, and
word it with `cogs.match.wording.news_text`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, select

from bot.clock import MINUTE
from bot.people import preferences
from bot.people.actor import Venue
from bot.people.events import Event
from bot.store.jobs import JobKind
from bot.store.sql import encode, guild_column, run, upsert
from bot.store.tables import news
from bot.store.transaction import Transaction

GRACE = 2 * MINUTE
"""How long news and first notices wait, in case their reader is at the board."""


@dataclass(frozen=True, slots=True)
class Subject:
    """What a piece of news is about, as it is now."""

    thing: object
    """What its wording is given: a match, say."""
    venue: Venue
    """Where to tell someone who takes notices in the channel."""
    slow: bool = True
    """Whether it can wait for quiet hours, a holiday or the digest."""
    shared: bool = False
    """Whether one message in the channel tells all its readers."""
    event: Event | None = None


class News(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    """It names no other person, since erasing someone does not reach other people's news."""

    about: int
    """The id of a match, a tournament or the like."""
    private: ClassVar[bool] = False
    """It goes by DM or in the digest, and never to a channel. Failing those, it waits for `/play`."""

    @property
    def topic(self) -> str:
        """It takes the place of an untold one on the same topic, about the same thing."""
        return str(self.__struct_config__.tag)

    def recall(self, tx: Transaction, user: int) -> Subject | None:
        """None if it is no longer worth telling."""
        raise NotImplementedError


def clock_job(slow: bool) -> JobKind:
    return JobKind.CLOCK if slow else JobKind.QUICK_CLOCK


def post(
    tx: Transaction,
    piece: News,
    users: Iterable[int],
    guild: int | None,
    wait: float = GRACE,
    *,
    slow: bool = True,
) -> None:
    """Tells them after `wait` seconds, as each one's settings allow."""
    for user in sorted(set(users)):
        if piece.private or preferences.player(tx.db, user).takes_news:
            save(tx.db, Row(user, piece.about, piece.topic, tx.now, tx.now + wait, encode(piece)), guild)
            tx.schedule(clock_job(slow), user, tx.now + wait)


def seen(tx: Transaction, user: int, about: int) -> None:
    """They have it before their eyes, so none of its news needs telling."""
    forget(tx.db, user, about)


def decode(body: str) -> News | None:
    """None for a kind that this release does not have."""
    tag, kinds = msgspec.json.decode(body)["kind"], [News]
    for kind in kinds:
        if kind.__struct_config__.tag == tag:
            return msgspec.json.decode(body, type=kind)
        kinds += kind.__subclasses__()
    return None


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
