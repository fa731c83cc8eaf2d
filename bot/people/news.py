"""A piece of news is a stored fact, for one person. It is worded only when it is told.

To add a kind, subclass `Fact` with a tag of its own, `post` it in the transaction in which it happens, and
word it with `cogs.delivery.wording.news_text`.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from bot.matches.timing import GRACE
from bot.people import news_rows
from bot.people.actor import Venue
from bot.store import preferences
from bot.store.jobs import Kind
from bot.store.sql import encode
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Subject:
    """What a fact is about, as it is now."""

    thing: object
    """What its wording is given: a match, say."""
    venue: Venue
    """Where to tell someone who takes notices in the channel."""
    slow: bool = True
    """Whether it can wait for quiet hours, a holiday or the digest."""
    shared: bool = False
    """Whether one message in the channel tells all its readers."""


class Fact(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    """It names no other person, since erasing someone does not reach other people's news."""

    about: int
    """The id of a match, a tournament or the like."""

    @property
    def topic(self) -> str:
        """A fact takes the place of an untold one on the same topic, about the same thing."""
        return str(self.__struct_config__.tag)

    def recall(self, tx: Transaction, user: int) -> Subject | None:
        """None if it is no longer worth telling."""
        raise NotImplementedError


def post(tx: Transaction, fact: Fact, users: Iterable[int], guild: int | None, wait: float = GRACE) -> None:
    """Tells them after `wait` seconds, as each one's settings allow."""
    for user in sorted(set(users)):
        if preferences.player(tx.db, user).takes_news:
            news_rows.save(
                tx.db, news_rows.Row(user, fact.about, fact.topic, tx.now, tx.now + wait, encode(fact)), guild
            )
            tx.schedule(Kind.CLOCK, user, tx.now + wait)


def seen(tx: Transaction, user: int, about: int) -> None:
    """They have it before their eyes, so none of its news needs telling."""
    news_rows.forget(tx.db, user, about)


def decode(body: str) -> Fact | None:
    """None for a kind that this release does not have."""
    tag, kinds = msgspec.json.decode(body)["kind"], [Fact]
    for kind in kinds:
        if kind.__struct_config__.tag == tag:
            return msgspec.json.decode(body, type=kind)
        kinds += kind.__subclasses__()
    return None
