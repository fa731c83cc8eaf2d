import pytest

from bot.calendar import read_quiet_hours
from bot.clock import DAY
from bot.matches.model import Ending
from cogs.features.account.setting_pages import quiet_until
from tests.support.games import play_line, reload


async def test_settings_are_private_and_change_by_option_or_by_menu(world):
    reply = await world.ann.slash("settings", time_zone="new york", quiet_hours="9:30pm - 7am", style="emoji")
    assert reply.refuses("America/New York", "21:30 to 07:00", "Private boards: **emoji grid**")
    for label in ("Turn notices", "by DM"):
        await world.ann.tap(label, reply.message)
    await world.restart()
    assert (await world.ann.slash("settings")).refuses("Turn notices: **by DM**", "America/New York")
    assert (await world.bob.slash("settings")).refuses("Turn notices: **in the channel**")


async def test_hours_and_holidays_are_set_by_taps_after_the_zone_and_show_only_when_set(world):
    ann = world.ann
    panel = (await ann.slash("settings")).message
    assert not any(word in panel.text for word in ("Quiet", "digest", "Away", "zone"))
    await ann.tap("Quiet hours", panel)
    assert "First I need your time zone" in panel.text
    await ann.tap(next(label for label, route, _ in panel.controls if ":zone-time:0:" in route), panel)
    await ann.tap(next(label for label in panel.labels if "London" in label), panel)
    for label in ("22:00", "07:00", "Daily digest", "00:00", "Away", "Monday 5 January"):
        await ann.tap(label, panel)
    player = await world.app.people.settings(ann.id)
    assert (player.zone, player.quiet, player.digest) == ("Europe/London", (22 * 60, 7 * 60), 0)
    assert "Away: **until Monday 5 January**" in panel.text
    for label in ("Turn notices", "off", "Quiet hours", "Turn off"):
        await ann.tap(label, panel)
    assert "Quiet hours" not in panel.labels


def test_every_quiet_stretch_on_offer_is_read_as_it_was_picked():
    for start in range(24):
        for length, button in enumerate(quiet_until(start).blocks[1].options, 1):
            assert read_quiet_hours(button.route.split(":", 3)[3]) == (start * 60, (start + length) % 24 * 60)


async def test_the_private_style_is_used_for_private_boards(world):
    await play_line(world, await world.start("lineoffour"), ["4x7"])
    await world.ann.slash("settings", style="emoji")
    for person, has_picture in ((world.ann, False), (world.bob, True)):
        panel = (await person.tap("More…")).message
        await person.tap("Moves so far", panel)
        assert bool(panel.alt) is has_picture


async def test_one_bad_setting_saves_none(world):
    assert (await world.ann.slash("settings", notices="off", time_zone="IST")).refuses("Do you mean")
    assert "in the channel" in (await world.ann.slash("settings")).text


async def test_time_zones_and_dates_are_suggested(world):
    zones = await world.ann.suggestions("settings", "time_zone", "new y")
    assert next(iter(zones.values())) == "America/New_York"
    assert await world.ann.suggestions("settings", "away_until", "monday 5") == {
        "Monday 5 January": "2026-01-05"
    }


async def test_thirty_days_away_a_year_and_unused_days_come_back(world):
    assert (await world.ann.slash("settings", away_until="31 days")).refuses("30 left")
    away = await world.ann.slash("settings", away_until="20 days")
    assert away.refuses("10 days left")
    await world.wait(5 * DAY)
    assert (await world.ann.tap("I'm back", away.message)).refuses("Away: **off**", "25 days left")
    assert (await world.ann.slash("settings", away_until="26 days")).refuses("25 left")
    assert (await world.ann.slash("settings", away_until="2025-12-01")).refuses("isn't in the future")
    await world.wait(366 * DAY)
    assert (await world.ann.slash("settings", away_until="30 days")).refuses("saved", "0 days left")


async def test_games_lists_my_turn_first_with_deadlines_and_links(world):
    assert (await world.ann.slash("games")).refuses("no games")
    other = world.guild.create_text_channel("other")
    waiting = await world.start("lineoffour", world.bob, world.ann, clock="1h")
    slow = await world.start("clanlines", clock="7d")
    urgent = await world.start("lineoffour", channel=other, clock="1d")

    text = (await world.ann.slash("games")).text

    order = ["Your turn", urgent.board, slow.board, "Waiting for others", waiting.board]
    assert sorted(order, key=lambda part: text.index(str(part))) == order
    assert f"<t:{int(world.now + DAY)}:R>" in text


async def test_a_move_offers_my_next_waiting_match_once(world):
    match, other = await world.start("lineoffour"), await world.start("clanlines", world.ann, world.cat)
    _, offer = (await world.ann.slash("lineoffour move", factors="4x7")).messages
    assert offer.private and str(other.board) in offer.text
    await play_line(world, match, ["4x5"])
    assert len((await world.ann.slash("lineoffour move", factors="4x6")).messages) == 1


@pytest.fixture
def manager(world):
    return world.person("manager", manages=True)


async def test_a_server_sets_defaults_that_a_challenge_may_override(world, manager):
    await manager.slash("server", clock="1d", style="emoji", threads=True)
    options = (await world.start("lineoffour")).options
    assert (options.clock, options.style, options.thread) == ("1d", "emoji", True)
    options = (await world.start("clanlines", clock="off", style="picture", thread=False)).options
    assert (options.clock, options.style, options.thread) == ("off", "picture", False)


async def test_games_start_only_in_allowed_channels_and_their_threads(world, manager):
    hall = world.guild.create_text_channel("hall")
    await manager.slash("server", allow_channel=hall)
    assert (await world.ann.slash("lineoffour challenge")).refuses(f"<#{hall.id}>")
    match = await world.start("lineoffour", channel=hall, thread=True)
    assert not (await world.cat.slash("clanlines challenge", world.channel_of(match))).private
    await manager.slash("server", allow_channel=world.channel)
    assert not (await world.ann.slash("lineoffour challenge")).private


async def test_deleting_the_only_allowed_channel_leaves_none_allowed(world, manager):
    hall = world.guild.create_text_channel("hall")
    await manager.slash("server", allow_channel=hall)
    world.env.backend.delete_channel(hall.id)
    await world.tick()
    assert (await world.ann.slash("lineoffour challenge")).refuses("/server")


async def test_a_manager_ends_a_stuck_match(world, manager):
    match = await world.start("lineoffour")
    assert (await manager.slash("server", end_match=world.cat)).refuses("no open match")
    panel = (await manager.slash("server", end_match=world.bob)).message
    await manager.tap("End match 1", panel)
    assert (await reload(world, match)).result.reason == Ending.MODERATOR
    assert "A moderator ended" in world.board().text


async def test_server_needs_manage_server_even_if_discord_lets_it_through(world):
    command = {
        "id": "1",
        "name": "server",
        "type": 1,
        "options": [{"name": "clock", "type": 3, "value": "1m"}],
    }
    (reply,) = await world.at_once((world.ann, command))
    assert reply.refuses("Manage Server")
    assert (await world.start("lineoffour")).options.clock == "3d"


async def test_a_command_of_another_release_is_answered_and_the_commands_registered_again_once(world):
    before = len(world.env.http_requests)
    for _ in range(2):
        (reply,) = await world.at_once((world.ann, {"id": "1", "name": "chess", "type": 1}))
        assert reply.refuses("has changed")
    assert [request.method for request in world.env.http_requests[before:]].count("PUT") == 1


@pytest.mark.parametrize(
    ("place", "offset", "city", "zone"),
    [
        ("Stornoway", 0, "London", "Europe/London"),
        ("UK/London", 0, "London", "Europe/London"),
        ("Москва", 180, "Moscow", "Europe/Moscow"),
        ("W. Europe Standard Time", 60, "Berlin", "Europe/Berlin"),
    ],
)
async def test_an_unknown_place_is_found_by_its_time(world, place, offset, city, zone):
    ann = world.ann
    question = (await ann.slash("settings", time_zone=place, quiet_hours="22-7")).message
    assert "What time is it" in question.text and (await world.app.people.settings(ann.id)).quiet is None
    (hour,) = (label for label, route, _ in question.controls if route.startswith(f"fl:zone-time:{offset}:"))
    assert hour.startswith(f"{offset // 60:02}:00")
    await ann.tap(hour, question)
    await ann.tap(next(label for label in question.labels if city in label), question)
    player = await world.app.people.settings(ann.id)
    assert player.zone == zone and player.quiet == (22 * 60, 7 * 60)
