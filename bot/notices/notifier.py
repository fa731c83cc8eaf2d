"""Tells people their turns and their news: by DM if they asked for that, and otherwise where they play.

A notice is a new message. In a channel it is usually the board itself, brought down; otherwise it links to
the board, and is deleted once spent. News rides in a notice that is due in the same place.

Discord's refusal is final. Any other failure is tried six times over about four minutes while other notices
go ahead, and news then hourly for three days. Across a crash each is sent at least once.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.core import Core
from bot.errors import Postponed, TryLater
from bot.matches import changes
from bot.matches.actions import referee
from bot.matches.actions.referee import Delivery
from bot.matches.boards.failures import Undeliverable
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Tone, is_slow
from bot.notices import digest, untold
from bot.notices.board_job import BoardJob
from bot.notices.courier import Call, Courier, Due, Letter, Sent
from bot.notices.group_news import MOST_PINGED, note_closed_dms, send_digest
from bot.notices.untold import Backlog, Story, Untold
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction


def _visited(thing: object) -> int | None:
    """Its channel, if it is a match in a chat that the bot is not in."""
    return thing.channel if isinstance(thing, Match) and thing.visit else None


@dataclass(frozen=True, slots=True)
class _Bundle:
    """What one message is to tell."""

    due: Due
    news: Sequence[Untold]

    @property
    def stories(self) -> list[Story]:
        return [each.story for each in self.news]

    def is_due(self, now: float) -> bool:
        return bool(self.due) or any(each.is_due(now) for each in self.news)

    def visited(self) -> list[int]:
        things = [*(each.match for each, _notice in self.due), *(each.subject.thing for each in self.stories)]
        return list(dict.fromkeys(filter(None, map(_visited, things))))

    def part_in(self, *chats: int | None) -> "_Bundle":
        """None stands for everywhere that the bot is at home."""
        return _Bundle(
            [each for each in self.due if _visited(each[0].match) in chats],
            [each for each in self.news if _visited(each.story.subject.thing) in chats],
        )

    def by_server(self) -> dict[int | None, "_Bundle"]:
        """A public message speaks only of its own server."""
        news = [each for each in self.news if not each.story.subject.shared]
        guilds = [latest.match.guild for latest, _notice in self.due]
        return {
            guild: _Bundle(
                [each for each in self.due if each[0].match.guild == guild],
                [each for each in news if each.story.subject.venue.guild == guild],
            )
            for guild in (*guilds, *(each.story.subject.venue.guild for each in news))
        }

    def channels(self) -> list[int]:
        """Where it could go, the best first. A thread that has gone leaves the channel above."""
        venues = [story.subject.venue for story in self.stories]
        of_news = [*(venue.channel for venue in venues), *(venue.parent for venue in venues if venue.parent)]
        return list(dict.fromkeys([latest.match.channel for latest, _notice in self.due] or of_news))


def _audience(latest: Snapshot, notice: Notice) -> list[int]:
    """Who wants to be pinged. In a team, that leaves out those who have voted or want no ping now."""
    match = latest.match
    wanted = {user: player for user, player in latest.movers.items() if player.notices != "off"}
    if not match.has_teams:
        return list(wanted)
    undisturbed = {
        user
        for user, player in wanted.items()
        if is_slow(match)
        and (player.quiet_span(latest.now) or (player.takes_digest and notice.tone is not Tone.LAST_CALL))
    }
    voted = match.ballot.votes if match.ballot else {}
    awake = [user for user in wanted if user not in undisturbed and user not in voted]
    return awake[: 1 if match.options.captains else MOST_PINGED]


def _note(tx: Transaction, dealt_with: _Bundle, delivery: Delivery) -> None:
    for seen, notice in dealt_with.due:
        noted = partial(referee.note_notice, seen=seen.match, notice=notice, delivery=delivery)
        changes.change(tx, seen.match.id, noted)
    untold.told(tx, dealt_with.news)


def _note_sent(tx: Transaction, bundle: _Bundle, channel: int, sent: Sent) -> None:
    # A spent notice is cleared away, but not one with news in it, which may not have been read.
    # Where the bot is a guest, its token would have died by then.
    keep = sent.told > 0 or channel in bundle.visited()
    delivery = Delivery(sent=True, message=(channel, sent.message), keep=keep)
    _note(tx, _Bundle(bundle.due, bundle.news[: sent.told]), delivery)


def _note_failed(tx: Transaction, bundle: _Bundle) -> None:
    _note(tx, _Bundle(bundle.due, ()), Delivery())
    untold.retry_later(tx, bundle.news)


def _sort_out(tx: Transaction, backlog: Backlog) -> None:
    untold.discard(tx, backlog.stale)
    for each in backlog.for_the_group:
        tx.schedule(JobKind.SHARED_NEWS, each.row.about)


class Notifier:
    def __init__(self, core: Core, boards: BoardJob, courier: Courier) -> None:
        self._core, self._boards, self._courier = core, boards, courier

    async def notify(self, subject: int, due: Due, backlog: Backlog, *, last_try: bool) -> None:
        if backlog.stale or backlog.for_the_group:
            await self._core.write(_sort_out, backlog)
        try:
            if (bundle := _Bundle(due, backlog.own)).is_due(backlog.now):
                await self._send(subject, bundle, backlog, last_try)
        finally:
            if (hour := digest.next_due(backlog.player, backlog.now)) is not None and hour <= backlog.now:
                await send_digest(self._core, self._courier, subject, last_try=last_try)

    async def _send(self, subject: int, bundle: _Bundle, backlog: Backlog, last_try: bool) -> None:
        users = _audience(*bundle.due[0]) if bundle.due else [subject]
        if not users and not bundle.due[0][0].match.has_teams:
            await self._core.write(_note, bundle, Delivery(waived=True))
            return
        if backlog.player.takes_dms and await self._by_dm(subject, bundle, last_try):
            return
        trouble: Exception | None = None
        parts, chats = list(bundle.part_in(None).by_server().items()), bundle.visited()
        abroad, may_dm = bundle.part_in(*chats), not (backlog.player.takes_dms or backlog.player.dm_closed)
        # The first notice tries a DM while a token still lives, so that the board can say if that fails.
        if not (may_dm and abroad.is_due(backlog.now) and await self._by_dm(subject, abroad, last_try)):
            parts += [(None, bundle.part_in(chat)) for chat in chats]
        for guild, together in parts:
            try:
                if together.is_due(backlog.now):
                    await self._in_server(guild, together, users)
                    await self._own_up(together)
            except (TryLater, Postponed) as error:
                if last_try and isinstance(error, TryLater):
                    await self._core.write(_note_failed, together)
                else:
                    trouble = error
        if trouble:
            raise trouble

    async def _own_up(self, bundle: _Bundle) -> None:
        """These boards may have been drawn before a DM turned out not to get through."""
        for match in (latest.match for latest, _notice in bundle.due if latest.match.visit):
            if self._courier.can_show(match):
                await self._boards.refresh(match.id)

    async def _by_dm(self, user: int, bundle: _Bundle, last_try: bool) -> bool:
        try:
            channel = await self._courier.open_dm(user)
            await self._check_boards(bundle.due)
            sent = await self._courier.send_letter(channel, Letter([user], None, bundle.due, bundle.stories))
        except Undeliverable:
            await self._core.write(note_closed_dms, user)
        except TryLater:
            if not last_try:
                raise
        else:
            await self._core.write(_note_sent, bundle, channel, sent)
            return True
        return False

    async def _in_server(self, guild: int | None, bundle: _Bundle, users: list[int]) -> None:
        due = bundle.due
        if len(due) == 1 and all(each.row.about == due[0][0].match.id for each in bundle.news):
            call = Call(due[0][1], users, bundle.stories)
            await self._core.write(_note, bundle, await self._as_board(due[0][0], call))
            return
        await self._check_boards(due)
        trouble: Exception | None = None
        for channel in bundle.channels():
            try:
                sent = await self._courier.send_letter(channel, Letter(users, guild, due, bundle.stories))
            except Undeliverable:
                await self._look_into(channel, due)
            except (TryLater, Postponed) as error:
                trouble = error
            else:
                await self._core.write(_note_sent, bundle, channel, sent)
                return
        if trouble:
            raise trouble
        # News from another channel may yet get through there.
        await self._core.write(_note, _Bundle(due, () if due else bundle.news), Delivery())

    async def _look_into(self, refusing: int, due: Due) -> None:
        """The channel may be locked or gone. If its match then moves or ends, the notice is outdated."""
        for match in (latest.match for latest, _notice in due if latest.match.channel == refusing):
            await self._boards.refresh(match.id, to_make_sure=True)
            now = await self._core.read(changes.load, match.id)
            if (now.channel, now.status) != (match.channel, match.status):
                raise Postponed(0)

    async def _as_board(self, latest: Snapshot, call: Call) -> Delivery:
        """The board itself comes down with the ping, which leaves no notice to clear away."""
        if await self._boards.show(latest.once_warned(), call):
            return Delivery(sent=True)
        # An edit may still get through, to say on the board what stops the reminders.
        await self._boards.refresh(latest.match.id)
        return Delivery()

    async def _check_boards(self, due: Due) -> None:
        """A link needs a board. One that was shown minutes ago is there, but an older one may have gone."""
        for latest, notice in due:
            if notice.tone is not Tone.FIRST or latest.match.board is None:
                with suppress(TryLater, Postponed):
                    await self._boards.refresh(latest.match.id, to_make_sure=True)
