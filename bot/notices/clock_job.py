"""The jobs of one player: their timeouts and notices, as one message for a server, and their digest.

Quick games have a job and a lane apart, and so do digests, so that what is most urgent never queues behind a
morning's post. Whatever changes for a player schedules their `CLOCK` job, which hands the others their work.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.clock import MINUTE
from bot.core import Core
from bot.errors import Postponed, TryLater
from bot.matches import changes, snapshot
from bot.matches.actions import referee
from bot.matches.boards.failures import Undeliverable
from bot.matches.changes import Decision
from bot.matches.rows import matches
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Timetable, Tone, is_slow
from bot.notices import digest, untold
from bot.notices.board_job import BoardJob
from bot.notices.courier import Courier
from bot.notices.dms import dm_channel
from bot.notices.notifier import Notifier
from bot.notices.untold import Backlog
from bot.people import preferences
from bot.store import presence
from bot.store.jobs import Job, JobKind
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class _Agenda:
    clocks: list[tuple[Snapshot, Timetable]]
    """The nearest deadline first."""
    backlog: Backlog

    def at_pace(self, slow: bool) -> "_Agenda":
        clocks = [(seen, timetable) for seen, timetable in self.clocks if is_slow(seen.match) == slow]
        return _Agenda(clocks, self.backlog.at_pace(slow))

    @property
    def next_due(self) -> float | None:
        now = self.backlog.now
        times = [] if self.backlog.next_due is None else [self.backlog.next_due]
        if self.backlog.for_the_group:
            # It fell due while the job ran, or the group's job has yet to send it.
            times.append(now + MINUTE)
        for _seen, timetable in self.clocks:
            # The longer a shard has been silent, the more rarely its matches are looked at.
            rest = min(MINUTE, (now - timetable.silence[0]) / 4) if timetable.silence else 0
            due = timetable.next_event(now)
            # What is due already is a timeout, waiting until its shard is known to have been up.
            times.append(max(due, now + rest) if due > now else now + 1)
        return min(times, default=None)


def _agenda(tx: Transaction, subject: int) -> _Agenda:
    """Clocks stand still in a server that removed the bot."""
    waiting = matches.waiting_on(tx.db, subject)
    served = [match for match in waiting if preferences.removed_at(tx.db, match.guild) is None]
    clocks = [(each, each.timetable) for each in snapshot.take_all(tx, served) if each.timetable]
    clocks.sort(key=lambda clock: clock[1].deadline)
    return _Agenda(clocks, untold.of(tx, subject, [seen for seen, _timetable in clocks]))


class ClockJob:
    def __init__(self, core: Core, boards: BoardJob, courier: Courier) -> None:
        self._core, self._boards, self._courier = core, boards, courier
        self._notifier = Notifier(core, boards, courier)

    async def __call__(self, job: Job) -> float | None:
        slow, everything = job.kind is JobKind.CLOCK, await self._core.read(_agenda, job.subject)
        if slow:
            await self._hand_over(job.subject, everything)
        agenda, due, trouble = everything.at_pace(slow), [], None
        for seen, timetable in agenda.clocks:
            try:
                if timetable.has_run_out(seen.now):
                    await self._time_out(seen, timetable, job.attempts)
                elif (notice := timetable.due_notice(seen.now)) and not await self._has_left(seen, notice):
                    due.append((seen, notice))
            except (TryLater, Postponed) as error:
                # One failing channel must not hold up this player's other matches.
                trouble = error
        await self._notifier.notify(job.subject, due, agenda.backlog)
        if trouble:
            raise trouble
        return (await self._core.read(_agenda, job.subject)).at_pace(slow).next_due

    async def _hand_over(self, subject: int, everything: _Agenda) -> None:
        quick, backlog = everything.at_pace(slow=False), everything.backlog
        if quick.clocks or quick.backlog.untold:
            await self._core.write(Transaction.schedule, JobKind.QUICK_CLOCK, subject)
        if (hour := digest.next_due(backlog.player, backlog.now)) is not None:
            await self._core.write(Transaction.schedule, JobKind.DIGEST, subject, hour)

    async def _change(self, seen: Snapshot, decide: Decision) -> None:
        await self._core.write(partial(changes.change, match_id=seen.match.id, decide=decide, redraw=True))

    async def _time_out(self, seen: Snapshot, timetable: Timetable, failures: int) -> None:
        match = seen.match
        if await self._core.read(lambda tx: presence.last_seen(tx.db, match.guild)) < timetable.deadline:
            return
        # Nobody may lose a game that they could not have reached.
        reachable = await self._boards.refresh(match.id, to_make_sure=True)
        discord_was_failing = reachable and failures > 0
        await self._change(
            seen, referee.extend if discord_was_failing else partial(referee.time_out, reachable=reachable)
        )

    async def _has_left(self, seen: Snapshot, notice: Notice) -> bool:
        """Someone who has left the server forfeits. To ask costs a request, so it waits for the last call."""
        match = seen.match
        user = None if match.has_teams else match.waits_on
        is_late = notice.tone is Tone.LAST_CALL or (notice.tone is Tone.REMINDER and not match.clock_seconds)
        if user is None or match.guild is None or not is_late:
            return False
        if left := await self._courier.has_left(match.guild, user):
            await self._change(seen, partial(referee.left_server, user=user))
        return left


async def send_digest(core: Core, courier: Courier, job: Job) -> float | None:
    """Someone whose DMs are closed is still tried once a day, and meanwhile gets notices in the channel."""
    user = job.subject
    player = await core.read(lambda tx: preferences.player(tx.db, user))
    if (hour := digest.next_due(player, core.clock())) is None or hour > core.clock():
        return hour
    today, told = await core.scan(digest.gather, user), None
    if today.sections or today.news:
        with suppress(Undeliverable):
            async with dm_channel(core, courier, user, player) as channel:
                told = await courier.send_digest(channel, today)
    await (
        core.write(digest.skip_to_next, today) if told is None else core.write(digest.note_sent, today, told)
    )
    return core.clock()
