"""**Find me a game**, as players meet it."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot import limits
from bot.clock import DAY, HOUR, MINUTE
from bot.matches.model import Ending, Status
from bot.store import tables
from tests.support import shortcuts
from tests.support.games import play_line
from tests.support.seeking import ask


@pytest.fixture(autouse=True)
async def plain_boards(world):
    await world.person("head", manages=True).slash("server", style="emoji")


async def going(world):
    return [match for match in await world.matches() if match.status is Status.ACTIVE]


def told(world, person):
    return "\n".join(shown.text for _when, shown in world.notices if person.id in shown.pings)


def room_for(world, *people):
    room = world.guild.create_text_channel(
        "room", overwrites={world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    )
    for user in (world.bot.user, *people):
        let_in(world, room, user)
    return room


def let_in(world, room, user, *, sees=True):
    seeing = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(room.id, Overwrite(user.id, 1, seeing * sees, seeing * (not sees)))


async def test_two_who_ask_get_a_fair_game_and_another_when_it_ends(world):
    waiting = await ask(world.ann)
    assert "0 of 1" in waiting.text and "Play the computer meanwhile" in waiting.message.labels
    assert "1 person is looking" in (await world.bob.slash("play")).text
    assert "is looking" not in (await world.ann.slash("play")).text

    found = await ask(world.bob)
    (match,) = await world.matches()
    assert "I found you 1 game" in found.text and "with ann" in found.text
    assert match.game_options.opening == "swap" and match.options.rated and match.board == world.board().id
    assert "is looking" not in (await world.cat.slash("play")).text
    await world.wait(5 * MINUTE)
    assert f"/{match.board}) with bob" in told(world, world.ann)
    assert "I found you" not in told(world, world.bob)

    await play_line(world, match)
    await world.wait(5 * MINUTE)
    assert len(await going(world)) == 1 and "I found you" in told(world, world.bob)

    panel = (await world.ann.slash("play")).message
    for label in ("Finding you games…", "Stop"):
        await world.ann.tap(label, panel)
    await world.app.write(shortcuts.resign, await world.match(), world.bob.id)
    await world.wait(DAY)
    assert await going(world) == []


async def test_the_form_starts_at_what_others_are_waiting_for(world):
    await ask(world.ann, ladder="clanlines", clock="1d")
    panel = (await world.bob.slash("play")).message
    await world.bob.tap("Find me a game", panel)
    assert {"Clan Lines · 1 looking", "1 day a turn · 1 looking"} <= set(panel.labels)
    await world.bob.tap("Start looking", panel)
    assert ((await world.match()).game, (await world.match()).options.clock) == ("clanlines", "1d")


async def test_a_quick_request_lapses_in_minutes_and_leaves_a_slow_one_standing(world):
    await ask(world.ann, 3)
    panel = await ask(world.ann, clock="5m")
    assert "3 days a turn" in panel.text and "I stop" in panel.text
    await world.wait(15 * MINUTE)
    assert "found nobody for a quick game" in told(world, world.ann)
    await ask(world.bob, clock="5m")
    await world.restart(down=DAY)
    await ask(world.cat, clock="5m")
    assert await world.matches() == []

    await ask(world.dan, clock="5m")
    await world.wait(5)
    assert "I found you" in told(world, world.cat)
    assert [(row.user_id, row.clock) for row in await world.rows(tables.game_requests)] == [
        (world.ann.id, "3d")
    ]


async def test_whoever_runs_out_of_time_drops_out_and_is_told(world):
    for person in (world.ann, world.bob):
        await ask(person, clock="1d")
    match = await world.match()
    absent, other = sorted((world.ann, world.bob), key=lambda person: person.id != match.waits_on)
    await world.wait(DAY + HOUR)
    assert (await world.match()).result.reason is Ending.NO_SHOW
    assert "Your time ran out, so I've stopped" in told(world, absent)
    assert [row.user_id for row in await world.rows(tables.game_requests)] == [other.id]


async def test_whoever_stays_away_drops_out_but_not_whoever_looks_in(world):
    await ask(world.ann)
    await ask(world.bob, ladder="clanlines")
    await world.wait(limits.REQUEST_LIFE - DAY)
    await world.bob.slash("play")
    await world.wait(DAY + HOUR)
    assert "haven't seen you" in told(world, world.ann) and not told(world, world.bob)
    assert [row.user_id for row in await world.rows(tables.game_requests)] == [world.bob.id]


async def test_discord_is_not_asked_about_someone_who_waits_alone(world):
    await ask(world.ann)
    await world.wait(DAY)
    assert not [each for each in world.env.http_requests if "/members/" in each.path]


async def test_a_holiday_pauses_a_request_until_they_are_back(world):
    await ask(world.ann)
    await world.ann.slash("settings", away_until="20 days")
    await world.wait(16 * DAY)
    await ask(world.bob)
    assert await world.matches() == []
    await world.ann.slash("settings", away_until="back")
    assert len(await going(world)) == 1


async def test_a_game_goes_only_to_a_channel_that_both_can_see(world):
    hers, his = room_for(world, world.ann), room_for(world, world.bob)
    await ask(world.ann, channel=hers)
    await ask(world.bob, channel=his)
    assert await world.matches() == []
    await ask(world.cat)
    assert (await world.match()).channel == world.channel.id
    await ask(world.ann, 2, channel=hers)
    let_in(world, his, world.ann)
    await world.wait(7 * HOUR)
    match = await world.match()
    assert (match.parent or match.channel, set(match.people)) == (his.id, {world.ann.id, world.bob.id})


async def test_asking_in_a_thread_means_the_channel_above_and_further_games_get_threads(world):
    thread = world.channel_of(await world.start("clanlines", thread=True))
    await ask(world.ann, 2, channel=thread)
    for person in (world.bob, world.cat):
        await ask(person)
    _own, first, second = await world.matches()
    assert (first.channel, second.parent) == (world.channel.id, world.channel.id)
    assert "cat" in world.board_of(second).text


@pytest.mark.parametrize("how", ["barred", "hidden", "no posting", "deleted", "left"])
async def test_a_request_ends_when_its_channel_is_closed_to_it(world, how):
    room = room_for(world, world.ann)
    await world.ann.slash("settings", notices="dm")
    await ask(world.ann, channel=room)
    if how == "barred":
        await world.person("boss", manages=True).slash("server", allow_channel=world.channel)
    elif how == "hidden":
        let_in(world, room, world.ann, sees=False)
    elif how == "no posting":
        await world.deny("send_messages", channel=room)
    elif how == "deleted":
        world.env.backend.delete_channel(room.id)
    else:
        world.env.inject_error("GET", f"/guilds/*/members/{world.ann.id}", status=404, code=10007, times=None)
    await ask(world.bob)
    await world.wait(5 * MINUTE)
    assert await world.matches() == []
    assert [row.user_id for row in await world.rows(tables.game_requests)] == [world.bob.id]
    assert ("channel where you asked" in told(world, world.ann)) == (how != "left")


async def test_asking_is_refused_where_no_game_could_start(world):
    await world.ann.slash("settings", challenges="nobody")
    assert (await ask(world.ann)).refuses("let nobody challenge you")
    await world.deny("send_messages")
    assert (await ask(world.bob)).refuses("Send Messages")
    await world.deny()
    await world.person("boss", manages=True).slash("server", remove_channel=world.channel)
    assert (await ask(world.bob)).refuses("keeps games out")
    assert await world.rows(tables.game_requests) == []
    assert "Find me a game" not in (await world.bob.slash_in_dm("play")).message.labels


async def test_when_discord_fails_the_job_pairs_them_later_even_from_another_process(world, monkeypatch):
    await ask(world.ann)
    world.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    assert "Looking" in (await ask(world.bob)).text
    await world.wait(MINUTE)
    assert await world.matches() == []
    world.mend()
    monkeypatch.setattr(world.bot, "get_guild", lambda guild: None)
    await world.wait(5 * MINUTE)
    assert len(await going(world)) == 1
    assert all("I found you" in told(world, person) for person in (world.ann, world.bob))


async def test_nobody_is_paired_in_a_server_that_removed_the_bot(world):
    for person in (world.ann, world.bob):
        await ask(person)
    await world.remove_bot(world.guild)
    await world.app.write(shortcuts.resign, await world.match(), world.ann.id)
    await world.wait(DAY)
    assert await going(world) == []
    await world.add_bot(world.guild)
    await world.wait(7 * HOUR)
    assert len(await going(world)) == 1

    await world.remove_bot(world.guild)
    await world.wait(limits.REMOVED_SERVER_LIFE + 2 * DAY)
    assert str(world.guild.id) not in str(await world.app.database.read(shortcuts.everything))


async def test_a_request_is_exported_and_a_long_erasure_finds_no_new_game(world, monkeypatch):
    monkeypatch.setattr("bot.features.account.privacy.BATCH", 1)
    await shortcuts.history(world, *[(world.ann, world.dan)] * 3)
    for person in (world.ann, world.bob):
        await ask(person, 2)
    panel = (await world.ann.slash("mydata")).message
    (request,) = (await (await world.ann.tap("Export my data", panel)).messages[-1].json())["game_requests"]
    assert (request["ladder"], request["clock"], request["games"]) == ("lineoffour", "3d", 2)
    assert not {"free", "due"} & set(request)
    for label in ("Erase my data…", "Yes, erase it all"):
        await world.ann.tap(label, panel)
    await world.wait(HOUR)
    assert len(await world.matches()) == 4 and await going(world) == []
    assert str(world.ann.id) not in str(await world.app.database.read(shortcuts.everything))
