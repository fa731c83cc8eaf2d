"""Connections that each have a thread, lent out for one whole transaction at a time."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar

from bot.store.sql import Work

T = TypeVar("T")


class QueuedTooLong(TimeoutError):
    """The transaction never began, because those ahead of it took so long."""

    def __init__(self) -> None:
        super().__init__("earlier transactions are taking too long")


class Reader(Protocol):
    async def read(self, work: Work[T]) -> T: ...

    async def close(self) -> None: ...


class ReaderPool:
    """Makes a reader only when all the others are busy, so a quiet bot has few threads."""

    def __init__(self, new_reader: Callable[[], Reader], size: int, queue_seconds: float) -> None:
        self._new_reader = new_reader
        self._queue_seconds = queue_seconds
        self._room = asyncio.Semaphore(size)
        self._idle: list[Reader] = []
        self._reading: set[asyncio.Task[object]] = set()

    async def read(self, work: Work[T]) -> T:
        try:
            async with asyncio.timeout(self._queue_seconds if self._room.locked() else None):
                await self._room.acquire()
        except TimeoutError:
            raise QueuedTooLong from None
        reading = asyncio.create_task(self._lend(work))
        self._reading.add(reading)
        reading.add_done_callback(self._reading.discard)
        # A thread can't be cancelled, so its reader stays taken even if the caller leaves.
        return await asyncio.shield(reading)

    async def _lend(self, work: Work[T]) -> T:
        reader = self._idle.pop() if self._idle else self._new_reader()
        try:
            return await reader.read(work)
        finally:
            self._idle.append(reader)
            self._room.release()

    async def close(self) -> None:
        """Lets the reads that were asked for end first."""
        while self._reading or self._room.locked():
            await (asyncio.wait(self._reading) if self._reading else asyncio.sleep(0))
        while self._idle:
            await self._idle.pop().close()
