import asyncio
import time

import pytest
from sqlalchemy import update

from bot.store.jobs import JobKind
from bot.store.schedule import LEASE_SECONDS
from bot.store.tables import jobs
from tests.support.loopback import audit, seeding
from tests.support.loopback.table import Table

NOTICES = 40
"""More than one process takes on at once."""


@pytest.fixture
def layout():
    return {"guilds": 2, "channels": 1 + NOTICES, "shards": 2}


@pytest.fixture(params=["sqlite_url", "postgres_url"])
def database_url(request):
    return request.getfixturevalue(request.param)


async def test_each_notice_is_sent_by_one_and_a_dead_ones_work_is_taken_over(discord, database, start_bot):
    playing, calm, crashing = discord.channels[:2], discord.channels[2:-NOTICES], discord.channels[-NOTICES:]
    survivor, victim = await asyncio.gather(start_bot(shard_ids=[0]), start_bot(shard_ids=[1]))
    tables = [Table(discord, channel, "clanlines", typing=0.5, recorded=True) for channel in playing]
    pattern, began = seeding.played("lineoffour", 4), time.time()

    async def share_out_notices(channels):
        """Holds them up until both processes have claimed some."""
        held = discord.hold("POST /channels/*/messages")
        due = [seeding.overdue(discord, pattern, channel, began) for channel in channels]
        await seeding.add(database, *due)
        await asyncio.gather(*(table.play(4) for table in tables))
        await discord.until(lambda: held.struck == len(due))
        assert len({lease.owner for lease in await audit.leases(database, JobKind.CLOCK)}) == 2
        return held

    (await share_out_notices(calm)).end()
    assert set(audit.check_notices(discord, await audit.noticed(discord, database, calm))) == {1}

    held = await share_out_notices(crashing)
    await victim.kill()
    # Spares the test the wait for the dead process's leases to run out.
    aged = update(jobs).where(jobs.c.owner == "(1,)").values(due=jobs.c.due - LEASE_SECONDS)
    await seeding.write(database, lambda db: db.execute(aged))
    held.end()
    assert set(audit.check_notices(discord, await audit.noticed(discord, database, crashing))) == {1, 2}
    await tables[0].play(2)
    for table in tables:
        await audit.check_moves(database, table)
    assert "Traceback" not in survivor.output + victim.output
