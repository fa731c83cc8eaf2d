"""Limits, outages and lost answers that only discord.py's real HTTP client can show."""

import asyncio
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from bot.clock import DAY, HOUR, MINUTE
from bot.people import preferences
from bot.people.preferences import Player
from bot.store import tables
from bot.store.jobs import JobKind
from tests.support.games import command_for
from tests.support.loopback import audit, limits, seeding
from tests.support.loopback.refusals import SCOPES
from tests.support.loopback.server import Fault
from tests.support.loopback.table import Board, newcomer

TOKENS_DIE = 15 * MINUTE
POST = "POST /channels/*/messages"


@pytest.fixture
def layout():
    return {"guilds": 2, "channels": 20, "delay": 0, "deadline": 30}


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def channel(discord):
    return discord.channels[0]


def pings(discord, user):
    return [message for message in discord.posted if user in message.pinged]


def public(discord, channel):
    return [message for message in discord.messages_in(channel) if not message.ephemeral]


async def redraw(inside, match):
    inside.app.boards.on_screen.forget(match.id)
    inside.app.boards.redraw(match.id)
    await inside.tick()


async def owed_a_notice(inside, channels, player=None):
    """A match in each channel, which no token reaches. Those who are to move have these settings."""
    discord, pattern = inside.discord, seeding.played("lineoffour", 4)
    due = [seeding.overdue(discord, pattern, channel, discord.clock()) for channel in channels]

    def store(db):
        seeding.store(db, due)
        for match in due:
            preferences.save_player(db, match.waits_on, player or Player())

    await inside.app.database.write(store)
    return due


async def move(inside, match, *, typed=False):
    """Takes any step that comes first."""
    board = Board.read(inside.discord.messages[(match := await inside.now(match)).board])
    choice = next((each for each in board.choices if each.is_move), board.choices[0])
    if typed:
        name, options = command_for(match.kind.rules.read_move(choice.notation))
        await inside.command(match.waits_on, board.message.channel, name, **options)
    else:
        await inside.choose(match.waits_on, board.message, choice)
    return await (inside.now(match) if choice.is_move else move(inside, match))


@pytest.mark.parametrize("scope", ["global", "address"])
async def test_a_global_429_on_an_edit_holds_requests_only_while_it_lasts(inside, discord, channel, scope):
    match = await inside.start(channel)
    await inside.wait(TOKENS_DIE)
    limit = discord.fail_for(10 * MINUTE, "* /channels/*", Fault.RATE_LIMITED, scope=scope)
    await redraw(inside, match)
    (other,) = await owed_a_notice(inside, [discord.channels[1]])
    await inside.wait(MINUTE)
    assert await inside.get("/health") == (200, "ok\n")

    by_token = await inside.start(discord.channels[2])
    await inside.wait(2 * MINUTE + 1)
    assert pings(discord, by_token.waits_on) and not pings(discord, other.waits_on)
    assert await inside.get("/health") == (503, "Notices and boards that are due are not going out.\n")

    await inside.wait(8 * MINUTE)
    assert len(pings(discord, other.waits_on)) == 1 and limit.struck == 1
    assert [each.status for each in discord.requests(f"PATCH /channels/{channel.id}/*")] == [429, 200]
    assert await inside.get("/health") == (200, "ok\n")
    assert 'status="network"' not in (await inside.get("/metrics"))[1]


async def test_requests_that_queue_behind_a_global_429_are_not_sent(inside, discord):
    inside.app.pacer.__init__(5)
    await owed_a_notice(inside, discord.channels[:4])
    limit = discord.fail_for(10 * MINUTE, "*", Fault.RATE_LIMITED, scope="global")
    await inside.tick()
    assert limit.struck < 4


async def test_an_edit_that_empties_its_bucket_is_a_success(inside, discord, channel):
    match = await inside.start(channel)
    await inside.wait(2 * HOUR)
    posted, last = len(discord.posted), discord.fail("PATCH /channels/*", Fault.EMPTIES_BUCKET, seconds=HOUR)
    await asyncio.wait_for(redraw(inside, match), 20)
    await inside.wait(10 * MINUTE)
    assert last.struck == len(discord.requests("PATCH /channels/*")) == 1
    assert (len(discord.posted), (await inside.now(match)).board) == (posted, match.board)


async def test_a_refusal_that_empties_its_bucket_is_heard_at_once(inside, discord, channel):
    match = await inside.start(channel)
    await inside.wait(TOKENS_DIE)
    del discord.messages[match.board]
    discord.fail("PATCH /channels/*", Fault.EMPTIES_BUCKET, seconds=HOUR)
    await asyncio.wait_for(redraw(inside, match), 20)
    assert audit.is_shown(discord, await inside.now(match))


@pytest.mark.parametrize("scope", ["user", "shared"])
async def test_a_limit_on_opening_dms_holds_up_nothing_else(inside, discord, channel, scope):
    quick = await inside.start(channel, clock="1m")
    limit = discord.fail_for(10 * MINUTE, "POST /users/@me/channels", Fault.RATE_LIMITED, scope=scope)
    by_dm = await owed_a_notice(inside, discord.channels[2:34], Player(notices="dm"))
    (other,) = await owed_a_notice(inside, [discord.channels[1]])
    await inside.tick()
    assert pings(discord, other.waits_on)
    await inside.wait(70, stops=7)
    assert pings(discord, quick.waits_on) and (await inside.now(quick)).result
    await inside.wait(2 * MINUTE, stops=2)
    assert [pings(discord, each.waits_on)[0].channel.id for each in by_dm] == [each.channel for each in by_dm]
    assert limit.struck == 1


async def test_a_dm_is_opened_once(inside, discord, channel):
    (match,) = await owed_a_notice(inside, [channel], Player(notices="dm"))
    await inside.tick()
    inside.bot._connection._private_channels_by_user.clear()
    await inside.wait(2 * DAY)
    assert [each.channel for each in pings(discord, match.waits_on)] == [discord.dm(match.waits_on)] * 2
    assert len(discord.requests("POST /users/@me/channels")) == 1


async def test_a_quick_games_notice_goes_before_the_mornings_digests(inside, discord, channel):
    quick = await inside.start(channel, clock="1m")
    morning = Player(digest=8 * 60, digest_due=discord.clock())
    await owed_a_notice(inside, discord.channels[1:] * 3, morning)
    slow = discord.hold("POST /users/@me/channels")
    running = asyncio.create_task(inside.app.scheduler.run())
    await discord.until(lambda: slow.struck)
    discord.clock.advance(16)
    await discord.until(lambda: pings(discord, quick.waits_on))
    waiting = [job for job in await inside.rows(tables.jobs) if job.kind in (JobKind.CLOCK, JobKind.DIGEST)]
    assert len({job.subject for job in waiting}) >= 100 and len(discord.requests("POST /users/*")) == 1
    running.cancel()
    slow.end()
    await inside.app.scheduler.drain(10)


@pytest.mark.parametrize("outage", [False, True])
async def test_a_game_is_played_in_its_channel_until_its_thread_can_open(
    inside, discord, channel, monkeypatch, outage
):
    if outage:
        discord.fail_for(280, "POST /channels/*/threads", Fault.UNAVAILABLE)
    else:
        monkeypatch.setattr(limits, "THREAD_LIMIT", 1)
        await inside.start(channel, thread=True)
    match = await inside.start(channel, thread=True)
    assert match.channel == channel.id and audit.is_shown(discord, match)
    await inside.wait(3 * MINUTE)
    assert pings(discord, match.waits_on)
    assert len((await move(inside, match)).log) == 1

    await inside.wait(3 * MINUTE)
    moved = await inside.now(match)
    assert (moved.parent, moved.channel) == (channel.id, match.board) and audit.is_shown(discord, moved)
    assert Board.read(discord.messages[match.board]) is None, "the anchor stays, and points to the thread"
    assert len((await move(inside, moved)).log) == 2
    assert outage or discord.counts["POST /channels/{channel}/messages/{message}/threads", 429] == 1


@pytest.mark.parametrize("heard", [True, False])
async def test_a_match_leaves_a_locked_thread_that_the_bot_could_post_in(inside, discord, channel, heard):
    discord.let_manage_threads()
    match = await inside.start(channel, thread=True)
    discord.gateway.drops_events = not heard
    locking = discord.change_thread(discord.channel(match.channel), locked=True)
    if heard:
        await inside.hears("raw_thread_update", locking)
    else:
        await locking
        await inside.hears("shard_ready", discord.reconnect(resume=False))
    moved = await move(inside, match)
    assert (moved.channel, len(moved.log)) == (channel.id, 1)


@pytest.mark.parametrize("scope", [scope for scope in SCOPES if scope != "global"])
async def test_a_limited_token_gives_way_to_the_bots_own(inside, discord, channel, scope):
    match = await inside.start(channel)
    limit = discord.fail_for(HOUR, "* /webhooks/*", Fault.RATE_LIMITED, scope=scope)
    await inside.wait(2 * MINUTE + 1)
    assert len(pings(discord, match.waits_on)) == limit.struck == 1


async def test_an_answer_does_not_sleep_through_a_long_429(inside, discord, channel):
    match = await move(inside, await inside.start(channel))
    discord.fail("POST /interactions/*", Fault.RATE_LIMITED, seconds=10 * MINUTE)
    moved = await asyncio.wait_for(move(inside, match), 20)
    assert len(moved.log) == 2 and audit.is_shown(discord, moved)


async def test_a_board_that_a_notice_could_not_post_follows_it(inside, discord, channel):
    match = seeding.overdue(discord, seeding.played("lineoffour", 4), channel, discord.clock())
    await seeding.add(inside.app.database, replace(match, board=None))
    discord.fail(POST, Fault.UNAVAILABLE)
    await inside.wait(10)
    assert audit.is_shown(discord, await inside.now(match)) and len(pings(discord, match.waits_on)) == 1


async def test_no_ping_is_blank_or_replies_to_a_deleted_or_private_message(inside, discord, channel):
    host, guest = newcomer(), newcomer()
    panel = await inside.command(host, channel, "play")
    panel = await inside.act(discord.pick(host, panel, "fl:rival", guest))
    await inside.tap(host, panel, "dare")
    (invitation,) = public(discord, channel)
    await inside.tap(guest, invitation, "accept")
    (match,) = await inside.matches()
    for _ in range(2):
        await inside.wait(3 * MINUTE)
        assert discord.dead_replies() == []
        match = await move(inside, match)
    await inside.command(match.waits_on, channel, "lineoffour draw")
    await inside.wait(5 * MINUTE)
    await move(inside, match, typed=True)
    await inside.wait(3 * MINUTE)
    assert discord.dead_replies() == []
    await inside.wait(4 * DAY)
    assert (await inside.now(match)).result and discord.dead_replies() == []
    pinging = [message for message in discord.posted if message.pinged]
    assert len(pinging) >= 6 and any("draw" in each.notification for each in pinging)
    assert all(f"<@{each.pinged[0]}>" in each.notification for each in pinging)
    assert all("Line of Four" in each.notification for each in pinging)


@pytest.mark.parametrize("outage", [0, 30])
async def test_a_follow_up_whose_answer_is_lost_pings_once(inside, discord, channel, outage):
    match = await inside.start(channel)
    lost = discord.fail("POST /webhooks/*", Fault.DROP_AFTER)
    if outage:
        discord.fail_for(2 * MINUTE + outage, "*", Fault.UNAVAILABLE)
    await inside.wait(5 * MINUTE)
    (notice,) = pings(discord, match.waits_on)
    assert lost.struck and (await inside.now(match)).turn.notice == (channel.id, notice.id)
    await move(inside, match)
    assert [each.id for each in public(discord, channel)] == [match.board]


async def test_a_follow_up_that_the_database_could_not_note_pings_once(inside, discord, channel):
    match = await inside.start(channel)
    with ExitStack() as locks:
        discord.watch(channel, lambda message: locks.enter_context(inside.database_locked()))
        await inside.wait(2 * MINUTE + 1)
        assert pings(discord, match.waits_on) and not (await inside.now(match)).turn.notice
    await inside.wait(MINUTE)
    (notice,) = pings(discord, match.waits_on)
    assert (await inside.now(match)).turn.notice == (channel.id, notice.id)


@pytest.mark.parametrize("shown", ["invitation", "typed move"])
async def test_a_board_that_the_database_could_not_note_becomes_the_live_one(inside, discord, channel, shown):
    host, guest = newcomer(), newcomer()
    command, options = "lineoffour challenge", {"opponent": guest}
    if shown == "typed move":
        await inside.start(channel, (host, guest))
        command, options = "lineoffour move", {"factors": "4x7"}
    with ExitStack() as locks:
        locking = [lambda: locks.enter_context(inside.database_locked())]
        discord.watch(channel, lambda message: locking and locking.pop()())
        posted = await inside.command(host, channel, command, **options)
        assert (await inside.matches())[0].board != posted.id
    await inside.wait(MINUTE)
    (match,) = await inside.matches()
    assert [each.id for each in public(discord, channel)] == [posted.id] == [match.board]


async def test_such_a_board_is_cleared_away_if_a_newer_one_was_noted_first(
    inside, discord, channel, monkeypatch
):
    host = newcomer()
    await inside.start(channel, (host, newcomer()))
    with monkeypatch.context() as schedule:
        schedule.setattr(inside.app.scheduler, "tick", lambda: asyncio.sleep(0))
        with ExitStack() as locks:
            locking = [lambda: locks.enter_context(inside.database_locked())]
            discord.watch(channel, lambda message: locking and locking.pop()())
            await inside.command(host, channel, "lineoffour move", factors="4x7")
        newer = await inside.command(host, channel, "lineoffour board")
    await inside.wait(MINUTE)
    (match,) = await inside.matches()
    assert [each.id for each in public(discord, channel)] == [newer.id] == [match.board]


async def test_an_invitation_whose_answer_is_lost_shows_and_pings_once(inside, discord, channel):
    guest = newcomer()
    discord.fail("POST /interactions/*", Fault.DROP_AFTER)
    await inside.command(newcomer(), channel, "lineoffour challenge", opponent=guest)
    await inside.wait(MINUTE)
    (match,) = await inside.matches()
    assert [each.id for each in pings(discord, guest)] == [match.board]
    assert [each.id for each in public(discord, channel)] == [match.board]
