"""What the measurements share: a bot with its database, and the printing of figures."""

import asyncio
import os
import platform
import time
import uuid
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any
from urllib.parse import urlsplit

from bot.store import Database, open_database
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback

# Not the system's temporary folder: that may be in memory, where a commit costs nothing.
_SCRATCH = Path(__file__).parents[2] / "build"
PATIENCE_SECONDS = 60
"""Far over Discord's three seconds, so that a late answer is measured rather than lost."""
OWN_SPEED = {"delay": 0, "deadline": PATIENCE_SECONDS}
"""The stand-in's options for measuring the bot alone."""


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = f"[{self.target}: {'met' if self.met else 'MISSED'}]" if self.target else ""
        return f"{self.name:48}{self.value}  {verdict}".rstrip()


Measurement = Callable[[], AsyncIterator[Figure]]


@dataclass(frozen=True, slots=True)
class Rig:
    discord: Loopback
    database: Database
    folder: Path
    database_url: str

    async def start_bot(self, **settings: Any) -> BotProcess:
        return await self.discord.start_bot(self.folder, DATABASE_URL=self.database_url, **settings)

    async def start_bots(self) -> list[BotProcess]:
        """One process for each shard."""
        shards = self.discord.gateway.shards
        if shards == 1:
            return [await self.start_bot()]
        return await asyncio.gather(*(self.start_bot(shard_ids=[shard]) for shard in range(shards)))

    async def ask_postgres(self, query: str) -> Any:
        return await _on_postgres(self.database_url, query)

    async def describe(self) -> Figure:
        store = "SQLite"
        if self.database_url.startswith("postgres"):
            version, fsync = [await self.ask_postgres(f"SHOW {name}") for name in ("server_version", "fsync")]
            store = f"PostgreSQL {version.split()[0]} with fsync {fsync}"
        return Figure("Database and bot processes", f"{store}, {self.discord.gateway.shards}")


async def _on_postgres(url: str, query: str) -> Any:
    # Only the `postgres` extra has it.
    import asyncpg

    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(query)
    finally:
        await connection.close()


@asynccontextmanager
async def _new_postgres_database() -> AsyncIterator[str]:
    server, name = os.environ["TEST_POSTGRES_URL"], f"bench_{uuid.uuid4().hex}"
    await _on_postgres(server, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        await _on_postgres(server, f"DROP DATABASE {name} WITH (FORCE)")


@asynccontextmanager
async def set_up(*, postgres: bool = False, **options: Any) -> AsyncIterator[Rig]:
    """An empty database, and a stand-in that has Discord's delay and limits unless `options` say not."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="bench-", dir=_SCRATCH))
        url = f"sqlite:///{folder}/factorline.db"
        if postgres:
            url = await stack.enter_async_context(_new_postgres_database())
        database = await open_database(url)
        stack.push_async_callback(database.close)
        async with Loopback(**{"global_limit": True, "log_size": 0} | options) as discord:
            yield Rig(discord, database, Path(folder), url)


def processor_seconds(pid: int, *, ended_children: bool = False) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks = fields[13:15] if ended_children else fields[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, field: str = "VmRSS") -> float:
    """Resident memory now, or with `VmHWM` at its peak."""
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def _sync_seconds() -> float:
    times = []
    with TemporaryFile(dir=_SCRATCH, buffering=0) as file:
        for _ in range(50):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fdatasync(file)
            times.append(time.perf_counter() - start)
    return median(times)


def run(measurements: Iterable[Measurement]) -> int:
    """Gives the exit code."""

    async def all_met(measure: Measurement) -> bool:
        print(f"\nLoad average beforehand: {os.getloadavg()[0]:.1f}", flush=True)
        met = True
        async for figure in measure():
            print(figure, flush=True)
            met &= figure.met
        return met

    _SCRATCH.mkdir(exist_ok=True)
    sync = f"{_sync_seconds() * 1000:.1f} ms to sync the disk"
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {sync}")
    outcomes = [asyncio.run(all_met(measure)) for measure in measurements]
    return 0 if all(outcomes) else 1
