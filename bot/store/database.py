"""Opens the database that a URL names, and runs whole transactions on it."""

import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError, TimeoutError

from bot.errors import DatabaseProblem, Unavailable
from bot.store.sql import Work
from bot.store.sqlite import SQLite, sqlite_path

log = logging.getLogger(__name__)
T = TypeVar("T")


class Backend(Protocol):
    description: str
    """Where the data is, without any password."""
    advice: str
    """What the host should check when it can't be used."""

    async def prepare(self) -> None:
        """Creates the schema or brings it up to date."""

    async def read(self, work: Work[T]) -> T: ...

    async def scan(self, work: Work[T]) -> T: ...

    async def write(self, work: Work[T]) -> T: ...

    async def close(self) -> None: ...


class Database:
    """Work is a plain function, so a transaction can never stay open while Discord is awaited."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.description = backend.description

    async def read(self, work: Work[T]) -> T:
        """For a few rows that an index finds. It may run on the event loop."""
        return await _available(self._backend.read(work))

    async def scan(self, work: Work[T]) -> T:
        """For a read that grows with a history or with the database."""
        return await _available(self._backend.scan(work))

    async def write(self, work: Work[T]) -> T:
        try:
            return await _available(self._backend.write(work))
        except IntegrityError:
            # Another process won a race for a unique row. A second run sees that row and acts on it.
            return await _available(self._backend.write(work))

    async def close(self) -> None:
        await self._backend.close()


async def _available(transaction: Awaitable[T]) -> T:
    try:
        return await transaction
    except (IntegrityError, ProgrammingError):
        raise
    except (DBAPIError, TimeoutError, OSError) as error:
        log.warning("The database is unavailable: %s", getattr(error, "orig", error))
        raise Unavailable from error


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
    except (DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
        raise DatabaseProblem(
            f"Can't use the database {backend.description}: {cause}. {backend.advice}"
        ) from error


async def open_database(url: str) -> Database:
    """The database, created or brought up to date. Raises `DatabaseProblem`."""
    backend = connect(url)
    try:
        with explaining_faults(backend):
            await backend.prepare()
    except BaseException:
        await backend.close()
        raise
    return Database(backend)
