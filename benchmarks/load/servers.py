"""The memory that discord.py's cache takes for each server."""

from collections.abc import AsyncIterator

from benchmarks.load.rig import OWN_SPEED, Figure, megabytes, set_up

FEW, MANY = 500, 2500
CHANNELS = 30


async def _megabytes_with(guilds: int) -> float:
    async with set_up(guilds=guilds, channels=CHANNELS, **OWN_SPEED) as rig:
        bot = await rig.start_bot()
        # Events are read in order, so once this is answered the bot has seen every server.
        await rig.discord.command(rig.discord.user(1), rig.discord.channels[0], "lineoffour rules")
        return megabytes(bot.pid)


async def measure() -> AsyncIterator[Figure]:
    each = (await _megabytes_with(MANY) - await _megabytes_with(FEW)) / (MANY - FEW)
    yield Figure(f"Memory for a server of {CHANNELS} channels", f"{each * 1000:.0f} KB")
