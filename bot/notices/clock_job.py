"""The clock's job: one for each player, so that their notices and news in a server become one message."""

from functools import partial

from bot.clock import MINUTE
from bot.core import Core
from bot.errors import Postponed, TryLater
from bot.matches import changes, snapshot
from bot.matches.actions import referee
from bot.matches.changes import Decision
from bot.matches.rows import matches
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Timetable, Tone
from bot.notices import digest, untold
from bot.notices.board_job import BoardJob
from bot.notices.courier import Courier
from bot.notices.notifier import Notifier
from bot.notices.untold import Backlog
from bot.people import preferences
from bot.store import presence
from bot.store.jobs import Job
from bot.store.schedule import MOST_ATTEMPTS
from bot.store.transaction import Transaction


def running_clocks(tx: Transaction, subject: int) -> list[tuple[Snapshot, Timetable]]:
    """The nearest deadline first. Clocks stand still in a server that removed the bot."""
    waiting = matches.waiting_on(tx.db, subject)
    served = [match for match in waiting if preferences.removed_at(tx.db, match.guild) is None]
    clocks = [(each, each.timetable) for each in snapshot.take_all(tx, served) if each.timetable]
    return sorted(clocks, key=lambda clock: clock[1].deadline)


def _agenda(tx: Transaction, subject: int) -> tuple[list[tuple[Snapshot, Timetable]], Backlog]:
    clocks = running_clocks(tx, subject)
    return clocks, untold.of(tx, subject, [latest for latest, _timetable in clocks])


def _next_due(tx: Transaction, subject: int) -> float | None:
    clocks, backlog = _agenda(tx, subject)
    times = [due for due in (backlog.next_due, digest.next_due(backlog.player, tx.now)) if due is not None]
    if backlog.for_the_group:
        # It fell due while the job ran, or the group's job has yet to send it.
        times.append(tx.now + MINUTE)
    for _snapshot, timetable in clocks:
        # The longer a shard has been silent, the more rarely its matches are looked at.
        rest = min(MINUTE, (tx.now - timetable.silence[0]) / 4) if timetable.silence else 0
        due = timetable.next_event(tx.now)
        # What is due already is a timeout, waiting until its shard is known to have been up.
        times.append(max(due, tx.now + rest) if due > tx.now else tx.now + 1)
    return min(times, default=None)


class ClockJob:
    def __init__(self, core: Core, boards: BoardJob, courier: Courier) -> None:
        self._core, self._boards, self._courier = core, boards, courier
        self._notifier = Notifier(core, boards, courier)

    async def __call__(self, job: Job) -> float | None:
        due, trouble = [], None
        clocks, backlog = await self._core.read(_agenda, job.subject)
        for latest, timetable in clocks:
            try:
                if timetable.has_run_out(latest.now):
                    await self._time_out(latest, timetable, job.attempts)
                elif (notice := timetable.due_notice(latest.now)) and not await self._has_left(
                    latest, notice
                ):
                    due.append((latest, notice))
            except (TryLater, Postponed) as error:
                # One failing channel must not hold up this player's other matches.
                trouble = error
        await self._notifier.notify(job.subject, due, backlog, last_try=job.attempts + 1 >= MOST_ATTEMPTS)
        if trouble:
            raise trouble
        return await self._core.read(_next_due, job.subject)

    async def _change(self, latest: Snapshot, decide: Decision) -> None:
        await self._core.write(partial(changes.change, match_id=latest.match.id, decide=decide, redraw=True))

    async def _time_out(self, latest: Snapshot, timetable: Timetable, failures: int) -> None:
        match = latest.match
        if await self._core.read(lambda tx: presence.last_seen(tx.db, match.guild)) < timetable.deadline:
            return
        try:
            # Nobody may lose a game that they could not have reached.
            reachable = await self._boards.refresh(match.id, to_make_sure=True)
        except TryLater:
            if failures + 1 < MOST_ATTEMPTS:
                raise
            reachable = False
        discord_was_failing = reachable and failures > 0
        await self._change(
            latest, referee.extend if discord_was_failing else partial(referee.time_out, reachable=reachable)
        )

    async def _has_left(self, latest: Snapshot, notice: Notice) -> bool:
        """Looks before each reminder. Someone who has left the server forfeits."""
        match = latest.match
        user = None if match.has_teams else match.waits_on
        if user is None or match.guild is None or notice.tone is Tone.FIRST:
            return False
        if left := await self._courier.has_left(match.guild, user):
            await self._change(latest, partial(referee.left_server, user=user))
        return left
