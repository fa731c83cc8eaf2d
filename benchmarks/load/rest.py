"""The memory of a bot at rest, workers included, after it has used every one of them."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.load.rig import PATIENCE_SECONDS, Figure, megabytes, set_up
from benchmarks.load.traffic import reply_seconds
from tests.support.loopback.server import Loopback
from tests.support.loopback.table import Table, control_for

MOST_MEGABYTES = 200
REST_SECONDS = 75
"""Longer than an idle worker stays."""
LEVELS = ("easy", "hard", "perfect")


async def _use_every_worker(discord: Loopback) -> AsyncIterator[str]:
    """Names each kind of work once it is done."""
    spare, *channels = discord.channels
    for level, channel in zip(LEVELS, channels, strict=True):
        # No opening book helps on a scrambled board.
        table = Table(discord, channel, "lineoffour", computer=level, board="scrambled", first="me")
        await reply_seconds(table)
        await reply_seconds(table)
        yield level
    board, (player,) = (await table.ready()).message, table.people
    await (await discord.tap(player, board, control_for(board, "hint"))).completed()
    kit = await (await discord.command(player, spare, "print", game="clanlines")).completed()
    assert kit.message.attachments, kit.message.text
    yield "a hint and a kit"
    table = Table(discord, spare, "lineoffour")
    board = await table.finish()
    review = await (await discord.tap(table.people[0], board, control_for(board, "review"))).completed()
    assert control_for(review.message, "review"), review.message.text
    yield "a review"


async def measure() -> AsyncIterator[Figure]:
    async with set_up(channels=1 + len(LEVELS), deadline=PATIENCE_SECONDS) as rig:
        bot = await rig.start_bot()

        def in_all() -> tuple[float, str]:
            """Pages that the processes share are counted for each."""
            own, others = megabytes(bot.pid), [megabytes(pid) for pid in bot.family if pid != bot.pid]
            total, apart = own + sum(others), ", ".join(f"{size:.0f}" for size in others) or "none"
            return total, f"{total:.0f} MB: the bot {own:.0f}, its other processes {apart}"

        async for work in _use_every_worker(rig.discord):
            yield Figure(f"Memory after {work}", in_all()[1])
        await asyncio.sleep(REST_SECONDS)
        total, text = in_all()
    target = f"under {MOST_MEGABYTES} MB"
    yield Figure(f"After {REST_SECONDS} s at rest", text, target, total < MOST_MEGABYTES)
