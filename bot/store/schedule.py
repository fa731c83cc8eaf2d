"""The one loop that runs what is due: do the work first, mark it done after. No job is ever dropped."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from bot.clock import HOUR, MINUTE, Clock
from bot.errors import Damaged, NoMatch, Postponed, TryLater, Unavailable
from bot.store import Database, jobs
from bot.store.jobs import Job, JobKind

log = logging.getLogger(__name__)

LEASE_SECONDS = 20.0
POLL_SECONDS = 0.5
GATHER_SECONDS = 0.02
"""A busy loop rests this long between rounds, so that many jobs share one claim and one commit."""
LONGEST_RETRY = MINUTE
"""So that work goes on soon after Discord or the database is back. A fault of ours waits up to an hour."""
STUCK_SECONDS = 10 * MINUTE
BUSY_SHARE = 0.75
"""Of one core. Past it, answers begin to queue for the processor."""
BUSY_WIDTH = 2

Handler = Callable[[Job], Awaitable[float | None]]
"""Does the job, and gives the time at which it should run again, if any."""


@dataclass(frozen=True, slots=True)
class Lane:
    """How the jobs of one kind are run."""

    kind: JobKind
    handler: Handler
    width: int = 8
    """How many run at once."""
    gives_way: bool = False
    """It slows to a trickle in a busy process: it can be late, but an answer can't."""


class Strain:
    """Whether this process has lately been short of processor time."""

    def __init__(self, wall: Clock = time.perf_counter, spent: Clock = time.process_time) -> None:
        self._wall, self._spent = wall, spent
        self._since = wall(), spent()
        self.is_busy = False

    def sample(self) -> None:
        wall, spent = now = self._wall(), self._spent()
        if (passed := wall - self._since[0]) >= POLL_SECONDS:
            self.is_busy, self._since = spent - self._since[1] > BUSY_SHARE * passed, now


class Scheduler:
    def __init__(self, database: Database, clock: Clock, owner: str) -> None:
        self._database, self._clock, self._owner = database, clock, owner
        self._lanes: dict[JobKind, Lane] = {}
        self._running: dict[Job, asyncio.Task[None]] = {}
        self._finished: list[tuple[Job, float | None, int]] = []
        self._asked: list[tuple[JobKind, int, int | None]] = []
        self._started: dict[Job, float] = {}
        self._wake = asyncio.Event()
        self._renewed = 0.0
        self.strain = Strain()

    def staff(self, lanes: Iterable[Lane]) -> None:
        self._lanes |= {lane.kind: lane for lane in lanes}

    def wake(self) -> None:
        self._wake.set()

    def ask(self, kind: JobKind, subject: int, channel: int | None = None) -> None:
        """For work that no transaction brings about. It is kept here until the database takes it."""
        self._asked.append((kind, subject, channel))
        self.wake()

    @property
    def is_stuck(self) -> bool:
        return any(self._clock() - started > STUCK_SECONDS for started in self._started.values())

    async def take_over(self) -> None:
        """Frees what a killed process with the same shards had claimed, without waiting for its leases."""
        await self._database.write(lambda db: jobs.release(db, self._owner, self._clock(), LEASE_SECONDS))

    async def run(self) -> None:
        while True:
            self._wake.clear()
            self.strain.sample()
            try:
                await self._round()
            except Unavailable:
                await asyncio.sleep(POLL_SECONDS)
            except Exception:
                log.exception("The schedule could not claim its work")
            await asyncio.sleep(GATHER_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._wake.wait()

    async def tick(self) -> None:
        """Runs everything that is due, and all that this makes due, to the end."""
        await self._round()
        while self._running or self._finished or self._asked:
            if self._running:
                await asyncio.wait(self._running.values())
            await self._round()

    async def drain(self, seconds: float) -> None:
        """Lets running jobs end. Those that take too long are left for the next process."""
        if self._running:
            _, late = await asyncio.wait(self._running.values(), timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        with suppress(Unavailable):
            await self._round(claim=False)
            await self.take_over()

    def _width(self, lane: Lane) -> int:
        return min(lane.width, BUSY_WIDTH) if lane.gives_way and self.strain.is_busy else lane.width

    async def _round(self, *, claim: bool = True) -> None:
        now, running, finished = self._clock(), list(self._running), list(self._finished)
        room = {
            kind: free
            for kind, lane in self._lanes.items()
            if claim and (free := self._width(lane) - sum(job.kind is kind for job in running)) > 0
        }
        renewing = running if abs(now - self._renewed) > LEASE_SECONDS / 4 else []
        asked = list(self._asked)
        # An idle bot only reads.
        idle = not (finished or renewing or asked)
        if idle and not await self._database.read(lambda db: jobs.due_among(db, room, now, self._owner)):
            return
        claimed = await self._database.write(partial(self._exchange, now, finished, asked, renewing, room))
        del self._finished[: len(finished)], self._asked[: len(asked)]
        if renewing:
            self._renewed = now
        for job in claimed:
            if job not in self._running:
                self._started[job] = now
                self._running[job] = asyncio.create_task(self._perform(job))

    def _exchange(
        self,
        now: float,
        finished: list[tuple[Job, float | None, int]],
        asked: list[tuple[JobKind, int, int | None]],
        renewing: list[Job],
        room: dict[JobKind, int],
        db: Connection,
    ) -> list[Job]:
        until = now + LEASE_SECONDS
        for job, next_due, attempts in finished:
            jobs.finish(db, job, self._owner, next_due, attempts)
        for kind, subject, channel in dict.fromkeys(asked):
            jobs.request(db, kind, subject, now, channel, self._owner)
        jobs.renew(db, renewing, self._owner, until)
        due = jobs.due_among(db, room, now, self._owner)
        return [job for kind in due for job in jobs.claim(db, kind, now, room[kind], self._owner, until)]

    async def _perform(self, job: Job) -> None:
        lane, next_due, attempts = self._lanes[job.kind], None, 0
        try:
            with suppress(NoMatch, Damaged):
                next_due = await lane.handler(job)
        except Postponed as pause:
            next_due, attempts = self._clock() + pause.seconds, job.attempts
            if pause.seconds < POLL_SECONDS:
                asyncio.get_running_loop().call_later(pause.seconds + GATHER_SECONDS, self.wake)
        except Exception as error:
            if passing := isinstance(error, TryLater | Unavailable):
                log.warning("The %s job for %d failed: %r", job.kind, job.subject, error.__cause__ or error)
            else:
                log.exception("The %s job for %d failed", job.kind, job.subject)
            wait = min(LONGEST_RETRY if passing else HOUR, 2 * 3 ** min(job.attempts, 10))
            next_due, attempts = self._clock() + wait, job.attempts + 1
        finally:
            del self._running[job], self._started[job]
        self._finished.append((job, next_due, attempts))
        self.wake()


class Pacer:
    """Spaces out the requests that the bot makes on its own, to stay under Discord's global limit."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._next = 0.0

    async def wait(self) -> None:
        now = time.perf_counter()
        turn = max(now, self._next)
        self._next = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)
