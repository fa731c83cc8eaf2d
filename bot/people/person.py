"""Who can take part in a match: a Discord user, or what is left of one who erased their data."""

from collections.abc import Iterable

from msgspec import Struct

from bot.locales import N_, _


class FormerPlayer(Struct, frozen=True):
    """Keeps other people's history and ratings whole, and points to nobody."""

    alias: int


Person = int | FormerPlayer


def users_among(people: Iterable[Person | None]) -> list[int]:
    return [person for person in people if isinstance(person, int)]


FORMER_PLAYER = N_("a former player")


def mention(person: Person | None) -> str:
    """Names someone in a message. Sending turns it into their name, unless they are being pinged."""
    return f"<@{person}>" if isinstance(person, int) else _(FORMER_PLAYER)


def person_column(person: Person) -> int:
    """A column holds a former player as a negative alias."""
    return -person.alias if isinstance(person, FormerPlayer) else person


def person_in(column: int) -> Person:
    return FormerPlayer(-column) if column < 0 else column


def renamed(people: tuple[Person, ...], user: int, former: FormerPlayer) -> tuple[Person, ...]:
    return tuple(former if person == user else person for person in people)
