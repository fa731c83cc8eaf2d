"""Moves a second with 40 matches at once, beside the bare bot's replies a second."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from statistics import median

from benchmarks.load.rig import OWN_SPEED, Figure, processor_seconds, set_up
from benchmarks.load.traffic import MATCHES_AT_ONCE, tables_at
from tests.support.loopback.server import Loopback
from tests.support.loopback.world import Channel

ROUNDS = 10
ROUND_SECONDS = 3
LEAST_RATIO = 0.25

Act = Callable[[], Awaitable[object]]


async def _bare_tap(discord: Loopback, channel: Channel) -> Act:
    user = discord.user(1)
    message = (await discord.command(user, channel, "play")).message
    return lambda: discord.tap(user, message, "Again")


async def _round(acts: Sequence[Act], pids: Sequence[int]) -> tuple[float, float]:
    """Accepted acts a second, and the bot's processor milliseconds for each."""
    began, spent = time.perf_counter(), sum(map(processor_seconds, pids))

    async def repeat(act: Act) -> int:
        accepted = 0
        while time.perf_counter() - began < ROUND_SECONDS:
            accepted += await act() is not None
        return accepted

    total = sum(await asyncio.gather(*map(repeat, acts)))
    return total / (time.perf_counter() - began), (sum(map(processor_seconds, pids)) - spent) / total * 1000


def _spread(rounds: Sequence[tuple[float, float]]) -> str:
    rates, costs = zip(*rounds, strict=True)
    return f"{median(rates):.0f} ({min(rates):.0f} to {max(rates):.0f}), {median(costs):.1f} ms of CPU each"


async def measure(
    postgres: bool = False, processes: int = 1, seconds: int = 2 * ROUNDS * ROUND_SECONDS
) -> AsyncIterator[Figure]:
    layout = {"guilds": processes, "shards": processes, "channels": MATCHES_AT_ONCE // processes}
    async with (
        set_up(channels=MATCHES_AT_ONCE, **OWN_SPEED) as baseline,
        set_up(postgres=postgres, **layout, **OWN_SPEED) as rig,
    ):
        yield await rig.describe()
        bare, bots = [(await baseline.start_bot(bare=True)).pid], [bot.pid for bot in await rig.start_bots()]
        taps = [await _bare_tap(baseline.discord, channel) for channel in baseline.discord.channels]
        moves = [table.move for table in tables_at(rig.discord, rig.discord.channels)]
        # The bots take turns, so that a change in the machine's speed touches both. The first round warms up.
        turns = 1 + max(1, seconds // (2 * ROUND_SECONDS))
        rounds = [(await _round(taps, bare), await _round(moves, bots)) for _ in range(turns)][1:]
    ratio = median(ours[0] / theirs[0] for theirs, ours in rounds)
    yield Figure("Bare bot: replies a second", _spread([theirs for theirs, _ in rounds]))
    yield Figure(f"Moves a second, {MATCHES_AT_ONCE} matches at once", _spread([ours for _, ours in rounds]))
    yield Figure("Moves for each bare reply", f"{ratio:.3f}", f"at least {LEAST_RATIO}", ratio >= LEAST_RATIO)
