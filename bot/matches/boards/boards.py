"""Brings a match's public board up to date, whoever asks."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.core import Core
from bot.errors import TryLater, Unavailable
from bot.matches import changes
from bot.matches.boards.failures import Undeliverable
from bot.matches.boards.on_screen import OnScreen
from bot.matches.boards.watchers import ShowAgain, Watchers
from bot.matches.model import Match
from bot.matches.rows import matches
from bot.matches.snapshot import Snapshot
from bot.store.jobs import JobKind

log = logging.getLogger(__name__)

Show = Callable[[Snapshot], Awaitable[int]]
"""Puts a board in its channel, by an interaction's answer or by the courier. Gives its message."""


class Boards:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.on_screen = OnScreen()
        self.watchers = Watchers(core.clock)
        self._unnoted: dict[int, tuple[Match, int]] = {}
        """Boards that were posted while the database was out of reach, each with its message."""

    async def bring_up_to_date(self, snapshot: Snapshot, show: Show) -> int:
        """Shows the snapshot, and makes its message the live board. Raises what `show` raises."""
        match = snapshot.match
        with self.on_screen.answering(match) as mine:
            self.on_screen.forget(match.id)
            message = await show(snapshot)
            mine.delivered = True
            self.on_screen.note(snapshot, message)
            if message == match.board and not match.repost:
                behind = await self._was_overtaken(match)
            else:
                latest = await self._note_shown(match, message)
                behind = (latest.revision, latest.board) != (match.revision, message)
            # This may have overwritten a newer board, unless a newer one is still on its way.
            if behind and not self.on_screen.newer_on_its_way(match):
                self.redraw(match.id)
        await self.watchers.tell(match)
        return message

    async def _note_shown(self, match: Match, message: int) -> Match:
        try:
            return await self._core.write(changes.note_shown, match, message)
        except Unavailable:
            self._unnoted[match.id] = match, message
            self.redraw(match.id)
            raise

    async def note_late(self, match_id: int) -> None:
        """Adopts a board that could not be noted, which would otherwise be posted again or left behind."""
        if unnoted := self._unnoted.pop(match_id, None):
            shown, message = unnoted
            latest = await self._note_shown(shown, message)
            if latest.channel == shown.channel and message not in (shown.board, latest.board):
                # A newer board was noted first, and nothing else knows of this one.
                self._core.scheduler.ask(
                    JobKind.DELETE_MESSAGE, message, None if shown.visit else shown.channel
                )

    async def _was_overtaken(self, match: Match) -> bool:
        # A process that has all the shards shows every board itself, which spares each move a read.
        if self._core.settings.shard_ids is None and self.on_screen.is_newest(match):
            return False
        return await self._core.read(lambda tx: matches.revision(tx.db, match.id)) != match.revision

    async def answer_with(self, snapshot: Snapshot, show: Show) -> None:
        """For a change that a person made. It is saved, so if their answer fails a job shows it instead."""
        with suppress(Unavailable):
            try:
                await self.bring_up_to_date(snapshot, show)
            except (Undeliverable, TryLater) as error:
                cause = error.__cause__ or error
                log.warning(
                    "The board of match %d will catch up after a failed answer: %r", snapshot.match.id, cause
                )
                self.redraw(snapshot.match.id)

    async def watch(self, shown: Match, user: int, show_again: ShowAgain) -> None:
        """For a private board that has just been shown: has it updated when the match changes."""
        self.watchers.add(shown, user, show_again)
        if await self._core.read(lambda tx: matches.revision(tx.db, shown.id)) != shown.revision:
            self.redraw(shown.id)

    def redraw(self, match_id: int) -> None:
        """Has a job look at the board, which leaves it alone if it is known to be current."""
        self._core.scheduler.ask(JobKind.BOARD, match_id)

    async def note_stuck(self, match: Match) -> None:
        """Marks a board that could not be shown, so that the next tap or command posts it again."""
        await self._core.write(changes.change, match.id, lambda tx, match: replace(match, repost=True))
