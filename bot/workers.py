"""Worker processes for the computer's thinking, so that no tap ever waits for it."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from enum import Enum
from typing import Any, TypeVar

from bot.errors import Refusal

log = logging.getLogger(__name__)
T = TypeVar("T")

QUEUE_LENGTH = 16
"""For each pool. Moves wait in the database rather than here, so this bounds hints, puzzles and reviews."""


class Pool(Enum):
    """Work of one length never queues behind longer work. A pool's process starts when it is first needed."""

    QUICK = "quick"
    """Pure Python, a fraction of a second."""
    MEDIUM = "medium"
    """A second or two, with a large library: the compiled search, and PDF kits."""
    DEEP = "deep"
    """Perfect play and reviews."""


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("The computer is busy thinking about other games. Try again in a minute.")


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


class Workers:
    def __init__(self, deep_processes: int) -> None:
        self.deep_processes = deep_processes
        self._pools: dict[Pool, ProcessPoolExecutor] = {}
        self._queued: Counter[Pool] = Counter()
        self._closed = False

    async def run(self, pool: Pool, function: Callable[..., T], *arguments: Any) -> T:
        if self._queued[pool] >= QUEUE_LENGTH:
            raise Busy
        self._queued[pool] += 1
        try:
            with suppress(BrokenProcessPool):
                return await self._submit(pool, function, arguments)
            if self._closed:
                # A new worker would hold up the exit until it had finished.
                raise asyncio.CancelledError
            log.warning("A %s worker died, so its work is being done again", pool.value)
            return await self._submit(pool, function, arguments)
        finally:
            self._queued[pool] -= 1

    async def _submit(self, pool: Pool, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        if pool not in self._pools:
            size = self.deep_processes if pool is Pool.DEEP else 1
            self._pools[pool] = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _settle_in)
        executor = self._pools[pool]
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, function, *arguments)
        except BrokenProcessPool:
            if self._pools.get(pool) is executor:
                del self._pools[pool]
            raise

    def close(self) -> None:
        self._closed = True
        while self._pools:
            _, executor = self._pools.popitem()
            # Before Python 3.14 there is no public way to stop a worker in mid-thought.
            processes = list(executor._processes.values())
            executor.shutdown(wait=False, cancel_futures=True)
            for process in processes:
                process.kill()
