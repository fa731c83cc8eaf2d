"""10,000 notices that are all due when the bot starts, while people play on."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from itertools import cycle, islice

from benchmarks.load.rig import Figure, set_up
from benchmarks.load.traffic import MOVES_A_SECOND, in_batches, play_steadily, tables_at
from bot.matches.game.registry import GAMES
from tests.support.loopback import seeding

NOTICES = 10_000
TABLES = 300
MOST_SECONDS = 1200
_POSTED = ("POST /channels/{channel}/messages", 200)


async def measure(size: int = NOTICES, rate: int = MOVES_A_SECOND) -> AsyncIterator[Figure]:
    async with set_up(guilds=1000, channels=2) as rig:
        discord, counts = rig.discord, rig.discord.counts
        patterns = [seeding.played(game, 6, seed) for seed in range(50) for game in GAMES]
        places = islice(zip(cycle(patterns), cycle(discord.channels[TABLES:])), size)
        due = [seeding.overdue(discord, pattern, channel, time.time()) for pattern, channel in places]
        await seeding.add(rig.database, *due)
        await rig.start_bot()
        began, tables = time.perf_counter(), tables_at(discord, discord.channels[:TABLES])
        sending = asyncio.create_task(discord.until(lambda: counts[_POSTED] >= size, MOST_SECONDS))
        await in_batches(table.ready() for table in tables)
        waits = await play_steadily(tables, sending, rate)
        await sending
        seconds = time.perf_counter() - began
        pinged = Counter(user for message in discord.messages.values() for user in message.pinged)
    once = sum(pinged[match.waits_on] == 1 for match in due)
    limited = sum(number for (_, status), number in counts.items() if status == 429)
    paced = sum(number for (route, _), number in counts.items() if "/channels/" in route)
    yield Figure(
        f"{size:,} notices due at once",
        f"{once:,} sent once in {seconds:.0f} s, by {paced:,} requests, {limited} answered 429",
        "all sent, within the rate limit",
        once == size and not limited,
    )
    yield waits.figure("Answers meanwhile")
