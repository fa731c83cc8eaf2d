"""Play where only someone's account has the app, so that the bot's own token is of no use."""

import asyncio

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.matches.game.registry import GAMES
from bot.matches.model import Ending
from bot.store import tables
from tests.support.loopback import audit, payloads
from tests.support.loopback.passing import let_pass, settle
from tests.support.loopback.table import Board, Table, control_for, newcomer


@pytest.fixture
def layout():
    return {"delay": 0}


@pytest.fixture(autouse=True)
def user_installs(monkeypatch):
    application = payloads.application() | {"integration_types_config": {"0": {}, "1": {}}}
    monkeypatch.setattr(payloads, "application", lambda: application)


def refused(discord):
    return [request.line for request in discord.requests() if (request.status or 0) >= 400]


def close_dms(discord, *people):
    for person in people:
        discord.refuse(f"POST /channels/{discord.dm(person).id}/messages", 50278, times=99)
    return [f"POST /channels/{discord.dm(person).id}/messages" for person in people]


async def match_at(database, table):
    return (await audit.matches_in(database, [table.channel]))[-1]


async def under_way(discord, channel=None, **options):
    table = Table(discord, channel or discord.group_dm(), "lineoffour", **options)
    await table.play(2)
    return table


def public(discord, table):
    return [message for message in discord.messages_in(table.channel) if not message.ephemeral]


async def test_whole_games_by_taps_across_a_restart_with_no_refused_request(discord, database, start_bot):
    bot = await start_bot()
    offered = {each["name"]: each for each in discord.requests("PUT /applications/*")[0].body}
    for name in ("play", "Challenge", "games", "mydata", "settings", *GAMES):
        assert (offered[name]["integration_types"], offered[name]["contexts"]) == ([0, 1], [0, 1, 2])
    for name in ("server", "tournament", "leaderboard"):
        assert offered[name]["integration_types"] == [0] and 2 not in offered[name]["contexts"]

    server = discord.channel_without_bot(user_install=True)
    in_groups = [
        Table(discord, discord.group_dm(), game, recorded=True) for game in ("lineoffour", "clanlines")
    ]
    in_server = Table(discord, server, "lineoffour", recorded=True, thread=True)
    typing = Table(discord, discord.group_dm(), "lineoffour", typing=1, recorded=True)
    solo = Table(discord, discord.group_dm(), "clanlines", computer="medium", first="me")
    between_people = [*in_groups, in_server, typing]
    await asyncio.gather(*(table.play(2) for table in (*between_people, solo)))
    await settle(discord, database)
    assert len(public(discord, typing)) == 1

    await bot.stop()
    bot = await start_bot()
    await let_pass(discord, database, 2 * DAY)
    waiting = (await match_at(database, in_server)).waits_on
    (reminder,) = discord.messages_in(discord.dm(waiting))
    assert f"/channels/{server.guild_id}/{server.id}/{in_server.board.message.id}" in reminder.text

    four, clans = in_groups
    await asyncio.gather(four.finish(), in_server.finish(), typing.play(2), clans.play(8), play_out(solo))
    await typing.command(typing.people[0], "resign")
    await resign_by_taps(discord, clans)
    await let_pass(discord, database, 5 * MINUTE)
    for table in between_people:
        result = (await match_at(database, table)).result
        assert not result.cancelled and not result.rated
        assert all(attempt.answer for attempt in table.attempts), "a move was refused"
    for table in (four, solo, in_server):
        assert (await match_at(database, table)).result.reason is Ending.PLAYED_OUT
    assert clans.board.phase == "over" and len(public(discord, four)) == 1
    assert "add the bot" not in in_server.shown[1].message.text
    known = await database.read(lambda db: [row.guild_id for row in db.execute(tables.servers.select())])
    assert server.guild_id not in known, "upkeep would erase its games"

    first, second = four.people
    nosy = (
        await (await discord.command(newcomer(), clans.channel, "stats", player=first)).completed()
    ).message
    assert second not in nosy.people
    assert not [each for each in nosy.controls if "stats-r" in each["custom_id"]]
    await erase(discord, first, four.channel)
    assert second in (await match_at(database, four)).people
    stats = await discord.command(second, four.channel, "stats")
    rivals = await discord.tap(second, (await stats.completed()).message, f"fl:stats-rivals:{second}:0")
    assert "former player" in (await rivals.completed()).message.text
    await erase(discord, second, four.channel)
    assert await audit.matches_in(database, [four.channel]) == []
    assert refused(discord) == []
    assert "WARNING" not in bot.output and "ERROR" not in bot.output, bot.output


async def play_out(table):
    """Against the computer, which wins in the end."""
    await table.replied()
    while table.board.phase != "over":
        await table.play(1)
        await table.replied()


async def resign_by_taps(discord, table):
    panel = (await discord.tap(table.people[0], table.board.message, "More…")).message
    for _step in ("ask", "confirm"):
        label = next(each["label"] for each in panel.controls if "esign" in each.get("label", ""))
        panel = (await (await discord.tap(table.people[0], panel, label)).completed()).message


async def erase(discord, user, channel):
    panel = (await discord.command(user, channel, "mydata")).message
    for _step in ("ask", "confirm"):
        label = next(each["label"] for each in panel.controls if "rase" in each["label"])
        panel = (await (await discord.tap(user, panel, label)).completed()).message


async def test_reminders_timeouts_and_boards_that_fall_behind(discord, database, start_bot):
    await start_bot()
    reached, unreached, afar, shut = await asyncio.gather(
        *(under_way(discord, clock=clock) for clock in ("1h", "1h", "3d", "3d"))
    )
    invitation = Table(discord, discord.group_dm(), "lineoffour")
    await invitation.challenge()
    late = (await match_at(database, unreached)).waits_on
    (left_out,) = set(shut.people) - {(await match_at(database, shut)).waits_on}
    closed = close_dms(discord, late)

    await let_pass(discord, database, 3 * MINUTE)
    board, notice = public(discord, unreached)
    assert notice.pinged == (late,) and notice.reply_to == board.id and "I can't remind" in board.text
    assert "I can't remind" not in reached.board.message.text
    await discord.command(left_out, shut.channel, "settings", notices="off")

    await let_pass(discord, database, 52 * MINUTE)
    await let_pass(discord, database, HOUR)
    assert (await match_at(database, reached)).result.reason is Ending.TIME
    assert (await match_at(database, unreached)).result.reason is Ending.UNWARNED
    for table in (reached, unreached):
        assert table.board.phase == "playing"
        await discord.tap(table.people[0], table.board.message, "More…")
        assert table.board.phase == "over"

    assert await play_my_turns(discord, database, shut) == 0
    assert await play_my_turns(discord, database, shut, in_its_chat=True) == 1
    await settle(discord, database)
    assert shut.board.version == (await match_at(database, shut)).version
    assert await play_my_turns(discord, database, afar) == 1
    await let_pass(discord, database, 3 * MINUTE)
    match = await match_at(database, afar)
    assert "out of date" in discord.messages_in(discord.dm(match.waits_on))[-1].text
    assert afar.board.version < match.version
    await discord.tap(match.waits_on, afar.board.message, "More…")
    assert afar.board.version == match.version and len(public(discord, afar)) == 1

    await let_pass(discord, database, 8 * DAY)
    message = invitation.board.message
    answer = await discord.tap(invitation.people[1], message, control_for(message, "accept"))
    assert answer.message.id == message.id and "expired" in answer.message.text
    assert refused(discord) == closed, "a closed DM is tried once, and nothing else is refused"


async def play_my_turns(discord, database, table, *, in_its_chat=False):
    """Gives how many moves were made."""
    before = await match_at(database, table)
    notice = discord.messages_in(discord.dm(before.waits_on))[-1]
    if in_its_chat:
        notice = (await discord.command(before.waits_on, table.channel, "games")).message
    desk = (await (await discord.tap(before.waits_on, notice, "fl:turns")).completed()).message
    control = next(each for each in desk.controls if "options" in each or ":play:" in each["custom_id"])
    values = [option["value"] for option in control.get("options", ())][:1]
    await (await discord.tap(before.waits_on, desk, control["custom_id"], *values)).completed()
    return len((await match_at(database, table)).log) - len(before.log)


async def test_a_server_that_keeps_peoples_own_apps_private(discord, database, start_bot):
    await start_bot()
    channel, ann = discord.channel_without_bot(user_install=True), newcomer()
    for game in GAMES:
        teams = await discord.command(ann, channel, f"{game} teams")
        assert teams.message.ephemeral and "has added me" in teams.message.text

    host, guest, elsewhere = newcomer(), newcomer(), discord.channel_without_bot(user_install=True)
    panel = (await discord.command(host, elsewhere, "play")).message
    panel = (await discord.pick(host, panel, "fl:rival", guest)).message
    assert "<@" not in panel.text
    await (await discord.tap(host, panel, "Line of Four")).completed()
    await settle(discord, database)
    invitation = discord.messages_in(elsewhere)[-1]
    assert invitation.pinged == (guest,) and f"<@{host}>" not in invitation.text

    table = await under_way(discord, channel)
    channel.hushed.update([ann, *table.people])
    board = table.board.message.id
    table.typing = 1
    await table.move()
    await settle(discord, database)
    match = await match_at(database, table)
    assert (len(match.log), match.board, table.board.version) == (3, board, match.version)

    challenge = await discord.command(ann, channel, "lineoffour challenge", opponent=newcomer())
    assert "Use External Apps" in challenge.message.text
    solo = await discord.command(ann, channel, "lineoffour computer", level="beginner", first="me")
    assert Board.read(solo.message) is None and solo.message.controls
    assert [each.private for each in await audit.matches_in(database, [channel])] == [False, True]
    assert refused(discord) == []
