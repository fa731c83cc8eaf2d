"""One person asks for heavy work again and again, while others use the bot."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from itertools import cycle, islice

from benchmarks import stats
from benchmarks.load.rig import PATIENCE_SECONDS, Figure, Rig, set_up
from benchmarks.load.traffic import reply_seconds, spread
from bot.clock import DAY
from tests.support.loopback import seeding
from tests.support.loopback.interactions import Response
from tests.support.loopback.table import Table, control_for, newcomer
from tests.support.loopback.world import Channel, Message, User

GAMES_PLAYED = 5000
EXPORTS, REVIEWS = 2, 17
MOST_SECONDS = 1
PAUSE_SECONDS = 0.25
PERFECT_TABLES = 5
"""They take turns, so that none meets its channel's limit."""
LONGEST_WORK = 180

Probe = Callable[[], Awaitable[float]]
"""Does what someone else might, and gives the seconds until they see the outcome."""


async def seed_history(rig: Rig, channel: Channel, veteran: User, games: int) -> None:
    played = (seeding.played("lineoffour", 36, seed) for seed in range(100))
    patterns = [match for match in played if match.result and match.result.winner is not None]
    pairs = cycle([(veteran, newcomer()) for _ in range(50)])
    history = [
        seeding.placed(pattern, channel, time.time() - DAY, users=pair)
        for pattern, pair in islice(zip(cycle(patterns), pairs), games)
    ]
    await seeding.write(rig.database, partial(stats.store, history))


def _probes(rig: Rig, channels: list[Channel]) -> dict[str, Probe]:
    discord, (channel, *others) = rig.discord, channels
    table = Table(discord, channel, "lineoffour")
    solos = cycle([Table(discord, each, "lineoffour", computer="perfect", first="me") for each in others])

    async def move() -> float:
        await table.ready()
        began = time.perf_counter()
        await table.play(1)
        return time.perf_counter() - began

    async def command(name: str) -> float:
        began = time.perf_counter()
        await (await discord.command(table.people[0], channel, name)).completed(LONGEST_WORK)
        return time.perf_counter() - began

    commands = {f"/{name}": partial(command, name) for name in ("games", "stats", "leaderboard")}
    return {"a move": move, "perfect's reply": lambda: reply_seconds(next(solos)), **commands}


async def _tap_again_and_again(
    rig: Rig, user: User, message: Message, action: str, taps: int
) -> list[Message]:
    """Gives what each tap showed in the end."""

    async def tap(number: int) -> Response:
        await asyncio.sleep(number * 0.05)
        response = await rig.discord.tap(user, message, control_for(message, action))
        return await response.completed(LONGEST_WORK)

    return [response.message for response in await asyncio.gather(*map(tap, range(taps)))]


async def _beside(name: str, work: asyncio.Task[list[Message]], probes: dict[str, Probe]) -> list[Figure]:
    began = time.perf_counter()

    async def repeat(probe: Probe) -> list[float]:
        waits: list[float] = []
        while not (waits and work.done()):
            await asyncio.sleep(PAUSE_SECONDS)
            waits.append(await probe())
        return waits

    async def finish() -> float:
        await work
        return time.perf_counter() - began

    seconds, *found = await asyncio.gather(finish(), *map(repeat, probes.values()))
    return [Figure(name, f"all answered in {seconds:.1f} s")] + [
        Figure(f"  meanwhile, {kind}", spread(waits), f"under {MOST_SECONDS} s", max(waits) < MOST_SECONDS)
        for kind, waits in zip(probes, found, strict=True)
    ]


async def measure() -> AsyncIterator[Figure]:
    async with set_up(channels=2 + PERFECT_TABLES, deadline=PATIENCE_SECONDS) as rig:
        discord, veteran = rig.discord, newcomer()
        channel, *others = discord.channels
        await seed_history(rig, channel, veteran, GAMES_PLAYED)
        await rig.start_bot()
        # No opening book helps with the review of a scrambled board.
        table = Table(discord, channel, "lineoffour", board="scrambled")
        board = await table.finish()
        probes = _probes(rig, others)
        for probe in probes.values():
            await probe()

        panel = (await (await discord.command(veteran, channel, "mydata")).completed()).message
        exports = asyncio.create_task(_tap_again_and_again(rig, veteran, panel, "mydata-export", EXPORTS))
        for figure in await _beside(
            f"{EXPORTS} taps on Export, with {GAMES_PLAYED:,} games", exports, probes
        ):
            yield figure
        assert any(message.attachments for message in exports.result()), "no export came"

        player = table.people[0]
        reviews = asyncio.create_task(_tap_again_and_again(rig, player, board, "review", REVIEWS))
        for figure in await _beside(f"{REVIEWS} taps on one Review", reviews, probes):
            yield figure
        assert any(control_for(message, "review") for message in reviews.result()), "no review came"
