"""PostgreSQL, through asyncpg."""

from importlib.util import find_spec
from typing import Any, TypeVar

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import create_async_engine

from bot.errors import DatabaseProblem
from bot.store.schema import migrate
from bot.store.sql import Work

T = TypeVar("T")

CONNECT_SECONDS = 5
LOCK_SECONDS = 2.0
_DEADLOCK = "40P01"
# By SQLSTATE: a lost connection, a clash of transactions, no disk or memory, a lock, a server that stops.
_OUTAGES = ("08", "40", "53", "55P03", "57")


def _state(error: DBAPIError) -> str:
    return getattr(error.orig, "sqlstate", None) or ""


class PostgreSQL:
    advice = (
        "Check the URL and its password, that the server is running, "
        "and that the database exists and belongs to this user."
    )

    def __init__(self, address: str) -> None:
        if find_spec("asyncpg") is None:
            raise DatabaseProblem(
                "PostgreSQL needs an extra. In the project's folder, run: pip install '.[postgres]'"
            )
        try:
            self.description = make_url(address).set(query={}).render_as_string(hide_password=True)
        except (ArgumentError, ValueError):
            raise DatabaseProblem("Write the URL as postgresql://user:password@host/name.") from None
        self._address = address
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            pool_size=10,
            max_overflow=0,
            pool_timeout=2,
            hide_parameters=True,
        )

    async def _connect(self) -> Any:
        """asyncpg reads the URL itself, so that options such as sslmode mean what they do elsewhere."""
        import asyncpg

        limits = {
            "lock_timeout": f"{LOCK_SECONDS}s",
            # A machine that vanishes in mid-transaction must not keep its rows locked.
            "idle_in_transaction_session_timeout": "60s",
        }
        try:
            return await asyncpg.connect(self._address, timeout=CONNECT_SECONDS, server_settings=limits)
        except TimeoutError:
            raise ConnectionError(f"no answer within {CONNECT_SECONDS} seconds") from None
        except ValueError:
            # Its text may quote the URL.
            raise ConnectionError("an option after the ? can't be used") from None
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            # SQLAlchemy does not wrap what asyncpg raises while it connects.
            raise ConnectionError(str(error)) from error

    def is_outage(self, error: Exception) -> bool:
        if isinstance(error, DBAPIError):
            return error.connection_invalidated or _state(error).startswith(_OUTAGES)
        return isinstance(error, ConnectionError | PoolTimeout)

    async def prepare(self) -> None:
        await self._transact(migrate)

    async def read(self, work: Work[T]) -> T:
        return await self._transact(work)

    scan = read

    async def write(self, work: Work[T]) -> T:
        try:
            return await self._transact(work)
        except DBAPIError as error:
            if _state(error) != _DEADLOCK:
                raise
        # A move and the schedule can lock two jobs in opposite orders. The other one has now got through.
        return await self._transact(work)

    async def _transact(self, work: Work[T]) -> T:
        async with self._engine.begin() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()
