"""Worker processes for the computer's thinking, so that no tap ever waits for it."""

import asyncio
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from enum import Enum
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from bot.errors import Refusal
from bot.locales import _
from bot.worker import SHARES_NUMBA, NeedsNumbaError
from bot.workers.pondering import Ponderer, Thought
from bot.workers.process import Origin, Process, WorkerDied, spawn

log = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

QUEUE_LENGTH = 16
"""For each pool. Moves wait in the database rather than here, so this bounds hints, puzzles and reviews."""
IDLE_SECONDS = 60.0
"""A worker with nothing to do for this long exits, which is the only way to give all its memory back."""


class Pool(Enum):
    """Each has its own queue and worker, so work never queues behind longer or less urgent work."""

    QUICK = "quick"
    """Moves in pure Python: a fraction of a second."""
    MEDIUM = "medium"
    """Moves from the compiled search: a second or two."""
    DEEP = "deep"
    """Perfect moves, a thread each, and thinking ahead while no pool has work."""
    ERRAND = "errand"
    """Hints, puzzles and PDF kits: a second or two."""
    STUDY = "study"
    """Reviews."""


_NICENESS = {Pool.QUICK: 4, Pool.MEDIUM: 4, Pool.DEEP: 4, Pool.ERRAND: 11, Pool.STUDY: 14}
"""The bot comes first, then moves. On a shared core a move gets nine times a review's share, so that
a review slows down but never starves. Pools as threads of one worker would lose this, since a review
that waits for the core may be holding the GIL."""


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("The computer is busy thinking about other games. Try again in a minute."), code="busy"
        )


class _Worker:
    """A pool's process. It starts when it is needed, is replaced if it dies, and ends when it is idle.

    It starts bare, and gives its place to a fork of the origin once some work needs Numba.
    """

    def __init__(self, pool: Pool, origin: Origin) -> None:
        self._pool, self._origin = pool, origin
        self._process: Process | None = None
        self._is_fork = False
        self._calls: Counter[Process] = Counter()
        """For each process that has not been stopped. One that was replaced first finishes its own."""
        self._needed_at = time.monotonic()
        self._retirement: threading.Timer | None = None
        self._lock = threading.Lock()
        self._closed = False

    def expect_work(self) -> None:
        self._needed_at = time.monotonic()

    def work(self, work: Callable[[], T]) -> T:
        with suppress(NeedsNumbaError):
            return self._persevere(work, fork=False, spare=False)
        return self._persevere(work, fork=True, spare=False)

    def ponder(self, work: Callable[[], T]) -> T:
        """It counts as idleness, so it doesn't put off the worker's exit."""
        return self._persevere(work, fork=SHARES_NUMBA, spare=True)

    def _persevere(self, work: Callable[[], T], *, fork: bool, spare: bool) -> T:
        with suppress(WorkerDied), self._engaged(fork=fork, spare=spare) as process:
            return process.call(work)
        with self._engaged(fork=fork, spare=spare) as process:
            log.warning("A worker in the %s pool died, so its work is being done again", self._pool.value)
            return process.call(work)

    @contextmanager
    def _engaged(self, *, fork: bool, spare: bool) -> Iterator[Process]:
        with self._lock:
            if self._closed:
                # A new process would hold up the exit until it had finished.
                raise asyncio.CancelledError
            if self._process is None or self._process.has_ended or (fork and not self._is_fork):
                start = self._origin.fork if fork else spawn
                self._process, self._is_fork = start(_NICENESS[self._pool]), fork
            process = self._process
            self._calls[process] += 1
            self._tidy()
        try:
            yield process
        finally:
            with self._lock:
                self._calls[process] -= 1
                if not spare:
                    self.expect_work()
                self._tidy()

    def _tidy(self) -> None:
        """Stops the processes that are done with, and plans the end of an idle one."""
        for process, calls in list(self._calls.items()):
            if self._closed or (process is not self._process and not calls):
                del self._calls[process]
                process.stop()
        if self._retirement:
            self._retirement.cancel()
        if self._calls and not self._calls.total():
            self._retirement = threading.Timer(self._idle_seconds_left(), self._retire)
            self._retirement.daemon = True
            self._retirement.start()

    def _idle_seconds_left(self) -> float:
        return self._needed_at + IDLE_SECONDS - time.monotonic()

    def _retire(self) -> None:
        with self._lock:
            if not self._calls.total() and self._idle_seconds_left() <= 0:
                self._process = None
            self._tidy()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._tidy()


class Workers:
    def __init__(self, deep_searches: int) -> None:
        origin = Origin()
        self._workers = {pool: _Worker(pool, origin) for pool in Pool}
        # Threads start the workers and wait for them, which keeps both off the event loop.
        self._threads = {
            pool: ThreadPoolExecutor(deep_searches if pool is Pool.DEEP else 1, f"{pool.value}-pool")
            for pool in Pool
        }
        self._ponderer = Ponderer(self._workers[Pool.DEEP].ponder)
        self._queued: Counter[Pool] = Counter()
        self._closed = False

    async def run(self, pool: Pool, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Calls the function in the pool's worker. Raises `Busy` if the pool's queue is full."""
        if self._closed:
            raise asyncio.CancelledError
        if self._queued[pool] >= QUEUE_LENGTH:
            raise Busy
        call = partial(self._workers[pool].work, partial(function, *arguments))
        self._queued[pool] += 1
        self._ponderer.give_way(True)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads[pool], call)
        finally:
            self._queued[pool] -= 1
            self._ponderer.give_way(self._queued.total() > 0)

    def ponder(self, subject: int, thoughts: Sequence[Thought[Any]]) -> None:
        """Has the deep worker think these, in place of the subject's earlier ones, while no pool has work.

        Those that it has not got to within `PONDER_SECONDS` are dropped.
        """
        if thoughts:
            self._workers[Pool.DEEP].expect_work()
        if not self._closed:
            self._ponderer.plan(subject, thoughts)

    def close(self) -> None:
        """Stops every worker at once. Whoever waits for one is cancelled."""
        self._closed = True
        self._ponderer.close()
        for pool in Pool:
            self._threads[pool].shutdown(wait=False, cancel_futures=True)
            self._workers[pool].close()
