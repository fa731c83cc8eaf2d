"""The memory of a bot at rest, workers included, after it has used every one of them."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.load.rig import PATIENCE_SECONDS, Figure, megabytes, set_up
from benchmarks.load.traffic import reply_seconds
from tests.support.loopback.process import BotProcess
from tests.support.loopback.table import Table, control_for

MOST_MEGABYTES = 200
REST_SECONDS = 75
"""Longer than an idle worker stays, and shorter than the wait for a first notice."""
LEVELS = ("easy", "hard", "perfect")


def _in_all(bot: BotProcess, field: str = "VmRSS") -> tuple[float, str]:
    """Pages that the processes share are counted for each."""
    own, others = megabytes(bot.pid, field), [megabytes(pid, field) for pid in bot.family if pid != bot.pid]
    total = own + sum(others)
    apart = ", ".join(f"{size:.0f}" for size in sorted(others, reverse=True)) or "none"
    return total, f"{total:.0f} MB: the bot {own:.0f}, its other processes {apart}"


async def measure() -> AsyncIterator[Figure]:
    async with set_up(channels=len(LEVELS), deadline=PATIENCE_SECONDS) as rig:
        bot, discord = await rig.start_bot(), rig.discord
        for level, channel in zip(LEVELS, discord.channels, strict=True):
            # No opening book helps on a scrambled board.
            table = Table(discord, channel, "lineoffour", computer=level, board="scrambled", first="me")
            await reply_seconds(table)
            await reply_seconds(table)
        board, (player,) = (await table.ready()).message, table.people
        await (await discord.tap(player, board, control_for(board, "hint"))).completed()
        kit = await (await discord.command(player, channel, "print", game="clanlines")).completed()
        assert kit.message.attachments, kit.message.text
        yield Figure("Memory at each process's peak", _in_all(bot, "VmHWM")[1])
        await asyncio.sleep(REST_SECONDS)
        total, text = _in_all(bot)
    yield Figure(
        f"After {REST_SECONDS} s at rest", text, f"under {MOST_MEGABYTES} MB", total < MOST_MEGABYTES
    )
