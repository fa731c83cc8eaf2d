"""Workers are frozen before the computer's turn, so that each kill is sure to land in mid-thought."""

import os
import signal

from bot.store.jobs import JobKind
from tests.support.loopback import audit
from tests.support.loopback.table import Table


def signal_each(workers, number):
    for worker in workers:
        os.kill(worker, number)


async def test_the_computer_moves_once_whether_its_worker_or_the_bot_is_killed(discord, database, start_bot):
    bot = await start_bot()
    table = Table(
        discord, discord.channels[0], "lineoffour", computer="beginner", recorded=True, first="them"
    )

    async def idle():
        return not await audit.leases(database, JobKind.COMPUTER)

    async def freeze_in_thought():
        await table.ready()
        await discord.until(idle)
        frozen = bot.workers
        signal_each(frozen, signal.SIGSTOP)
        await table.play(1)
        await discord.until(lambda: audit.leases(database, JobKind.COMPUTER))
        return frozen

    async def moves_made():
        await audit.boards_catch_up(discord, database, [table.channel])
        await discord.until(idle)
        (match,) = await audit.matches_in(database, [table.channel])
        return len(match.log)

    signal_each(await freeze_in_thought(), signal.SIGKILL)
    assert await moves_made() == 3

    frozen = await freeze_in_thought()
    await bot.stop(signal.SIGKILL)
    signal_each(frozen, signal.SIGCONT)
    await discord.until(lambda: not bot.workers)
    await start_bot()
    assert await moves_made() == 5
    await audit.check_moves(database, table)
