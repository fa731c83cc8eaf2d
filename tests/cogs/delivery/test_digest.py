"""One DM a day takes the place of notices and news on long clocks."""

from collections import Counter
from datetime import datetime
from itertools import cycle
from zoneinfo import ZoneInfo

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.matches.actions.agreements import DRAW
from bot.matches.model import Ending
from bot.store import tables
from tests.support.games import FIRST_PLAYER_WINS
from tests.support.remote import Remote, dms, pings
from tests.support.shortcuts import history
from tests.support.world import START

BOTH_MOVED = ["4x7", "4x5"]
SECOND_PLAYER_WINS = ("4x7", "1x4", "1x6", "1x2", "2x6", "5x6", "5x9", "2x5", "5x5", "4x5")


@pytest.fixture
async def remote(world):
    """It is midnight, and ann takes a digest at eight."""
    remote = Remote(world)
    await remote.choose(world.ann, digest="8am")
    return remote


async def digests_until(world, moment):
    """When each came."""
    times = []
    while world.now < moment:
        earlier = len(dms(world, world.ann))
        await world.wait(min(await world._next_due() or moment, moment) - world.now or 0.01)
        times += [world.now] * (len(dms(world, world.ann)) - earlier)
    return times


async def test_the_setting_says_back_what_it_understood(world):
    reply = await world.ann.slash("settings", digest="half past 7 pm", time_zone="Berlin")
    assert "19:30" in reply.text and f"<t:{int(START + 18.5 * HOUR)}:R>" in reply.text
    assert (await world.ann.slash("settings", digest="teatime")).refuses("8am")
    assert "digest: **off**" in (await world.ann.slash("settings", digest="off")).text


async def test_it_holds_turns_and_news_and_does_not_come_on_an_empty_day(world, remote):
    await remote.do(world.cat, "resign", await remote.start(world.ann, world.cat))
    await remote.start(world.ann, world.bob, moves=BOTH_MOVED)
    await remote.invite(world.dan, world.ann)
    await world.wait(8 * HOUR - 1)
    assert dms(world, world.ann) == []
    await world.wait(1)

    (digest,) = dms(world, world.ann)
    assert f"<t:{int(START + 3 * DAY)}:R>" in digest.text and "you're invited" in digest.text
    assert "You won" in digest.text and digest.labels == ["Play my turns"]
    for open_match in (await world.matches())[1:]:
        await remote.do(world.ann, "resign", open_match)
    await world.wait(5 * DAY)
    assert len(dms(world, world.ann)) == 1 and pings(world, world.ann) == []


async def test_a_last_call_still_comes(world, remote):
    await remote.start(world.ann, world.bob, moves=BOTH_MOVED)
    await world.wait(3 * DAY + 8 * HOUR)
    (call,) = pings(world, world.ann)
    assert "last call" in call and (await world.match()).result.reason is Ending.TIME
    assert ["You lost" in each.text for each in dms(world, world.ann)] == [False, False, False, True]


@pytest.mark.parametrize(("dms_open", "ending"), [(True, Ending.TIME), (False, Ending.UNWARNED)])
async def test_a_digest_is_a_warning_only_if_it_arrives(world, remote, dms_open, ending):
    await remote.start(world.ann, world.bob, moves=BOTH_MOVED, clock="1d")
    await world.wait(HOUR)
    for channel in (world.channel, *([] if dms_open else [world.ann.user.dm_channel])):
        world.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013, times=None)
    await world.wait(DAY)
    assert (await world.match()).result.reason is ending


async def test_a_deadline_that_it_has_no_room_for_is_not_warned_of(world, remote):
    await remote.choose(world.bob, notices="off")
    for _game in range(12):
        await remote.start(world.ann, world.bob, moves=BOTH_MOVED, clock="1d")
    await world.wait(9 * HOUR)
    (digest,) = dms(world, world.ann)
    matches = await world.matches()
    listed = {match.id for match in matches if f"/{match.channel}/{match.board}" in digest.text}
    assert 0 < len(listed) < len(matches)

    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await world.wait(DAY)
    assert {match.id for match in await world.matches() if match.result.reason is Ending.TIME} == listed


async def test_short_clocks_keep_their_notices_and_news(world, remote):
    await remote.start(world.ann, world.bob, moves=BOTH_MOVED, clock="5m")
    await world.wait(DAY)
    assert len(pings(world, world.ann)) == 3 and dms(world, world.ann) == []


@pytest.mark.parametrize("how", ["off", "closed"])
async def test_when_it_stops_what_it_held_goes_to_the_channel(world, remote, how):
    await remote.do(world.cat, "resign", await remote.start(world.ann, world.cat))
    await remote.start(world.ann, world.bob)
    await world.wait(HOUR)
    if how == "off":
        await remote.choose(world.ann, digest="off")
    else:
        path = f"/channels/{world.ann.user.dm_channel.id}/messages"
        world.env.inject_error("POST", path, status=403, code=50007, times=None)
    await world.wait(DAY)
    (told,) = pings(world, world.ann)
    assert "your turn" in told and "You won" in told
    assert ("refused my last DM" in (await world.ann.slash("settings")).text) == (how == "closed")


async def test_it_keeps_its_hour_through_a_clock_change_a_holiday_and_downtime(world):
    london, remote = ZoneInfo("Europe/London"), Remote(world)

    def at(day, hour):
        return datetime(2026, *day, hour, tzinfo=london).timestamp()

    await world.wait(at((3, 27), 12) - world.now)
    await remote.choose(world.ann, digest="8am", time_zone="London", quiet_hours="22-9")
    await remote.start(world.ann, world.bob, clock="off")
    assert await digests_until(world, at((3, 29), 12)) == [at((3, 28), 8), at((3, 29), 8)]

    await world.restart(down=at((3, 31), 3) - world.now)
    assert await digests_until(world, at((4, 1), 12)) == [at((3, 31), 9), at((4, 1), 8)]

    await remote.choose(world.ann, away_until="4 April", quiet_hours="off")
    assert await digests_until(world, at((4, 5), 12)) == [at((4, 4), 8), at((4, 5), 8)]


async def test_a_crowded_day_is_one_message_and_loses_no_result(world, remote):
    await remote.choose(world.bob, notices="off")
    await history(world, *[(world.ann, world.bob)] * 60)
    await world.wait(2 * DAY)
    told = dms(world, world.ann)
    assert len(told) == 2 and all("More news" in each.labels for each in told)
    while "More news" in told[-1].labels:
        told.append((await world.ann.tap("More news", told[-1])).message)
    assert sum(each.text.count("You won") for each in told) == 60
    assert await world.rows(tables.news) == []
    assert (await world.ann.tap("More news", told[0])).refuses("Nothing new")


async def test_results_crowd_out_neither_turns_nor_other_news(world, remote):
    await history(world, *[(world.ann, world.bob)] * 12)
    await world.wait(HOUR)
    await remote.do(world.cat, "propose", await remote.start(world.ann, world.cat, moves=BOTH_MOVED), DRAW)
    await world.wait(9 * HOUR)
    (digest,) = dms(world, world.ann)
    assert all(words in digest.text for words in ("with cat: time runs out", "offered a draw", "You won"))


async def test_fifteen_matches_over_a_fortnight_in_three_servers_need_no_visit_to_a_board(world):
    """Ann plays only from her DMs. Her opponents resign, run out of time, or play on to the end."""
    ann, remote, rivals = world.ann, Remote(world), (world.bob, world.cat, world.dan)
    await remote.choose(ann, digest="8am", notices="dm")
    opponent = {}
    for number in range(3):
        server = world.env.create_guild(f"Club {number}")
        for person in (ann, *rivals):
            server.add_member(person.user)
        for table in range(5):
            rival, channel = rivals[table % 3], server.create_text_channel(f"table-{table}")
            await remote.choose(rival, notices="off")
            match = await remote.start(ann, rival, channel=channel, moves=FIRST_PLAYER_WINS[:2])
            opponent[match.id] = rival
    habit = dict(zip(opponent, cycle(["wins", "loses", "resigns", "vanishes", "draws"]), strict=False))

    seen_at_desk, a_day = [], []
    for day in range(14):
        earlier = len(dms(world, ann))
        await world.wait(START + day * DAY + 9 * HOUR - world.now)
        if day == 6:
            await world.restart(down=MINUTE)
        today = [each for each in dms(world, ann)[earlier:] if "last call" not in each.text.lower()]
        a_day.append(len(today))
        # On some days she does not look.
        if today and today[0].labels and day % 4 != 3:
            seen_at_desk += await play_all_turns(world, ann, today[0], habit)
        await world.wait(9 * HOUR)
        for match in await world.matches():
            if match.waits_on == opponent[match.id].id:
                await reply(remote, opponent[match.id], match, habit[match.id])

    matches = await world.matches()
    assert Counter(match.result.reason for match in matches) == {
        Ending.PLAYED_OUT: 6,
        Ending.RESIGNED: 3,
        Ending.TIME: 3,
        Ending.AGREED: 3,
    }
    assert max(a_day) == 1 and len(dms(world, ann)) == sum(a_day)
    assert all(shown.raw.channel_id == ann.user.dm_channel.id for _, shown in world.notices)
    lines = [line for each in dms(world, ann) for line in each.text.splitlines()]
    results = [line for line in lines if any(f"You {how}" in line for how in ("won", "lost", "drew"))]
    assert all("Your rating" in line for line in results)
    for match in matches:
        told = [text for text in (*results, *seen_at_desk) if f"/{match.channel}/" in text]
        assert len(told) == 1, (habit[match.id], told)


async def play_all_turns(world, ann, digest, habit):
    """Gives each result that her own move brought, as the desk told it."""
    desk, results = (await ann.tap("Play my turns", digest)).message, []
    while "Skip" in desk.labels:
        match = (await world.look(int(desk.route("More…").split(":")[-1]))).match
        assert desk.private
        if match.proposals:
            await ann.tap("Accept draw", desk)
            await ann.tap("Yes, draw", desk)
        else:
            await ann.tap(f"{match.version}:{next_move(match, habit[match.id])}", desk)
        if (await world.look(match.id)).match.result:
            assert "Your rating" in desk.text
            results += [line for line in desk.text.splitlines() if f"/{match.channel}/" in line]
            if "Next game" in desk.labels:
                await ann.tap("Next game", desk)
    return results


async def reply(remote, rival, match, habit):
    if habit == "resigns" and len(match.log) == 5:
        await remote.do(rival, "resign", match)
    elif habit == "draws" and len(match.log) == 5:
        await remote.do(rival, "propose", match, DRAW)
    elif habit != "vanishes" or len(match.log) < 5:
        await remote.move(rival, match, next_move(match, habit))


def next_move(match, habit):
    return (SECOND_PLAYER_WINS if habit == "wins" else FIRST_PLAYER_WINS)[len(match.log)]
