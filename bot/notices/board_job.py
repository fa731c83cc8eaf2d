"""The job that looks after a board when no interaction does: whatever has become of it or its channel."""

import logging
from functools import partial

from bot.core import Core
from bot.errors import Postponed
from bot.matches import changes, snapshot
from bot.matches.actions import referee
from bot.matches.boards.boards import Boards
from bot.matches.boards.failures import Obstacle, Undeliverable
from bot.matches.changes import Decision
from bot.matches.model import Ending, Match, Status
from bot.matches.remarks import NoThread, ThreadLocked
from bot.matches.snapshot import Snapshot
from bot.notices import untold
from bot.notices.courier import Call, Courier
from bot.store.jobs import Job

log = logging.getLogger(__name__)

_ANSWER_SECONDS = 0.05
"""How soon to look again while an interaction's answer is on its way."""


class BoardJob:
    def __init__(self, core: Core, boards: Boards, courier: Courier) -> None:
        self._core, self._boards, self._courier = core, boards, courier

    async def __call__(self, job: Job) -> None:
        await self.refresh(job.subject)

    async def refresh(self, match_id: int, *, to_make_sure: bool = False) -> bool:
        """Whether the board now shows. `to_make_sure` asks Discord even if it is thought to be current."""
        answers_ended = self._boards.on_screen.answers_ended(match_id)
        latest = await self._core.read(snapshot.load, match_id)
        await self._boards.watchers.tell(latest.match)
        if self._boards.on_screen.answers_ended(match_id) != answers_ended:
            # A tap may have mended the board since it was read. A repost would take it from under a finger.
            return await self.refresh(match_id, to_make_sure=to_make_sure)
        if latest.match.private:
            return True
        if latest.match.wants_thread and latest.match.status is Status.ACTIVE:
            await self._move_to_thread(latest)
            return await self.refresh(match_id)
        if self._boards.on_screen.is_current(latest) and not to_make_sure:
            return True
        if not (self._courier.can_show(latest.match) or self._boards.on_screen.is_answering(match_id)):
            # The next tap mends it, so the players can still reach their game.
            if not to_make_sure:
                await self._boards.note_stuck(latest.match)
            return latest.match.board is not None
        if await self.show(latest):
            return True
        now = (await self._core.read(snapshot.load, match_id)).match
        if now.channel != latest.match.channel:
            return await self.refresh(match_id)
        await self._boards.note_stuck(now)
        return False

    async def show(self, latest: Snapshot, call: Call | None = None) -> int | None:
        """The message that shows it, or None if Discord refuses. Then the match may move or end."""
        match = latest.match
        if self._boards.on_screen.is_answering(match.id):
            # That answer is older than this showing, and must not land after it.
            raise Postponed(_ANSWER_SECONDS)
        if not self._courier.can_show(match):
            return None
        try:
            return await self._boards.bring_up_to_date(latest, partial(self._courier.show_board, call=call))
        except Undeliverable as refusal:
            log.warning("The board of match %d can't be shown: %s", match.id, refusal)
            if refusal.obstacle is Obstacle.CHANNEL_GONE:
                await self._change(match, partial(referee.cancel, reason=Ending.CHANNEL_GONE))
            elif refusal.obstacle is Obstacle.THREAD_LOCKED and (refuge := self._refuge(match)):
                moved = partial(referee.relocate, channel=refuge, parent=None, remark=ThreadLocked())
                await self._change(match, moved, redraw=True)
            return None

    def _refuge(self, match: Match) -> int | None:
        """The channel above a match's thread, if the game could go on there."""
        usable = match.parent and match.result is None and self._courier.may_play_in(match.parent)
        return match.parent if usable else None

    async def _change(self, match: Match, decide: Decision, *, redraw: bool = False) -> None:
        await self._core.write(partial(changes.change, match_id=match.id, decide=decide, redraw=redraw))

    async def _show_pairing(self, latest: Snapshot) -> int | None:
        """It pings those who may be pinged here now. The others get their news in their own time."""
        readers = await self._core.read(untold.in_channel, latest.match.id)
        message = await self.show(latest, Call(None, [each.row.user for each in readers]))
        if message and readers:
            await self._core.write(untold.told, readers)
        return message

    async def _move_to_thread(self, latest: Snapshot) -> None:
        match, thread, lacking = latest.match, None, None
        # A tournament's pairing has no invitation to hang its thread off, so it gets a message first.
        if anchor := match.board or await self._show_pairing(latest):
            try:
                thread = await self._courier.open_thread(match, anchor)
            except Undeliverable as refusal:
                log.warning("Match %d can't have a thread: %s", match.id, refusal)
                lacking = refusal.lacking
        await self._change(match, partial(referee.settle_in, thread=thread, otherwise=NoThread(lacking)))
