"""Sends what `plan` has planned, and notes what became of it.

Discord's refusal is final. Any other failure leaves the notice owed, and its job tries again. Across a crash
each is sent at least once.
"""

from collections.abc import Sequence
from functools import partial

from bot.core import Core
from bot.errors import Postponed, TryLater
from bot.matches import changes
from bot.matches.actions import referee
from bot.matches.actions.referee import Delivery
from bot.matches.boards.failures import Obstacle, Undeliverable
from bot.matches.match_news import Passing
from bot.matches.model import Match
from bot.matches.timing import Tone
from bot.notices import untold
from bot.notices.board_job import BoardJob
from bot.notices.courier import Courier, Due, Letter, Sent
from bot.notices.dms import dm_channel
from bot.notices.plan import Contents, Message, plan
from bot.notices.untold import Backlog
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction


class Notifier:
    def __init__(self, core: Core, boards: BoardJob, courier: Courier) -> None:
        self._core, self._boards, self._courier = core, boards, courier

    async def notify(self, subject: int, due: Due, backlog: Backlog) -> None:
        if backlog.stale or backlog.for_the_group:
            await self._core.write(_sort_out, backlog)
        messages = plan(subject, due, backlog)
        if messages is None:
            await self._core.write(_note, Contents(due, backlog.own).public, Delivery(waived=True))
        else:
            await self._check_boards(due)
            await self._send_all(messages, backlog, last_resort=True)

    async def _send_all(self, messages: Sequence[Message], backlog: Backlog, *, last_resort: bool) -> None:
        trouble: Exception | None = None
        for message in messages:
            try:
                await self._send(message, backlog, last_resort)
            except (TryLater, Postponed) as error:
                # One failing channel must not hold up the others.
                trouble = error
        if trouble:
            raise trouble

    async def _send(self, message: Message, backlog: Backlog, last_resort: bool) -> None:
        """Unless it is the `last_resort`, a refusal leaves it owed, since an earlier way may yet work."""
        contents = message.contents
        try:
            channel, sent = await self._deliver(message, backlog)
        except Undeliverable as refusal:
            await self._look_into(message)
            if refusal.obstacle is Obstacle.DMS_CLOSED:
                # Private news stays, for `/play`.
                contents = contents.public
            if message.otherwise:
                await self._send_all(message.otherwise, backlog, last_resort=last_resort)
            elif last_resort:
                # News that rode along may yet get through in its own channel.
                await self._core.write(
                    _note, Contents(contents.due, () if contents.due else contents.news), Delivery()
                )
        except (TryLater, Postponed):
            if message.channel or contents.late_from <= backlog.now:
                await self._send_all(message.otherwise, backlog, last_resort=False)
            raise
        else:
            await self._core.write(
                _note_sent, contents, channel, sent, self._courier.deletes_in_bulk(channel)
            )

    async def _deliver(self, message: Message, backlog: Backlog) -> tuple[int, Sent]:
        due, news = message.contents.due, message.contents.news
        letter = Letter(
            message.pings, message.guild, due, [each.story for each in news], is_dm=not message.channel
        )
        if message.channel:
            return message.channel, await self._courier.send_letter(message.channel, letter)
        async with dm_channel(self._core, self._courier, message.pings[0], backlog.player) as channel:
            return channel, await self._courier.send_letter(channel, letter)

    async def _look_into(self, refused: Message) -> None:
        """The channel may be locked or gone. If its match then moves or ends, the notice is outdated."""
        for match in (seen.match for seen, _notice in refused.contents.due):
            if match.channel == refused.channel:
                await self._boards.refresh(match.id, to_make_sure=True)
                now = await self._core.read(changes.load, match.id)
                if (now.channel, now.status) != (match.channel, match.status):
                    raise Postponed(0)

    async def _check_boards(self, due: Due) -> None:
        """A link needs a board. To make sure of one costs a request, which only a last call is worth."""
        for seen, notice in due:
            if seen.match.has_no_board:
                continue
            if notice.tone is Tone.LAST_CALL or seen.match.board is None or seen.match.repost:
                try:
                    await self._boards.refresh(seen.match.id, to_make_sure=True)
                except (TryLater, Postponed):
                    self._core.scheduler.ask(JobKind.BOARD, seen.match.id)
                now = await self._core.read(changes.load, seen.match.id)
                if (now.board, now.channel, now.status) != (
                    seen.match.board,
                    seen.match.channel,
                    seen.match.status,
                ):
                    raise Postponed(0)


def _note(tx: Transaction, dealt_with: Contents, delivery: Delivery) -> None:
    for seen, notice in dealt_with.due:
        noted = partial(referee.note_notice, seen=seen.match, notice=notice, delivery=delivery)
        changes.change(tx, seen.match.id, noted)
    untold.told(tx, dealt_with.news)


def _note_sent(tx: Transaction, contents: Contents, channel: int, sent: Sent, in_bulk: bool) -> None:
    told = contents.news[: sent.told]
    stories = [each.story for each in told]
    # A spent notice is cleared away, but not one with lasting news in it, which may not have been read.
    # Where the bot is a guest, its token would have died by then.
    keep = any(not isinstance(story.piece, Passing) for story in stories) or any(
        venue.visit and venue.channel == channel for venue in contents.venues
    )
    _note(
        tx,
        Contents(contents.due, told),
        Delivery(message=(channel, sent.message), keep=keep, in_bulk=in_bulk),
    )
    if not (keep or contents.due) and len(stories) == 1:
        match = stories[0].subject.thing
        if isinstance(match, Match) and match.channel == channel:
            changes.note_leftover(tx, match, channel, sent.message)


def _sort_out(tx: Transaction, backlog: Backlog) -> None:
    untold.discard(tx, backlog.stale)
    for each in backlog.for_the_group:
        tx.schedule(JobKind.SHARED_NEWS, each.row.about)
