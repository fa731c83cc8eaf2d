import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.matches.model import Ending
from tests.support.games import play_line, play_on, reload
from tests.support.world import START

LONDON = ZoneInfo("Europe/London")


def kind(notice):
    words = {"last call": "last call", "a reminder": "reminder", " games:": "merged"}
    return next((name for word, name in words.items() if word in notice.text), "first")


def sent(world):
    return [(round(when - START), notice.pings, kind(notice)) for when, notice in world.notices]


async def under_way(world, **options):
    """Both have moved, and it is ann's turn."""
    return await play_line(world, await world.start("lineoffour", **options), ["4x7", "4x5"])


@pytest.mark.parametrize(
    ("clock", "length", "times"),
    [
        ("1m", MINUTE, [15, 30]),
        ("5m", 5 * MINUTE, [75, 150]),
        ("1h", HOUR, [120, 30 * MINUTE, 50 * MINUTE]),
        ("3d", 3 * DAY, [120, 36 * HOUR, 66 * HOUR]),
    ],
)
async def test_notices_then_a_loss_on_time(world, clock, length, times):
    await under_way(world, clock=clock)
    assert f"<t:{int(START + length)}:" in world.board().text
    await world.wait(length - 1)
    assert sent(world) == [
        (at, [world.ann.id], tone)
        for at, tone in zip(times, ["first", "reminder", "last call"], strict=False)
    ]
    board, notice = world.messages()
    assert board.id == (await world.match()).board and "4×6=24" in board.labels
    # This much shows on a locked phone.
    for word in (world.ann.mention, "Line of Four", world.bob.name, f"<t:{int(START + length)}:"):
        assert word in notice.raw.content

    await world.wait(1)

    (final,) = world.messages()
    assert f"{world.bob.name} wins!** {world.ann.name} ran out of time." in final.text


async def test_brisk_players_are_not_pinged_and_a_move_clears_its_notice(world):
    match = await world.start("lineoffour")
    for notation in ["4x7", "4x5", "5x6"]:
        await world.wait(100)
        await play_line(world, match, [notation])
    assert world.notices == []

    await world.wait(120)
    await play_line(world, match, ["6x7"])
    assert len(world.notices) == 1 and len(world.messages()) == 1


async def test_one_reminder_even_across_restarts(world):
    await under_way(world)
    await world.wait(60)
    await world.restart()
    await world.wait(120)
    await world.restart()
    await world.wait(HOUR)
    assert sent(world) == [(120, [world.ann.id], "first")]


async def test_with_no_clock_reminders_thin_out_and_the_match_closes_with_a_warning(world):
    await under_way(world, clock="off")
    await world.wait(60 * DAY - 1)
    assert [at for at, _, _ in sent(world)] == [120, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 57 * DAY]
    assert "the game closes" in world.notices[-1][1].text
    await world.wait(1)
    result = (await world.match()).result
    assert result.cancelled and result.reason == Ending.IDLE


async def test_a_match_in_which_someone_never_moved_is_cancelled(world):
    await play_line(world, await world.start("lineoffour", clock="5m"), ["4x7"])
    await world.wait(5 * MINUTE)
    assert (await world.match()).result.cancelled and "Nobody loses" in world.board().text


async def test_with_three_a_timeout_skips_and_a_second_in_a_row_removes(world):
    match = await world.start("clanlines", world.ann, world.bob, world.cat, clock="5m")
    await world.wait(5 * MINUTE)
    assert f"{world.ann.name} ran out of time" in world.board().text
    match = await play_on(world, match, moves=4)
    assert match.mover.user == world.ann.id and match.playing == [0, 1, 2]

    await world.wait(5 * MINUTE)
    match = await reload(world, match)
    assert match.playing == [1, 2] and match.mover.user == world.bob.id

    await world.wait(5 * MINUTE)
    assert (await reload(world, match)).result.winner == 2


async def test_downtime_is_added_back(world):
    await under_way(world, clock="1h")
    await world.wait(10 * MINUTE)
    await world.restart(down=DAY)
    assert (await world.match()).result is None
    await world.wait(50 * MINUTE - 1)
    assert (await world.match()).result is None
    assert f"<t:{int(START + DAY + HOUR)}:" in world.board().text
    await world.wait(1)
    assert (await world.match()).result.reason == Ending.TIME


async def test_after_long_downtime_the_board_has_its_new_deadline(world):
    await under_way(world)
    await world.wait(HOUR)
    await world.restart(down=DAY)
    assert f"<t:{int(START + 4 * DAY)}:" in world.board().text


async def test_long_downtime_after_the_last_call_repeats_it_with_time_to_move(world):
    await under_way(world)
    await world.wait(3 * DAY - 10 * MINUTE)
    await world.restart(down=2 * DAY)
    assert [tone for _, _, tone in sent(world)] == ["first", "reminder", "last call", "last call"]
    await world.wait(4.5 * HOUR - 1)
    assert (await world.match()).result is None and len(world.notices) == 4
    await world.wait(1)
    assert (await world.match()).result.reason == Ending.TIME


async def test_back_from_a_holiday_with_little_time_left_nobody_loses_in_their_sleep(world):
    await world.ann.slash("settings", quiet_hours="22-7")
    await world.wait(12 * HOUR)
    await under_way(world, clock="1d")
    await world.wait(22 * HOUR)
    await world.ann.slash("settings", away_until="10 Jan")
    await world.wait(START + 9 * DAY + 8 * HOUR - world.now)
    assert sent(world)[-1] == (9 * DAY + 7 * HOUR, [world.ann.id], "last call")
    assert (await world.match()).result is None


async def test_a_pause_gives_back_only_the_time_paused(world):
    await under_way(world, clock="1d")
    await world.wait(23 * HOUR)
    for _ in range(3):
        await world.ann.slash("settings", away_until="3 days")
        await world.wait(11 * MINUTE)
        await world.ann.slash("settings", away_until="back")
    await world.wait(HOUR - 1)
    assert (await world.match()).result is None
    await world.wait(2)
    assert (await world.match()).result.reason == Ending.TIME


async def test_discord_failing_at_the_deadline_gives_more_time(world):
    await under_way(world, clock="1h")
    await world.wait(HOUR - 1)
    world.env.inject_error("PATCH", "/channels/*", status=503, times=2)
    await world.wait(14 * MINUTE)
    assert (await world.match()).result is None
    await world.wait(2 * MINUTE)
    assert (await world.match()).result.reason == Ending.TIME


async def test_one_of_three_who_never_moved_gets_no_result(world):
    match = await world.start("clanlines", world.ann, world.bob, world.cat, clock="5m", style="emoji")
    for _ in range(2):
        await world.wait(5 * MINUTE)
        await play_on(world, match, moves=4)
    await world.bob.slash("clanlines resign")
    assert set((await world.match()).result.ratings) == {1, 2}
    assert "haven't finished a game" in (await world.ann.slash("stats")).text


async def test_a_merged_notice_keeps_each_warning(world):
    for game in ("lineoffour", "clanlines"):
        await world.start(game, clock="off", style="emoji")
    await world.wait(57 * DAY)
    assert world.notices[-1][1].text.count("Last call! Unless someone moves, the game closes") == 2


async def test_while_a_matchs_shard_is_silent_only_the_first_notice_goes_out(world):
    await under_way(world, clock="1h")
    world.now += DAY
    await world.tick()
    assert sent(world) == [(DAY, [world.ann.id], "first")]

    await world.restart()
    await world.wait(HOUR - 1)
    assert [at - DAY for at, _, _ in sent(world)] == [0, 30 * MINUTE, 50 * MINUTE]
    assert (await world.match()).result is None


async def test_a_timeout_without_a_delivered_warning_cancels(world):
    await under_way(world, clock="1h")
    world.forget_tokens()
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await world.wait(HOUR)
    result = (await world.match()).result
    assert result.cancelled and result.reason == Ending.UNWARNED
    assert "couldn't deliver a warning" in world.board().text


async def test_a_first_warning_that_comes_late_leaves_time_to_move(world):
    await under_way(world, clock="1h")
    world.forget_tokens()
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    await world.wait(HOUR + 4 * MINUTE)
    assert sent(world) == [(50 * MINUTE, [world.ann.id], "last call")]
    assert f"<t:{int(START + 65 * MINUTE)}:" in world.notices[0][1].text
    assert (await world.match()).result is None
    await world.wait(MINUTE)
    assert (await world.match()).result.reason == Ending.TIME


async def test_with_notices_off_time_runs_out_in_silence(world):
    await world.ann.slash("settings", notices="off")
    await under_way(world, clock="1h")
    await world.wait(HOUR)
    assert world.notices == [] and (await world.match()).result.reason == Ending.TIME


async def test_several_overdue_notices_become_one(world):
    channels = [world.guild.create_text_channel(f"table-{number}") for number in range(3)]
    boards = [(await world.start("lineoffour", channel=channel)).board for channel in channels]
    await world.wait(HOUR)
    assert sent(world) == [(120, [world.ann.id], "merged")]
    assert all(str(board) in world.notices[0][1].text for board in boards)
    assert world.notices[0][1].text.count("with bob") == 3


async def test_a_dm_links_to_the_board_and_closed_dms_are_not_tried_again_that_day(world):
    await world.ann.slash("settings", notices="dm")
    match = await under_way(world, clock="1h")
    await world.wait(120)
    (direct,) = world.messages(world.ann.user.dm_channel)
    assert str(match.board) in direct.text and len(world.messages()) == 1

    dms = f"/channels/{world.ann.user.dm_channel.id}/messages"
    world.env.inject_error("POST", dms, status=403, code=50007, times=None)
    await world.wait(55 * MINUTE)
    assert [notice.raw.channel_id for _, notice in world.notices[1:]] == [world.channel.id] * 2
    assert sum(request.path == dms for request in world.env.http_requests) == 2
    assert "refused my last DM" in (await world.ann.slash("settings")).text


async def test_quiet_hours_and_holidays_leave_short_clocks_alone(world):
    await world.ann.slash("settings", quiet_hours="22-7", away_until="3 days")
    await under_way(world, clock="1h")
    await world.wait(HOUR)
    assert len(world.notices) == 3 and (await world.match()).result.reason == Ending.TIME


async def test_three_weeks_through_restarts_quiet_hours_a_clock_change_and_a_holiday(world):
    def moment(text):
        return datetime.strptime(f"2026 {text}", "%Y %d %b %H:%M").replace(tzinfo=LONDON).timestamp()

    async def until(text):
        await world.wait(moment(text) - world.now)

    async def move(text, notation):
        await until(text)
        await play_line(world, match, [notation])

    def deadline():
        shown = int(re.search(r"Move by <t:(\d+):", world.board().text)[1])
        return f"{datetime.fromtimestamp(shown, LONDON):%d %b %H:%M}"

    await until("20 Mar 12:00")
    await world.ann.slash("settings", time_zone="London", quiet_hours="10pm to 7am")
    await world.bob.slash("settings", time_zone="America/New_York", notices="dm")
    match = await world.start("lineoffour", clock="3d")
    await move("20 Mar 12:01", "4x7")
    await move("20 Mar 23:00", "1x4")
    await move("23 Mar 18:00", "4x8")
    await until("24 Mar 09:00")
    await world.restart(down=6 * HOUR)
    await move("26 Mar 23:00", "3x8")
    # Britain's clocks go forward on 29 March, inside this turn.
    assert deadline() == "30 Mar 00:00"
    await move("29 Mar 20:00", "3x9")
    await move("31 Mar 09:00", "5x9")
    await until("31 Mar 12:00")
    await world.ann.slash("settings", away_until="7 April")
    # The holiday lasts until that morning's quiet hours end.
    assert deadline() == "10 Apr 04:00" and "paused" in world.board().text
    await until("03 Apr 12:00")
    await world.restart(down=DAY)
    await move("09 Apr 16:00", "2x9")
    await until("09 Apr 16:01")
    await world.restart(down=HOUR)
    await move("10 Apr 06:00", "2x5")
    await move("12 Apr 23:30", "5x6")

    assert (await world.match()).result.reason is Ending.PLAYED_OUT
    names = {world.ann.id: "ann", world.bob.id: "bob"}
    assert [
        (f"{datetime.fromtimestamp(when, LONDON):%d %b %H:%M}", *map(names.get, notice.pings), kind(notice))
        for when, notice in world.notices
    ] == [
        ("20 Mar 12:03", "bob", "first"),
        ("21 Mar 07:00", "ann", "first"),  # Held back by quiet hours.
        ("22 Mar 11:00", "ann", "reminder"),
        ("23 Mar 17:00", "ann", "last call"),
        ("23 Mar 18:02", "bob", "first"),
        ("25 Mar 12:00", "bob", "reminder"),  # Six hours of downtime were added back.
        ("26 Mar 18:00", "bob", "last call"),
        ("27 Mar 07:00", "ann", "first"),
        ("28 Mar 11:00", "ann", "reminder"),
        ("29 Mar 18:00", "ann", "last call"),  # 66 hours on, in summer time.
        ("29 Mar 20:02", "bob", "first"),
        ("31 Mar 08:00", "bob", "reminder"),
        ("31 Mar 09:02", "ann", "first"),
        ("08 Apr 16:00", "ann", "reminder"),  # Downtime during the holiday is not counted twice.
        ("09 Apr 17:02", "bob", "first"),
        ("10 Apr 07:00", "ann", "first"),  # Quiet hours follow the wall clock into summer time.
        ("11 Apr 18:00", "ann", "reminder"),
        ("12 Apr 21:45", "ann", "last call"),  # Brought forward from midnight.
    ]
    in_dm = {notice.pings[0] for _, notice in world.notices if notice.raw.channel_id != world.channel.id}
    assert in_dm == {world.bob.id}
    assert len(world.messages()) == 1
