"""Play my turns against taps on public boards, with 100 open matches: `python -m benchmarks.inbox`."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from functools import partial
from statistics import median, quantiles

from sqlalchemy import delete

from benchmarks.load.rig import OWN_SPEED, Figure, Rig, run, set_up
from bot.limits import OPEN_MATCHES
from bot.store import tables
from tests.support.loopback import seeding
from tests.support.loopback.server import DELAY
from tests.support.loopback.table import control_for, newcomer
from tests.support.loopback.world import User

SERVERS = 10
MOVES_PLAYED = 6
MARGIN = 1.25
"""How many times a board's median a step may take and still count as being as fast."""
PAUSE_SECONDS = 0.1
"""Lets the public board catch up between taps, as a person's thinking would."""


async def _seat(rig: Rig, user: User) -> None:
    """Gives the user the most matches allowed, each in a channel of its own, and all waiting for them."""
    games = (seeding.played("lineoffour", MOVES_PLAYED, seed) for seed in range(2 * OPEN_MATCHES))
    unfinished = (match for match in games if match.result is None)
    for channel, pattern in zip(rig.discord.channels, unfinished, strict=False):
        board = rig.discord.post(channel, "A board").id
        match = seeding.placed(pattern, channel, time.time(), users=(user, newcomer()), board=board)
        await seeding.add(rig.database, match)
        # Seeding adds a clock for each match, and a player may have only one.
        await seeding.write(rig.database, lambda db: db.execute(delete(tables.jobs)))


def _summary(seconds: list[float]) -> str:
    return f"median {median(seconds) * 1000:.0f} ms, 95% within {quantiles(seconds, n=20)[-1] * 1000:.0f} ms"


async def measure(delay: float) -> AsyncIterator[Figure]:
    options = OWN_SPEED | {"delay": delay}
    async with set_up(guilds=SERVERS, channels=OPEN_MATCHES // SERVERS, **options) as rig:
        discord, at_boards, in_dm = rig.discord, newcomer(), newcomer()
        for user in (at_boards, in_dm):
            await _seat(rig, user)
        await rig.start_bot()
        games = await discord.command(in_dm, discord.dm(in_dm), "games")
        opened = await discord.tap(in_dm, games.message, control_for(games.message, "turns"))
        desk, taps, steps = opened.message, [], []
        # The two take turns, so that whatever else the machine does slows both alike.
        for channel in discord.channels:
            board = (await discord.command(at_boards, channel, "lineoffour board")).message
            await asyncio.sleep(PAUSE_SECONDS)
            taps.append((await discord.tap(at_boards, board, control_for(board, "play"))).seconds)
            await asyncio.sleep(PAUSE_SECONDS)
            step = await discord.tap(in_dm, desk, control_for(desk, "play"))
            steps.append(step.seconds)
            desk = step.message
            await asyncio.sleep(PAUSE_SECONDS)
        assert "all caught up" in desk.text, desk.text
        yield Figure("Round trip to Discord", f"{delay * 1000:.0f} ms")
        yield Figure("Opening Play my turns", f"{opened.seconds * 1000:.0f} ms")
        yield Figure(f"{len(taps)} taps on public boards", _summary(taps))
        yield Figure(
            f"{len(steps)} steps of Play my turns, in a DM",
            _summary(steps),
            f"{MARGIN} times a tap, plus the round trip that checks membership",
            median(steps) <= MARGIN * median(taps) + delay,
        )


if __name__ == "__main__":
    sys.exit(run([partial(measure, 0), partial(measure, DELAY)]))
