import asyncio
import time

from bot.store.jobs import JobKind
from tests.support.loopback import audit, seeding
from tests.support.loopback.table import Table


async def test_sigterm_finishes_what_is_in_flight_and_leaves_no_worker(discord, database, start_bot):
    playing, idle = discord.channels
    bot = await start_bot(WARM_UP="yes")
    table = Table(discord, playing, "lineoffour", typing=1, computer="beginner", recorded=True, first="them")
    await table.ready()
    assert bot.workers
    notice, answer = discord.hold(f"POST /channels/{idle.id}/messages"), discord.hold("POST /interactions/*")
    match = seeding.overdue(discord, seeding.played("lineoffour", 4), idle, time.time())
    await seeding.add(database, match)
    move = asyncio.create_task(table.move())
    await discord.until(lambda: notice.struck and answer.struck)

    stopped = asyncio.create_task(bot.stop())
    await discord.until(lambda: discord.gateway.sessions[0].socket is None)
    answer.end()
    notice.end()

    assert await stopped == 0
    await discord.until(lambda: not bot.workers)
    assert "Traceback" not in bot.output
    (stored,) = await audit.matches_in(database, [playing])
    assert stored.board == (await move).message.id
    await audit.check_moves(database, table)
    assert audit.check_notices(discord, await audit.noticed(discord, database, [idle])) == [1]
    assert not [lease for kind in JobKind for lease in await audit.leases(database, kind)]
