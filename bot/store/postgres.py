"""PostgreSQL, through asyncpg. Reads and writes run their Python on the event loop, and scans on threads."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from importlib.util import find_spec
from typing import TypeVar

from sqlalchemy import Connection

from bot.errors import DatabaseProblem
from bot.store import postgres_copies, postgres_link
from bot.store.pool import QueuedTooLong, ReaderPool
from bot.store.postgres_link import Link, Mode
from bot.store.postgres_url import read_address
from bot.store.schema import latest_revision, migrate, stored_revision, take_turn
from bot.store.sql import Work

log = logging.getLogger(__name__)
T = TypeVar("T")

CONNECTIONS, SCANNERS = 10, 4
LOCK_SECONDS = 5.0


def _upgrade(db: Connection) -> str | None:
    """Gives the copy that it took first, if there was anything to upgrade."""
    take_turn(db)
    revision = stored_revision(db)
    copy = postgres_copies.take(db, revision) if revision and revision != latest_revision() else None
    migrate(db)
    return copy


class _Scanner:
    """One connection, on a thread with its own event loop, since asyncpg can't work without one."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._thread = ThreadPoolExecutor(1, "postgres-scanner")
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)

    async def read(self, work: Work[T]) -> T:
        context = copy_context()
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, lambda: self._runner.run(self._link.transact(work, Mode.READ), context=context)
        )

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._close)
        self._thread.shutdown(wait=False)

    def _close(self) -> None:
        with self._runner:
            self._runner.run(self._link.close())


class PostgreSQL:
    advice = (
        "Check the URL with its password and options, that the server is running, "
        "and that the database exists and belongs to this user."
    )

    def __init__(self, url: str) -> None:
        if find_spec("asyncpg") is None:
            raise DatabaseProblem(
                "PostgreSQL needs an extra. In the project's folder, run: pip install '.[postgres]'"
            )
        self.address = read_address(url)
        self.description = self.address.description
        settings = {
            "lock_timeout": f"'{LOCK_SECONDS}s'",
            # A machine that vanishes in mid-transaction must not keep its rows locked.
            "idle_in_transaction_session_timeout": "'60s'",
        }
        if self.address.search_path:
            settings["search_path"] = self.address.search_path
        self._link = Link(self.address, settings, CONNECTIONS)
        self._scanners = ReaderPool(
            lambda: _Scanner(Link(self.address, settings, 1)), SCANNERS, postgres_link.SILENCE_SECONDS
        )

    def writes_are_slow(self) -> bool:
        return False

    def is_outage(self, error: Exception) -> bool:
        return isinstance(error, QueuedTooLong) or postgres_link.is_outage(error)

    async def prepare(self) -> None:
        if copy := await self.write_patiently(_upgrade):
            log.info(
                "Copied the database to the schema %s before upgrading it. The copy is kept for 30 days. "
                "To go back, and lose all that has happened since, stop every process, run "
                "CALL %s.restore(); in psql, and install the old release.",
                copy,
                copy,
            )

    async def read(self, work: Work[T]) -> T:
        return await self._link.transact(work, Mode.READ)

    async def scan(self, work: Work[T]) -> T:
        return await self._scanners.read(work)

    async def write(self, work: Work[T]) -> T:
        return await self._link.transact(work, Mode.WRITE)

    async def write_patiently(self, work: Work[T]) -> T:
        """For an upgrade or a copy, in which one statement may rightly take many minutes."""
        return await self._link.transact(work, Mode.PATIENT_WRITE)

    async def tidy(self, now: float) -> None:
        """The server clears its own log."""
        for copy in await self.write_patiently(partial(postgres_copies.drop_old, now=now)):
            log.info("Dropped the schema %s, which is kept for 30 days", copy)

    async def close(self) -> None:
        await self._scanners.close()
        await self._link.close()
