"""Each fault leaves its match playable or properly closed. Those of the network are in `tests/process`."""

import sqlite3
from contextlib import closing

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.matches.model import Ending, Status
from bot.store import sqlite, tables
from tests.support.games import play_line, reload


@pytest.fixture
async def match(world):
    """Both have moved, and it is ann's turn. No interaction's token is left to get round a fault."""
    match = await play_line(world, await world.start("lineoffour", clock="1h"), ["4x7", "4x5"])
    world.forget_tokens()
    return match


@pytest.fixture
async def threaded(world):
    match = await play_line(world, await world.start("lineoffour", clock="1h", thread=True), ["4x7", "4x5"])
    world.forget_tokens()
    return match


async def assert_playable(world, match):
    match = await reload(world, match)
    assert "4 × 6 = 24" in (await world.ann.tap("4×6=24", world.board_of(match))).text


async def assert_closed(world, match, reason):
    assert (await reload(world, match)).result.reason == reason
    assert all(row["status"] == "finished" for row in await world.rows(tables.seats))


async def test_a_deleted_board_comes_back_for_the_last_call(world, match):
    world.env.backend.delete_message(match.channel, match.board)
    await world.wait(50 * MINUTE + 1)
    board, notice = world.messages()
    assert notice.pings == [world.ann.id] and str(board.id) in notice.text
    await assert_playable(world, match)


async def test_with_its_board_deleted_a_notice_still_leads_to_the_game(world, match):
    world.env.backend.delete_message(match.channel, match.board)
    await world.wait(120)
    (notice,) = world.messages()
    await world.ann.tap("4×6=24", (await world.ann.tap("Play my turns", notice)).message)
    assert "4 × 6 = 24" in world.board().text


async def test_a_stuck_board_stays_in_place_if_a_tap_mends_it_just_after_its_job_looked(
    world, match, monkeypatch
):
    board, watchers = world.board_of(match), world.app.boards.watchers
    tell = watchers.tell

    async def tap_meanwhile(_match):
        monkeypatch.setattr(watchers, "tell", tell)
        await world.ann.tap("4×6=24", board)

    world.ticks = False
    await world.app.boards.note_stuck(match)
    await world.redraw(match.id)
    monkeypatch.setattr(watchers, "tell", tap_meanwhile)
    await world.app.scheduler.tick()
    (shown,) = world.messages()
    assert shown.id == board.id == (await reload(world, match)).board and "4 × 6 = 24" in shown.text


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 30046), (400, 50083)])
async def test_a_board_too_old_to_edit_or_in_an_archived_thread_is_posted_again(
    world, threaded, status, code
):
    old = world.board_of(threaded)
    world.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=status, code=code, times=None)
    await world.redraw(threaded.id)
    await world.tick()
    assert not old.exists
    await assert_playable(world, threaded)


async def test_a_locked_thread_moves_the_match_to_its_channel(world, threaded):
    for method in ("PATCH", "POST"):
        world.env.inject_error(method, f"/channels/{threaded.channel}/*", status=403, code=160005, times=None)
    await world.wait(120)
    assert (await reload(world, threaded)).channel == world.channel.id
    assert "thread was locked" in world.board().text
    await assert_playable(world, threaded)


async def test_a_lock_found_by_the_last_call_starts_the_turns_notices_again(world, threaded):
    await world.wait(49 * MINUTE)
    left_behind = world.board_of(await reload(world, threaded))
    world.env.inject_error("*", f"/channels/{threaded.channel}/*", status=403, code=160005, times=None)
    await world.wait(HOUR)
    assert len(world.notices) == 2 + 3
    assert (await world.ann.tap("4×6=24", left_behind)).refuses("out of date")


async def test_a_locked_thread_keeps_its_match_if_the_bot_cannot_post_above_it(world, threaded):
    await world.deny("send_messages")
    world.env.inject_error("*", f"/channels/{threaded.channel}/*", status=403, code=160005, times=2)
    await world.wait(120)
    assert (await reload(world, threaded)).channel == threaded.channel
    await assert_playable(world, threaded)


async def test_a_match_that_is_moved_beside_another_leaves_both_playable(world, threaded):
    other = await world.start("lineoffour", world.ann, world.cat, clock="off")
    world.env.inject_error("*", f"/channels/{threaded.channel}/*", status=403, code=160005, times=None)
    await world.wait(120)
    await assert_playable(world, threaded)
    await world.ann.tap("This one", (await world.ann.slash("lineoffour move", factors="2x2")).message)
    assert (await reload(world, other)).log == ("2x2",)


async def test_a_deleted_channel_cancels_its_matches(world, match):
    world.env.backend.delete_channel(match.channel)
    await world.tick()
    await assert_closed(world, match, Ending.CHANNEL_GONE)


async def test_a_deleted_thread_cancels_its_match(world, threaded):
    world.env.backend.delete_channel(threaded.channel)
    await world.tick()
    await assert_closed(world, threaded, Ending.CHANNEL_GONE)


async def test_a_channel_deleted_unnoticed_is_found_out_by_the_next_notice(world, match):
    world.env.inject_error("*", f"/channels/{match.channel}/*", status=404, code=10003, times=None)
    await world.wait(120)
    await assert_closed(world, match, Ending.CHANNEL_GONE)


async def test_the_bot_is_removed_and_invited_again(world, match):
    await world.wait(55 * MINUTE)
    await world.remove_bot(world.guild)
    await world.wait(10 * DAY)
    await world.add_bot(world.guild)

    assert f"<t:{int(world.now + HOUR)}:" in world.board_of(await world.match()).text
    await assert_playable(world, match)
    await world.wait(30 * DAY)
    assert len(await world.matches()) == 1


async def test_a_player_who_left_the_server_forfeits_at_the_last_call(world, match):
    world.guild.remove_member(world.ann.actor)
    await world.wait(50 * MINUTE)
    await assert_closed(world, match, Ending.LEFT_SERVER)
    assert f"{world.bob.name} wins" in world.board().text


async def test_without_send_messages_a_challenge_names_the_permission(world):
    await world.deny("send_messages")
    assert (await world.ann.slash("lineoffour challenge")).refuses("**Send Messages**")
    assert await world.matches() == []


async def test_send_messages_taken_away_later_is_named_and_nobody_loses_on_time(world, match):
    await world.deny("send_messages")
    await assert_playable(world, match)
    assert "I need the Send Messages permission" in world.board().text
    await world.wait(HOUR)
    await assert_closed(world, match, Ending.UNWARNED)


@pytest.mark.parametrize("from_the_start", [True, False])
async def test_without_attach_files_the_board_is_a_grid_and_says_why(world, from_the_start):
    if from_the_start:
        await world.deny("attach_files")
    match = await play_line(world, await world.start("lineoffour"), ["4x7"])
    await world.deny("attach_files")
    await play_line(world, match, ["4x5"])
    board = world.board()
    assert board.alt is None and "Attach Files" in board.text and "81" in board.text

    await world.deny()
    await assert_playable(world, match)
    assert board.alt


@pytest.mark.parametrize(
    ("permission", "named"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_without_a_thread_permission_the_match_stays_in_the_channel(world, permission, named):
    await world.deny(permission)
    match = await world.start("lineoffour", thread=True)
    assert match.channel == world.channel.id and named in world.board().text
    assert (await play_line(world, match, ["4x7"])).log == ("4x7",)


async def test_posting_in_threads_taken_away_later_is_named(world, threaded):
    await world.deny("send_messages_in_threads")
    await world.wait(120)
    assert "Send Messages in Threads" in world.board_of(threaded).text


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (500, 0), (503, 0)])
async def test_a_move_whose_answer_fails_stands_and_the_board_catches_up(world, match, status, code):
    board = world.board()
    world.env.inject_error("POST", "/interactions/*", status=status, code=code)
    world.env.inject_error("PATCH", "/channels/*", status=503)
    result = await world.ann.actor.slash(world.channel, "lineoffour move", factors="4x6")
    assert not result.acknowledged
    await world.wait(10)
    assert "4 × 6 = 24" in board.text and (await world.match()).log[-1] == "4x6"


async def test_double_taps_make_one_move(world, match):
    board = world.board()
    replies = await world.at_once(*[(world.ann, board, label) for label in ("4×6=24", "4×6=24", "5×5=25")])
    assert sorted(reply.private for reply in replies) == [False, True, True]
    assert len((await world.match()).log) == 3


async def test_a_double_tap_on_the_dice_rolls_once(world):
    await world.start("clanlines")
    await world.at_once(*[(world.ann, world.board(), "High × low")] * 2)
    assert len((await world.match()).log) == 1


async def test_a_tap_and_a_command_at_once_make_one_move(world, match):
    move = {"name": "move", "type": 1, "options": [{"name": "factors", "type": 3, "value": "5x5"}]}
    command = {"id": "1", "name": "lineoffour", "type": 1, "options": [move]}
    replies = await world.at_once((world.ann, world.board(), "4×6=24"), (world.ann, command))
    assert sorted(reply.private for reply in replies) == [False, True]
    assert len((await world.match()).log) == 3 and len(world.messages()) == 1


async def test_one_of_two_takes_the_last_seat(world):
    table = (await world.ann.slash("lineoffour challenge")).message
    replies = await world.at_once((world.bob, table, "Join"), (world.cat, table, "Join"))
    (loser,) = [reply for reply in replies if reply.private]
    assert loser.refuses("already started") and len((await world.match()).seats) == 2


async def test_a_move_that_beats_the_timeout_stands(world, match):
    await world.wait(HOUR - 1)
    world.now += 1
    await world.app.beat([0], 1)
    await assert_playable(world, match)
    assert (await world.match()).status is Status.ACTIVE


async def test_a_move_just_after_the_timeout_is_refused(world, match):
    await world.wait(HOUR - 1)
    world.env.inject_error("DELETE", "/channels/*", status=500, times=None)
    old = world.board()
    await world.wait(1)
    assert (await world.ann.tap("4×6=24", old)).refuses("game is over")
    assert (await world.match()).log == match.log


async def test_an_undeliverable_notice_holds_up_no_other_and_goes_when_it_can(world):
    broken = world.guild.create_text_channel("broken")
    await world.start("lineoffour", world.cat, world.dan, channel=broken)
    await world.start("lineoffour")
    world.forget_tokens()
    path = f"/channels/{broken.id}/messages"
    world.env.inject_error("POST", path, status=500, times=None)

    await world.wait(120)
    assert [notice.pings for _, notice in world.notices] == [[world.ann.id]]
    await world.wait(5 * MINUTE)
    world.mend()
    await world.wait(MINUTE)
    assert [notice.pings for _, notice in world.notices] == [[world.ann.id], [world.cat.id]]
    nonces = [request.json["nonce"] for request in world.env.http_requests if request.path == path]
    assert len(nonces) <= 10 and len(set(nonces)) == 1 and len(nonces[0]) <= 25


@pytest.fixture
def sqlite_file(database_url):
    if not database_url.startswith("sqlite"):
        pytest.skip("a fault of SQLite's file")
    return sqlite.sqlite_path(database_url)


@pytest.fixture
def quick_to_give_up(monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.05)


async def test_a_locked_database_refuses_the_move_clearly(quick_to_give_up, world, match, sqlite_file):
    world.ticks = False
    with closing(sqlite3.connect(sqlite_file)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert (await world.ann.tap("4×6=24")).refuses("busy or full", "Nothing changed")
    assert await world.match() == match
    await assert_playable(world, match)


async def test_a_full_disk_leaves_nothing_half_written(world, match, sqlite_file):
    def fill_up_in_mid_move(db):
        db.exec_driver_sql("PRAGMA max_page_count = 1")
        db.exec_driver_sql(
            "CREATE TEMP TRIGGER ballast BEFORE INSERT ON jobs "
            "BEGIN INSERT INTO memos VALUES ('ballast', zeroblob(1000000)); END"
        )

    def make_room(db):
        db.exec_driver_sql("PRAGMA max_page_count = 1000000")
        db.exec_driver_sql("DROP TRIGGER ballast")

    jobs, world.ticks = await world.rows(tables.jobs), False
    await world.app.database.write(fill_up_in_mid_move)
    assert (await world.ann.tap("4×6=24")).refuses("busy or full", "Nothing changed")
    await world.app.database.write(make_room)

    assert await world.match() == match and await world.rows(tables.jobs) == jobs
    await assert_playable(world, match)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@1>", "\\<@\u200b1\\>"),
        ("**x**", r"\*\*x\*\*"),
        ("[a](b)", r"\[a\]\(b\)"),
        ("\u202eשלום", "\u2068שלום\u2069"),
        ("🎲" * 32, "🎲" * 32),
    ],
)
async def test_a_name_stays_text(world, name, shown):
    odd = world.person("odd", nick=name)
    await play_line(world, await world.start("lineoffour", odd, world.bob), ["4x7", "4x5"], [odd])
    by_the_board = shown if len(name) <= 14 else f"{shown[:13]}…"
    assert f"**{by_the_board}, your turn" in world.board().text and world.board().pings == []
    assert f"Black: {shown}\n" in (await odd.tap("More…")).text
    await world.wait(120)
    assert [message.pings for message in world.messages()] == [[], [odd.id]]
