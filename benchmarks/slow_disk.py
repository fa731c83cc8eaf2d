"""Moves on cold matches, with 10 ms added to each disk read and 500 ms to each sync.

It needs Linux and a C compiler.

It plays 50 moves a second. Only reads that the system's cache would miss are slowed, unless `--every-read`.
"""

import argparse
import asyncio
import gc
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from sqlalchemy import update

from benchmarks.load.rig import Figure, Rig, run, set_up
from bot.clock import HOUR
from bot.matches.game.registry import GAMES
from bot.store import tables as stored
from tests.support.loopback import seeding
from tests.support.loopback.table import Table, newcomer
from tests.support.loopback.world import User

READ_SECONDS, SYNC_SECONDS = 0.010, 0.5
MOVES_A_SECOND = 50
QUICK_MOVES, SLOW_MOVES = 200, 1000
NEIGHBOURS = 15
"""Matches stored between two that are played, so that no move warms another's page."""
PATIENCE_SECONDS = 45
HELP_NOISE_SECONDS = 0.02


def _build_shim(folder: Path, every_read: bool) -> Path:
    shim = folder / "slow_disk.so"
    values = {"READ_MICROS": READ_SECONDS * 1e6, "SYNC_MICROS": SYNC_SECONDS * 1e6, "EVERY_READ": every_read}
    defines = [f"-D{name}={value:.0f}" for name, value in values.items()]
    source = Path(__file__).with_suffix(".c")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", *defines, "-o", shim, source, "-ldl"], check=True)
    return shim


async def _seed(rig: Rig, began: float) -> list[tuple[Table, User]]:
    """A table for each channel, with the person who is to move there."""
    rng = Random(0)
    patterns = [
        (game, seeding.played(game, rng.randrange(2, 7), seed)) for seed in range(50) for game in GAMES
    ]
    rows, tables = [], []
    for channel in rig.discord.channels:
        for _, pattern in rng.choices(patterns, k=NEIGHBOURS):
            rows.append(seeding.placed(pattern, channel, began, notified=True))
        game, pattern = rng.choice(patterns)
        rows.append(seeding.placed(pattern, channel, began, notified=True))
        tables.append((Table(rig.discord, channel, game), User(rows[-1].waits_on)))
    await seeding.add(rig.database, *rows)
    rng.shuffle(tables)
    return tables


async def _show_boards(tables: Sequence[tuple[Table, User]]) -> None:
    room = asyncio.Semaphore(20)

    async def show(table: Table, mover: User) -> None:
        async with room:
            await table.command(mover, "board")
            await table.ready()

    await asyncio.gather(*(show(*each) for each in tables))


async def _move(table: Table, delay: float) -> float | None:
    """The seconds until the board shows the move, or None if it never does."""
    await asyncio.sleep(delay)
    table.waits.clear()
    version, began = table.board.version, time.perf_counter()
    await table.move()
    while table.board.version == version:
        if time.perf_counter() - began > PATIENCE_SECONDS:
            return None
        await asyncio.sleep(0.05)
    return time.perf_counter() - began


async def _play(rig: Rig, tables: Sequence[Table]) -> tuple[list[float | None], list[float]]:
    """One move at each table, however slow the answers. Also gives the times of `/help` meanwhile."""
    # This process holds thousands of boards, and searching them for garbage would count against the bot.
    gc.freeze()
    moves = asyncio.gather(*(_move(table, place / MOVES_A_SECOND) for place, table in enumerate(tables)))
    helps, end = [], time.perf_counter() + len(tables) / MOVES_A_SECOND
    while time.perf_counter() < end:
        helps.append((await rig.discord.command(newcomer(), rig.discord.channels[0], "help")).seconds)
        await asyncio.sleep(0.1)
    return await moves, helps


def _spread(seconds: Sequence[float]) -> str:
    return f"median {median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"


async def measure(every_read: bool) -> AsyncIterator[Figure]:
    async with set_up(guilds=100, channels=(QUICK_MOVES + SLOW_MOVES) // 100, deadline=60) as rig:
        began = time.time() - HOUR
        seated = await _seed(rig, began)
        warm, cold = ([table for table, _ in part] for part in (seated[:QUICK_MOVES], seated[QUICK_MOVES:]))
        bot = await rig.start_bot()
        await _show_boards(seated)
        _, usual = await _play(rig, warm)
        await bot.stop()
        # A restart redraws the boards that changed just before it, which would warm their matches.
        await rig.database.write(lambda db: db.execute(update(stored.matches).values(updated=began)))
        await rig.database.close()
        await rig.start_bot(LD_PRELOAD=await asyncio.to_thread(_build_shim, rig.folder, every_read))
        moves, helps = await _play(rig, cold)
    shown = [seconds for seconds in moves if seconds is not None]
    if shown and min(shown) < SYNC_SECONDS:
        raise SystemExit("A move took less than one sync, so the disk was not slowed.")
    refused, answers = len(moves) - len(shown), [wait for table in cold for wait in table.waits]
    yield Figure(
        f"Moves refused, at {MOVES_A_SECOND} a second", f"{refused} of {len(moves)}", "none", not refused
    )
    yield Figure("Answer or deferral", _spread(answers), "none over 3 s", max(answers) <= 3)
    yield Figure("Move on the board", _spread(shown) if shown else "never")
    yield Figure("/help on the real disk", _spread(usual))
    yield Figure(
        "/help on the slow disk",
        _spread(helps),
        f"no slower, allowing {HELP_NOISE_SECONDS * 1000:.0f} ms for noise",
        median(helps) <= median(usual) + HELP_NOISE_SECONDS and max(helps) <= 3,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--every-read", action="store_true", help="also slow the reads that the system's cache would serve"
    )
    sys.exit(run([partial(measure, parser.parse_args().every_read)]))
