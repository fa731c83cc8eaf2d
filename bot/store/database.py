"""Opens the database that a URL names, and runs whole transactions on it.

SQLite runs in WAL mode with `synchronous=FULL`, so whatever is reported as written is on disk.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from sqlalchemy.exc import DBAPIError, IntegrityError

from bot.errors import DatabaseProblem, Unavailable, Unconfirmed
from bot.store.sql import Work
from bot.store.sqlite import SQLite, sqlite_path

log = logging.getLogger(__name__)
T = TypeVar("T")
Given = TypeVar("Given")


class Backend(Protocol):
    description: str
    """Where the data is, without any password."""
    advice: str
    """What the host should check when it can't be used."""

    def writes_are_slow(self) -> bool:
        """Whether writes are queuing behind one another for a slow disk."""

    def is_outage(self, error: Exception) -> bool:
        """Whether it means a lock, a full disk or a server out of reach, rather than a mistake of ours."""

    async def prepare(self) -> None:
        """Creates the schema or brings it up to date."""

    async def read(self, work: Work[T]) -> T: ...

    async def scan(self, work: Work[T]) -> T: ...

    async def write(self, work: Work[T]) -> T: ...

    async def tidy(self, now: float) -> None:
        """Removes what may still hold erased rows, without holding up writes for long."""

    async def close(self) -> None: ...


class Database:
    """Work is a plain function, so a transaction can never stay open while Discord is awaited.

    It runs in the caller's context, perhaps on another thread, and again if a run is undone. Writes come out
    as if one ran after another, so work may act on what it has read.

    A lock, a full disk or a server out of reach raises `Unavailable`. Any other error is passed on as it is,
    except that a commit which a server never confirmed raises `Unconfirmed`.
    """

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.description = backend.description
        self._closed = False

    async def read(self, work: Work[T]) -> T:
        """For a few rows that an index finds."""
        return await self._run(self._backend.read, work)

    async def scan(self, work: Work[T]) -> T:
        """For a read that grows with a history or with the database. It never holds up a `read`."""
        return await self._run(self._backend.scan, work)

    async def write(self, work: Work[T], *, warm_up: Work[object] | None = None) -> T:
        """`warm_up` reads what the work will need. It runs first, but only while the disk is slow.

        Reads run side by side and SQLite's writes do not, so this keeps cold pages from holding up the queue.
        """
        if warm_up and self._backend.writes_are_slow():
            await self.read(warm_up)
        try:
            return await self._run(self._backend.write, work)
        except IntegrityError:
            # Another process won a race for a unique row. A second run sees that row and acts on it.
            return await self._run(self._backend.write, work)

    async def tidy(self, now: float) -> None:
        """Deletes an upgrade's copy once it is 30 days old, and clears SQLite's log of erased rows.

        Raises `Unavailable` if a long read, such as a backup, keeps the log in use. Call it again later.
        """
        await self._run(self._backend.tidy, now)

    async def _run(self, operation: Callable[[Given], Awaitable[T]], given: Given) -> T:
        if self._closed:
            raise Unavailable
        try:
            return await operation(given)
        except Exception as error:
            if not self._backend.is_outage(error):
                raise
            log.warning("The database is unavailable: %s", _cause(error))
            raise Unavailable from error

    async def close(self) -> None:
        """Lets the transactions under way end, and refuses any more."""
        self._closed = True
        await self._backend.close()


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def connect(url: str) -> Backend:
    if path := sqlite_path(url):
        return SQLite(path)
    from bot.store.postgres import PostgreSQL

    return PostgreSQL(url)


@contextmanager
def explaining_faults(backend: Backend) -> Iterator[None]:
    """Turns a driver's error into a `DatabaseProblem` for the host."""
    try:
        yield
    except Unconfirmed as error:
        raise DatabaseProblem(
            f"The database {backend.description} went silent at the last step, so the change was saved "
            "either whole or not at all. Once it answers again, run factorline doctor and try again."
        ) from error
    except (DBAPIError, OSError) as error:
        raise DatabaseProblem(
            f"Can't use the database {backend.description}: {_cause(error)}. {backend.advice}"
        ) from error


async def open_database(url: str) -> Database:
    """The database, created or brought up to date. Raises `DatabaseProblem`."""
    # Finding the file and loading a driver both touch the disk.
    backend = await asyncio.to_thread(connect, url)
    try:
        with explaining_faults(backend):
            await backend.prepare()
    except BaseException:
        await backend.close()
        raise
    return Database(backend)
