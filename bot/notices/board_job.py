"""The job that looks after a board when no interaction does: whatever has become of it or its channel."""

import logging
from contextlib import nullcontext, suppress
from functools import partial

from bot.clock import HOUR
from bot.core import Core
from bot.errors import Postponed, TryLater
from bot.matches import changes, snapshot
from bot.matches.actions import referee
from bot.matches.boards.boards import Boards
from bot.matches.boards.failures import Obstacle, Undeliverable
from bot.matches.changes import Decision
from bot.matches.model import Ending, Match, Status
from bot.matches.remarks import NoThread, ThreadLocked
from bot.matches.snapshot import Snapshot
from bot.matches.timing import is_slow
from bot.notices.courier import Courier
from bot.notices.thread_ration import ThreadRation
from bot.store.jobs import Job, JobKind

log = logging.getLogger(__name__)

_ANSWER_SECONDS = 0.05
"""How soon to look again while an interaction's answer is on its way."""
_THREAD_SECONDS = 5
"""Players who would wait longer for their thread get their board in the channel meanwhile."""


class BoardJob:
    def __init__(self, core: Core, boards: Boards, courier: Courier) -> None:
        self._core, self._boards, self._courier = core, boards, courier
        self._ration = ThreadRation(core)

    async def __call__(self, job: Job) -> None:
        await self.refresh(job.subject, alone=True)

    async def refresh(self, match_id: int, *, to_make_sure: bool = False, alone: bool = False) -> bool:
        """Whether the game can be reached. `to_make_sure` asks Discord even if its board seems current.

        Only the match's own job runs `alone`, so only that may do what can't be done twice.
        """
        await self._boards.note_late(match_id)
        answers_ended = self._boards.on_screen.answers_ended(match_id)
        latest = await self._core.read(snapshot.load, match_id)
        await self._boards.watchers.tell(latest.match)
        if self._boards.on_screen.answers_ended(match_id) != answers_ended:
            # A tap may have mended the board since it was read. A repost would take it from under a finger.
            return await self.refresh(match_id, to_make_sure=to_make_sure, alone=alone)
        if latest.match.private:
            return True
        match = latest.match
        if match.has_no_board:
            if not (alone and match.wants_thread):
                return True
            await self._open_bare_thread(match)
            return await self.refresh(match_id)
        if match.wants_thread and match.status is Status.ACTIVE:
            await self._move_to_thread(latest)
            return await self.refresh(match_id)
        if match.parent and match.result is None:
            with suppress(Undeliverable):
                if await self._courier.is_locked(match.channel, to_make_sure=to_make_sure):
                    return await self._leave_thread(match) and await self.refresh(match_id)
        if self._boards.on_screen.is_current(latest) and not to_make_sure:
            return True
        if not (self._courier.can_show(match) or self._boards.on_screen.is_answering(match_id)):
            # The next tap mends it, so the players can still reach their game.
            if not to_make_sure:
                await self._boards.note_stuck(match)
            return match.board is not None
        if await self._show(latest):
            return True
        now = (await self._core.read(snapshot.load, match_id)).match
        if now.channel != match.channel:
            return await self.refresh(match_id)
        await self._boards.note_stuck(now)
        return False

    async def _show(self, latest: Snapshot) -> int | None:
        """The message that shows it, or None if Discord refuses. Then the match may move or end."""
        match = latest.match
        if self._boards.on_screen.is_answering(match.id):
            # That answer is older than this board, and must not land after it.
            raise Postponed(_ANSWER_SECONDS)
        try:
            return await self._boards.bring_up_to_date(latest, self._courier.show_board)
        except Undeliverable as refusal:
            log.warning("The board of match %d can't be shown: %s", match.id, refusal)
            if refusal.obstacle is Obstacle.CHANNEL_GONE:
                await self._change(match, partial(referee.cancel, reason=Ending.CHANNEL_GONE))
            elif refusal.obstacle is Obstacle.THREAD_LOCKED:
                await self._leave_thread(match)
            elif refusal.obstacle is Obstacle.SHUT_OUT and match.guild:
                self._core.scheduler.ask(JobKind.SERVER, match.guild)
            return None

    async def _leave_thread(self, match: Match) -> bool:
        """For the channel above it, if the game could go on there."""
        if match.parent is None or match.result or not self._courier.may_play_in(match.parent):
            return False
        moved = partial(referee.relocate, channel=match.parent, parent=None, remark=ThreadLocked())
        await self._change(match, moved, redraw=True)
        return True

    async def _change(self, match: Match, decide: Decision, *, redraw: bool = False) -> None:
        await self._core.write(partial(changes.change, match_id=match.id, decide=decide, redraw=redraw))

    async def _open_bare_thread(self, match: Match) -> None:
        thread, lacking = None, None
        try:
            with self._ration.spent_on(match.guild, match.id) if is_slow(match) else nullcontext():
                thread = await self._courier.open_thread(match, None)
        except Undeliverable as refusal:
            log.warning("Match %d can't have a thread: %s", match.id, refusal)
            if refusal.obstacle is Obstacle.CHANNEL_GONE:
                await self._change(match, partial(referee.cancel, reason=Ending.CHANNEL_GONE))
                return
            if (lacking := refusal.lacking) is None and is_slow(match):
                # The server may have too many threads just now. Its channel is no place for so many boards.
                raise Postponed(HOUR) from refusal
        else:
            # Discord notes the new thread in the channel, in a message with the thread's id.
            self._core.scheduler.ask(JobKind.DELETE_MESSAGE, thread, match.channel)
        await self._change(
            match, partial(referee.settle_in, anchor=None, thread=thread, otherwise=NoThread(lacking))
        )

    async def _move_to_thread(self, latest: Snapshot) -> None:
        match, thread, lacking = latest.match, None, None
        # A game that began with no invitation gets a message first, to hang its thread off.
        if anchor := match.board or await self._show(latest):
            try:
                thread = await self._courier.open_thread(match, anchor)
            except Undeliverable as refusal:
                log.warning("Match %d can't have a thread: %s", match.id, refusal)
                lacking = refusal.lacking
            except (TryLater, Postponed) as delay:
                if isinstance(delay, TryLater) or delay.seconds > _THREAD_SECONDS:
                    await self._play_on_meanwhile(match)
                raise
        settled = partial(referee.settle_in, anchor=anchor, thread=thread, otherwise=NoThread(lacking))
        await self._change(match, settled)

    async def _play_on_meanwhile(self, match: Match) -> None:
        await self._change(match, referee.play_on_without_thread)
        latest = await self._core.read(snapshot.load, match.id)
        if not self._boards.on_screen.is_current(latest):
            await self._show(latest)
