"""How jobs reach Discord. Every call may raise `Undeliverable`, `TryLater` or `Postponed`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice
from bot.notices.digest import Digest, Told
from bot.notices.untold import Story

Due = Sequence[tuple[Snapshot, Notice]]
"""Notices for the same people, the most urgent first."""


@dataclass(frozen=True, slots=True)
class Letter:
    """Turn notices and news for the same people, as one message."""

    users: Sequence[int]
    guild: int | None
    """Whose nicknames it uses."""
    due: Due = ()
    stories: Sequence[Story] = ()
    is_dm: bool = False

    @property
    def things(self) -> list[object]:
        """What its notices and its news are about."""
        return [*(seen.match for seen, _notice in self.due), *(each.subject.thing for each in self.stories)]


@dataclass(frozen=True, slots=True)
class Sent:
    message: int
    told: int
    """How many of the stories there was room for."""


class LetterCourier(Protocol):
    async def send_letter(self, channel: int, letter: Letter) -> Sent: ...


class Courier(LetterCourier, Protocol):
    async def show_board(self, snapshot: Snapshot) -> int:
        """Gives the message that shows it. Only a new invitation pings."""

    async def open_thread(self, match: Match, anchor: int | None) -> int:
        """Gives the thread. If it hangs off a message, a retry can't make a second."""

    async def open_dm(self, user: int) -> int: ...

    async def send_digest(self, channel: int, digest: Digest) -> Told: ...

    async def delete(self, channel: int | None, message: int) -> None:
        """Without a channel, only an interaction's token is tried."""

    def deletes_in_bulk(self, channel: int) -> bool:
        """Whether messages that are spent together cost one request there."""

    def can_show(self, match: Match) -> bool:
        """False in a chat that the bot is not in, once no interaction's token is left."""

    async def is_locked(self, thread: int, *, to_make_sure: bool) -> bool:
        """Nobody can tap there then, though a bot that manages threads is never refused."""

    async def has_left(self, guild: int, user: int) -> bool: ...

    async def name_of(self, user: int) -> str: ...

    def may_play_in(self, channel: int) -> bool: ...
