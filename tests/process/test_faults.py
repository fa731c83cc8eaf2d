"""Discord's failures, through discord.py's own retries.

Retries wait for seconds, so all the cases run at once against one bot, each in its own channel.
"""

import asyncio
import time
from contextlib import suppress
from functools import partial
from itertools import cycle, product

import pytest
from msgspec.structs import replace

from bot.matches.game.registry import GAMES
from tests.support.loopback import audit, seeding
from tests.support.loopback.server import Fault, NoResponse
from tests.support.loopback.table import Table, running

FAULTS = (Fault.RATE_LIMITED, Fault.SERVER_ERROR, Fault.UNAVAILABLE, Fault.DROP_BEFORE, Fault.DROP_AFTER)


async def answering(discord, database, channel, game, fault, *, typing):
    table = Table(discord, channel, game, typing=typing, recorded=True)
    await table.play(1)
    before = await table.ready()
    injection = discord.fail(f"POST /interactions/*/{channel.id}-*", fault)

    async def move():
        with suppress(NoResponse):
            await table.move()

    async with running(move()):
        await discord.until(lambda: injection.struck)
        await audit.boards_catch_up(discord, database, [channel])
    (match,) = await audit.matches_in(database, [channel])
    assert match.version > before.version
    await table.play(1)
    await audit.check_moves(database, table)


answering_a_tap, answering_a_command = partial(answering, typing=0), partial(answering, typing=1)


async def editing_a_board(discord, database, channel, game, fault):
    table = Table(discord, channel, game, computer="easy", recorded=True, first="me")
    # The edit may go by the channel or by an interaction's token, which begins with the channel.
    injection = discord.fail(f"PATCH /*/{channel.id}*/messages/*", fault)
    while not injection.struck:
        await table.play(1)
        await audit.boards_catch_up(discord, database, [channel])
    await table.play(1)
    await audit.check_moves(database, table)


async def posting_a_board(discord, database, channel, game, fault):
    """The notice finds that the board has gone, and posts it first."""
    match = replace(seeding.overdue(discord, seeding.played(game, 4), channel, time.time()), board=None)
    await _notify(discord, database, channel, match, fault)
    await audit.boards_catch_up(discord, database, [channel])


async def sending_a_notice(discord, database, channel, game, fault):
    match = seeding.overdue(discord, seeding.played(game, 4), channel, time.time())
    assert await _notify(discord, database, channel, match, fault) == [2]


async def _notify(discord, database, channel, match, fault):
    injection = discord.fail(f"POST /channels/{channel.id}/messages", fault)
    await seeding.add(database, match)
    stored = await audit.noticed(discord, database, [channel])
    assert injection.struck
    return audit.check_notices(discord, stored)


async def reconnecting(discord, database, channel):
    table, sessions = Table(discord, channel, "clanlines", recorded=True), discord.gateway.sessions
    await table.ready()
    await discord.reconnect(resume=True)
    assert await table.move()
    assert sessions[0].resumes == 1

    held, old = discord.hold("POST /interactions/*"), sessions[0]
    move = asyncio.create_task(table.move())
    await discord.until(lambda: held.struck)
    await discord.reconnect(resume=False)
    await discord.until(lambda: sessions[0] is not old)
    held.end()
    assert await move
    await table.play(2)
    await audit.boards_catch_up(discord, database, [table.channel])
    await audit.check_moves(database, table)


CASES = [
    *product((answering_a_tap, answering_a_command), (*FAULTS, Fault.EXPIRED)),
    *product((editing_a_board, posting_a_board, sending_a_notice), FAULTS),
]


@pytest.fixture
def layout():
    return {"channels": len(CASES) + 1}


async def test_the_move_stands_and_the_board_catches_up_whatever_fails(discord, database, start_bot):
    bot = await start_bot()

    async def run(step, fault, channel, game):
        try:
            await step(discord, database, channel, game, fault)
        except Exception as error:
            error.add_note(f"{fault} at {step} in {game}")
            raise

    async with asyncio.TaskGroup() as cases:
        for case, channel, game in zip(CASES, discord.channels, cycle(GAMES)):
            cases.create_task(run(*case, channel, game))
    # A reconnection would lose the other cases' interactions, so it comes after them.
    await reconnecting(discord, database, discord.channels[-1])
    assert "Traceback" not in bot.output
