"""Worker processes for the computer's thinking, so that no tap ever waits for it."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from ctypes import c_bool
from enum import Enum
from typing import Any, TypeVar, TypeVarTuple

from bot.errors import Refusal
from bot.locales import _
from bot.workers.pondering import Ponderer, Thought, listen_to

log = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

QUEUE_LENGTH = 16
"""For each pool. Moves wait in the database rather than here, so this bounds hints, puzzles and reviews."""
IDLE_SECONDS = 60.0
"""A worker with nothing to do for this long exits, which is the only way to give all its memory back."""


class Pool(Enum):
    """Work never queues behind longer or less urgent work. A pool's processes start when they are needed."""

    QUICK = "quick"
    """Moves in pure Python: a fraction of a second."""
    MEDIUM = "medium"
    """Moves from the compiled search: a second or two."""
    DEEP = "deep"
    """Perfect moves, and thinking ahead while no pool has work."""
    ERRAND = "errand"
    """Hints, puzzles and PDF kits: a second or two."""
    STUDY = "study"
    """Reviews."""


_NICENESS = {Pool.QUICK: 4, Pool.MEDIUM: 4, Pool.DEEP: 4, Pool.ERRAND: 11, Pool.STUDY: 14}
"""The bot comes first, then moves. On a shared core a move gets nine times a review's share, so that
a review slows down but never starves."""


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("The computer is busy thinking about other games. Try again in a minute."), code="busy"
        )


def _settle_in(niceness: int, wanted: c_bool) -> None:
    listen_to(wanted)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


class _Crew:
    """The workers of one pool. Each is an executor of one process, so that it can exit or die alone.

    Threads start the workers and wait for them, which keeps both off the event loop.
    """

    def __init__(self, pool: Pool, size: int, wanted: c_bool) -> None:
        self.threads = ThreadPoolExecutor(size, f"{pool.value}-pool")
        self._pool = pool
        self._wanted = wanted
        self._needed_at = time.monotonic()
        self._lock = threading.Lock()
        self._busy: set[ProcessPoolExecutor] = set()
        self._idle: dict[ProcessPoolExecutor, threading.Timer] = {}
        self._closed = False

    def expect_work(self) -> None:
        self._needed_at = time.monotonic()

    def work(self, function: Callable[..., T], arguments: tuple[object, ...], *, spare: bool = False) -> T:
        """`spare` work counts as idleness, so it doesn't put off the worker's exit."""
        with suppress(BrokenProcessPool):
            return self._attempt(function, arguments, spare=spare)
        if not self._closed:
            log.warning("A worker in the %s pool died, so its work is being done again", self._pool.value)
        return self._attempt(function, arguments, spare=spare, fresh=True)

    def _attempt(
        self, function: Callable[..., T], arguments: tuple[object, ...], *, spare: bool, fresh: bool = False
    ) -> T:
        worker = None
        try:
            # Submitting starts the process. Under the lock, `close` cannot miss one that is starting.
            with self._lock:
                worker = self._engage(fresh=fresh)
                answer = worker.submit(function, *arguments)
            return answer.result()
        except BrokenProcessPool:
            with self._lock:
                self._busy -= {worker}
            raise
        finally:
            with self._lock:
                if not spare:
                    self.expect_work()
                if worker in self._busy:
                    self._rest(worker)

    def _engage(self, *, fresh: bool) -> ProcessPoolExecutor:
        if self._closed:
            # A new worker would hold up the exit until it had finished.
            raise asyncio.CancelledError
        if self._idle and not fresh:
            # The last to have worked, so that light traffic lets the others exit.
            worker, retirement = self._idle.popitem()
            retirement.cancel()
        else:
            spawn = multiprocessing.get_context("spawn")
            worker = ProcessPoolExecutor(1, spawn, _settle_in, (_NICENESS[self._pool], self._wanted))
        self._busy.add(worker)
        return worker

    def _rest(self, worker: ProcessPoolExecutor) -> None:
        self._busy.remove(worker)
        seconds = self._needed_at + IDLE_SECONDS - time.monotonic()
        retirement = self._idle[worker] = threading.Timer(seconds, self._retire, [worker])
        retirement.daemon = True
        retirement.start()

    def _retire(self, worker: ProcessPoolExecutor) -> None:
        with self._lock:
            if self._idle.pop(worker, None):
                worker.shutdown(wait=False)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self.threads.shutdown(wait=False, cancel_futures=True)
            for retirement in self._idle.values():
                retirement.cancel()
            for worker in (*self._busy, *self._idle):
                # Before Python 3.14 there is no public way to stop a worker in mid-thought.
                for process in list(worker._processes.values()):
                    process.kill()
                worker.shutdown(wait=False)
            self._busy.clear()
            self._idle.clear()


class Workers:
    def __init__(self, deep_processes: int) -> None:
        self.deep_processes = deep_processes
        self._ponderer = Ponderer(lambda think: self._crews[Pool.DEEP].work(think, (), spare=True))
        self._crews: dict[Pool, _Crew] = {
            pool: _Crew(pool, deep_processes if pool is Pool.DEEP else 1, self._ponderer.wanted)
            for pool in Pool
        }
        self._queued: Counter[Pool] = Counter()
        self._closed = False

    async def run(self, pool: Pool, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Calls the function in one of the pool's processes. Raises `Busy` if the pool's queue is full."""
        if self._closed:
            raise asyncio.CancelledError
        if self._queued[pool] >= QUEUE_LENGTH:
            raise Busy
        crew, loop = self._crews[pool], asyncio.get_running_loop()
        self._queued[pool] += 1
        self._ponderer.give_way(True)

        def work() -> T:
            if pool is Pool.DEEP:
                # That takes a moment, whereas another worker would first have to load the search.
                self._ponderer.wait_for_worker()
            return crew.work(function, arguments)

        try:
            return await loop.run_in_executor(crew.threads, work)
        finally:
            self._queued[pool] -= 1
            self._ponderer.give_way(self._queued.total() > 0)

    def ponder(self, subject: int, thoughts: Sequence[Thought[Any]]) -> None:
        """Has a deep worker think these, in place of the subject's earlier ones, while no pool has work.

        Those that it has not got to within `PONDER_SECONDS` are dropped.
        """
        if thoughts:
            self._crews[Pool.DEEP].expect_work()
        if not self._closed:
            self._ponderer.plan(subject, thoughts)

    def close(self) -> None:
        """Stops every worker at once. Whoever waits for one is cancelled."""
        self._closed = True
        self._ponderer.close()
        for crew in self._crews.values():
            crew.close()
