"""What the measurements share: a bot with its database, and the printing of figures."""

import asyncio
import os
import platform
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from bot.store import Database, open_database
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback

# Not the system's temporary folder: that may be in memory, where a commit costs nothing.
_SCRATCH = Path(__file__).parents[2] / "build"
_PATIENCE_SECONDS = 60
"""Far over Discord's three seconds, so that a late answer is measured rather than lost."""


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

    async def start_bot(self, **settings: Any) -> BotProcess:
        return await self.discord.start_bot(self.folder, **settings)


@asynccontextmanager
async def set_up(**layout: Any) -> AsyncIterator[Rig]:
    """A stand-in that enforces the global rate limit, and the database that a bot finds by default."""
    options = {"deadline": _PATIENCE_SECONDS, "global_limit": True, "log_size": 0} | layout
    with TemporaryDirectory(prefix="bench-", dir=_SCRATCH) as folder:
        database = await open_database(f"sqlite:///{folder}/factorline.db")
        try:
            async with Loopback(**options) as discord:
                yield Rig(discord, database, Path(folder))
        finally:
            await database.close()


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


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
