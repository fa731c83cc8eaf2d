"""Lets hours pass at once for a running bot, as if it had been up all the while."""

import time

from sqlalchemy import func, select, update

from bot.store.tables import jobs, presence
from tests.support.loopback import seeding

QUIET_SECONDS = 0.3


async def settle(discord, database):
    """Waits until no job is due or running, and the bot has stopped making requests."""
    requests, quiet_since = None, 0.0

    async def settled():
        nonlocal requests, quiet_since
        busy = select(func.count()).where((jobs.c.due <= discord.clock()) | jobs.c.owner.is_not(None))
        working = await database.read(lambda db: db.scalar(busy))
        if working or discord.in_flight or requests != discord.counts.total():
            requests, quiet_since = discord.counts.total(), time.perf_counter()
        return time.perf_counter() - quiet_since >= QUIET_SECONDS

    await discord.until(settled)


async def let_pass(discord, database, seconds):
    """Returns once the bot has done all that fell due. Needs SQLite, whose writers take turns."""

    def jump(db):
        # Under the write lock, so that no heartbeat finds a gap and records an outage.
        db.execute(update(presence).values(seen=presence.c.seen + seconds))
        discord.clock.advance(goal - discord.clock())

    await settle(discord, database)
    goal = discord.clock() + seconds
    await seeding.write(database, jump)
    await settle(discord, database)
