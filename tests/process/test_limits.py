"""Discord's limits and refusals, as discord.py meets them. The cases share one bot."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.clock import HOUR, MINUTE
from bot.store.sqlite import sqlite_path
from tests.support.loopback import audit
from tests.support.loopback.passing import let_pass
from tests.support.loopback.server import Kind
from tests.support.loopback.table import Table, control_for, newcomer


@pytest.fixture
def layout():
    return {"guilds": 2, "channels": 3}


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def by_own_token(discord, channel):
    return [request.line.split()[0] for request in discord.requests(f"* /channels/{channel.id}/*")]


async def uploads_are_refused(discord, bot, channel):
    table = Table(discord, channel, "lineoffour", computer="beginner", first="me")
    await table.play(1)
    await table.replied()
    discord.refuse_uploads(channel)
    await table.play(2)
    await table.replied()
    assert not table.board.message.attachments and "isn't taking my pictures" in table.board.message.text
    assert "400001" in bot.output


async def only_the_commands_were_added(discord):
    channel = discord.channel_without_bot(user_install=False)
    table = Table(discord, channel, "lineoffour")
    await table.play(2)

    async def says_so():
        await table.command(table.people[0], "board")
        return "add the bot too" in table.board.message.text

    # The bot can tell only once its shard has listed its servers, two seconds after connecting.
    await discord.until(says_so, seconds=20)
    assert "scope=bot" in table.board.message.text


async def the_bot_is_outside_a_private_thread(discord, database, parent):
    thread = discord.private_thread(parent)
    answer = await discord.command(newcomer(), thread, "lineoffour challenge", opponent=newcomer())
    assert answer.message.ephemeral and "private thread" in answer.message.text
    assert await audit.matches_in(database, [thread]) == []


async def a_crowd_plays_the_computer(discord, channel):
    """Twelve replies are more than the channel's own limit would let through."""
    tables = [
        Table(discord, channel, "lineoffour", computer="beginner", shared=True, first="me") for _ in range(12)
    ]
    await asyncio.gather(*(table.play(1) for table in tables))
    await asyncio.gather(*(table.replied() for table in tables))
    assert by_own_token(discord, channel) == []


async def tokens_serve_until_they_die(discord, database, channel):
    table = Table(discord, channel, "lineoffour", clock="3d")
    await table.play(2)
    await let_pass(discord, database, 3 * MINUTE)
    board, notice = discord.messages_in(channel)
    assert notice.pinged and notice.reply_to == board.id and by_own_token(discord, channel) == []

    await let_pass(discord, database, 36 * HOUR)
    assert discord.messages_in(channel) == [board, reminder := discord.posted[-1]]
    assert reminder.pinged == notice.pinged and by_own_token(discord, channel) == ["POST", "DELETE"]
    assert not [request for request in discord.requests("* /webhooks/*") if request.status == 401]
    return table


async def an_old_board_may_not_be_edited(discord, database, table):
    """The 429 asks for an hour's wait."""
    await let_pass(discord, database, 2 * HOUR)
    old, mover = table.board.message, table.board.message.people[-1]
    refused = discord.refuse(f"PATCH /channels/{table.channel.id}/messages/*", 30046, times=5)
    await discord.command(mover, discord.channels[0], "settings", away_until="5 days")
    await discord.until(lambda: table.board.message.id != old.id)
    assert refused.struck == 1 and "paused" in table.board.message.text
    return old


async def the_database_keeps_a_move_waiting(discord, database_url, table):
    board = await table.ready()
    with closing(sqlite3.connect(sqlite_path(database_url))) as other:
        other.execute("BEGIN IMMEDIATE")
        move = control_for(board.message, "play")
        answer = await discord.tap(board.message.people[-1], board.message, move)
    assert answer.kind is Kind.DEFERRED_UPDATE
    assert (await answer.completed()).message.id == board.message.id
    assert table.board.version == board.version + 1


async def test_the_bot_keeps_within_them_or_gets_round_them(discord, database, database_url, start_bot):
    bot = await start_bot()
    crowded, limited, parent, _, slow, _ = discord.channels
    assert limited.guild_id not in (crowded.guild_id, slow.guild_id)
    async with asyncio.TaskGroup() as cases:
        cases.create_task(uploads_are_refused(discord, bot, limited))
        cases.create_task(only_the_commands_were_added(discord))
        cases.create_task(the_bot_is_outside_a_private_thread(discord, database, parent))
        cases.create_task(a_crowd_plays_the_computer(discord, crowded))
    # Time passes for every match at once, so these have the bot to themselves.
    await database.write(lambda db: db.exec_driver_sql("DELETE FROM jobs"))
    table = await tokens_serve_until_they_die(discord, database, slow)
    old = await an_old_board_may_not_be_edited(discord, database, table)
    await the_database_keeps_a_move_waiting(discord, database_url, table)
    # Its reminder linked to it, so it stayed until that move.
    await discord.until(lambda: old.id not in discord.messages)
    assert "Traceback" not in bot.output
