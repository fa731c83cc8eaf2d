"""What belongs to one server or channel stays there."""

import pytest

from tests.support.talk import Person


@pytest.fixture
def manager(world):
    return world.person("manager", manages=True)


async def test_a_public_notice_speaks_only_of_its_own_server(world):
    club = world.env.create_guild("Club")
    hall = club.create_text_channel("hall")
    ann, bob = (Person(world, club.add_member(each.user), each.user) for each in (world.ann, world.bob))
    await world.env.settle()
    for game in ("lineoffour", "clanlines"):
        await world.start(game)
        await world.start(game, ann, bob, channel=hall)
    await world.wait(120)

    told = {notice.raw.channel_id: notice.text for _, notice in world.notices}
    assert told[hall.id].count(f"/{club.id}/") == told[world.channel.id].count(f"/{world.guild.id}/") == 2
    assert str(club.id) not in told[world.channel.id] and str(world.guild.id) not in told[hall.id]


@pytest.mark.parametrize("command", ["clanlines dice", "leaderboard"])
async def test_outside_the_allowed_channels_the_answer_is_private(world, manager, command):
    hall = world.guild.create_text_channel("hall")
    await manager.slash("server", allow_channel=hall)
    assert (await world.ann.slash(command)).private
    assert not (await world.ann.slash(command, hall)).private


async def test_removing_a_channel_from_no_list_means_everywhere_but_there(world, manager):
    hall = world.guild.create_text_channel("hall")
    assert f"<#{hall.id}>" in (await manager.slash("server", remove_channel=hall)).text
    assert (await world.ann.slash("lineoffour challenge", hall)).private
    assert not (await world.ann.slash("lineoffour challenge")).private
    await manager.slash("server", allow_channel=hall)
    assert not (await world.bob.slash("lineoffour challenge", hall)).private
    assert not (await world.cat.slash("lineoffour challenge")).private


@pytest.mark.parametrize("name", ["server", "tournament", "leaderboard"])
async def test_a_servers_commands_are_not_offered_in_dms(world, name):
    assert world.bot.tree.get_command(name).to_dict(world.bot.tree)["contexts"] == [0]
