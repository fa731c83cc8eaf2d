"""PostgreSQL, through asyncpg."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import create_async_engine

from bot.errors import DatabaseProblem

T = TypeVar("T")


class PostgreSQL:
    def __init__(self, address: str) -> None:
        try:
            import asyncpg

            url = make_url(address)
        except ImportError:
            raise DatabaseProblem("PostgreSQL needs an extra: run pip install '.[postgres]'.") from None
        except (ArgumentError, ValueError):
            raise DatabaseProblem("Write DATABASE_URL as postgresql://user:password@host/name.") from None
        self.description = url.set(query={}).render_as_string(hide_password=True)
        self._refused = (asyncpg.PostgresError, asyncpg.InterfaceError)
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            # asyncpg reads the URL itself, so that options such as sslmode mean what they do elsewhere.
            async_creator=lambda: asyncpg.connect(address, timeout=5, server_settings={"lock_timeout": "2s"}),
            pool_size=10,
            max_overflow=0,
            pool_timeout=2,
            hide_parameters=True,
        )

    async def run(self, work: Callable[[Connection], T], *, writes: bool) -> T:
        try:
            async with self._engine.begin() as connection:
                return await connection.run_sync(work)
        except self._refused as error:
            # SQLAlchemy does not wrap what asyncpg raises while it connects.
            raise ConnectionError(str(error)) from error

    async def close(self) -> None:
        await self._engine.dispose()
