"""A client shows a mention that pings nobody as @unknown-user, so no message may have one."""

import re

from bot.store import tables
from tests.support.cups import Cup
from tests.support.games import play_line


def silent_mentions(message):
    return {int(user) for user in re.findall(r"<@(\d+)>", message.text)} - set(message.pings)


async def test_boards_brackets_stats_and_leaderboards_spell_names_out_after_a_restart(world):
    zoe = world.person("zoe", nick="Zoë")
    await play_line(world, await world.start("lineoffour", world.ann, zoe), people=[zoe])
    await world.start("clanlines", world.ann, zoe)
    await world.restart()
    await Cup.open(world, world.cat, [world.ann, zoe, world.cat])
    await world.wait(120)
    asked = [("stats", {"player": world.ann}), ("leaderboard", {}), ("games", {}), ("clanlines board", {})]
    answers = [(await world.ann.slash(name, **options)).message for name, options in asked]
    await world.ann.tap("Opponents", answers[0])

    assert all("Zoë" in answer.text and answer.pings == [] for answer in answers)
    assert not [message.text for message in (*answers, *world.messages()) if silent_mentions(message)]


async def test_a_nickname_stays_in_its_server(world):
    zoe = world.person("zoe", nick="Zoë")
    await world.start("lineoffour", world.ann, zoe)
    listed = (await world.ann.slash_in_dm("games")).text
    assert "zoe" in listed and "Zoë" not in listed


async def test_a_name_that_was_erased_is_stored_again_with_the_next_game(world):
    zoe = world.person("zoe", nick="Zoë")
    await world.start("lineoffour", world.ann, zoe)
    await world.restart()
    panel = (await zoe.slash("mydata")).message
    await zoe.tap("Erase my data…", panel)
    await zoe.tap("Yes, erase it all", panel)
    await world.wait(1)
    assert zoe.id not in [row["user_id"] for row in await world.rows(tables.names)]

    await world.start("lineoffour", world.ann, zoe)
    await world.restart()
    assert "Zoë" in (await world.ann.slash("lineoffour board")).text
