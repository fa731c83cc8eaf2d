"""What boards and notices say of the tournament that their game belongs to."""

from dataclasses import dataclass

from bot.store.transaction import Hook, Transaction


@dataclass(frozen=True, slots=True)
class Event:
    name: str | None
    """As its host typed it."""
    kind: str
    """What it is called without a name: an `N_` text with `{game}` in it."""
    game: str
    guild: int
    channel: int
    standings: int | None
    """The message that shows them."""


EVENT = Hook[[int], Event | None]()
"""Is given a match's `tournament`."""


def event_of(tx: Transaction, tournament: int | None) -> Event | None:
    return next(iter(EVENT(tx, tournament)), None) if tournament else None
