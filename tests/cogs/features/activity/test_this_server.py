"""**This server** lists what is going on, and only where its reader can see."""

import discord
from simcord.backend.models import Overwrite

from cogs.features.activity import sight
from tests.support import shortcuts
from tests.support.cups import Cup


async def this_server(person):
    panel = (await person.slash("play")).message
    await person.tap("This server", panel)
    return panel


def staff_room(world):
    staff = world.guild.create_role("staff")
    hidden = {
        world.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
    }
    room = world.guild.create_text_channel("staff", overwrites=hidden)
    seeing = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(room.id, Overwrite(world.bot.user.id, 1, seeing, 0))
    return room, staff


async def game_in_thread(world, parent, kind=discord.ChannelType.public_thread, members=()):
    thread = await world.bot.get_channel(parent.id).create_thread(name="ours", type=kind)
    for member in members:
        await thread.add_user(discord.Object(member.id))
    where = {"guild": world.guild.id, "channel": thread.id, "parent": parent.id}
    await world.app.write(lambda tx: shortcuts.begin(tx, [thread.id + 1, "easy"], **where))
    await world.env.settle()
    return thread


async def test_it_links_to_tournaments_tables_and_games_but_not_to_invitations_or_private_games(world):
    assert "Nothing is going on" in (await this_server(world.dan)).text
    await world.ann.slash("clanlines computer", private=True)
    await world.cat.slash("clanlines challenge", opponent=world.dan)
    game = await world.start("lineoffour", style="emoji")
    table = (await world.cat.slash("lineoffour challenge", clock="1d")).message
    cup = await Cup.open(world, world.ann, [world.ann, world.bob], start=False)

    text = (await this_server(world.dan)).text
    assert f"/{cup.message.id}) · signing up, 2 so far" in text
    assert f"/{table.id}) · cat · 1 day a turn" in text
    assert f"/{game.board}) · ann and bob" in text
    assert "Clan Lines" not in text

    await world.cat.tap("Join", cup.message)
    await world.ann.tap("Start", cup.message)
    assert "0 of 2 games decided" in (await this_server(world.dan)).text


async def test_a_hidden_channel_hides_its_games_threads_and_tournaments(world):
    room, staff = staff_room(world)
    head = world.person("head", roles=[staff])
    await head.slash("lineoffour challenge", room)
    await head.slash("tournament", room)
    await head.slash("clanlines computer", room, style="emoji", first="me")
    await game_in_thread(world, room)
    assert "Nothing is going on" in (await this_server(world.ann)).text
    assert (await this_server(head)).text.count("\n- ") == 4


async def test_a_private_thread_shows_only_to_its_members_and_moderators_even_once_archived(world):
    private = await game_in_thread(world, world.channel, discord.ChannelType.private_thread, [world.bob])
    public = await game_in_thread(world, world.channel)
    moderators = world.guild.create_role("mods", permissions=discord.Permissions(manage_threads=True))
    readers = {world.ann: False, world.bob: True, world.person("mod", roles=[moderators]): True}
    for _archived in range(2):
        for reader, is_let_in in readers.items():
            text = (await this_server(reader)).text
            assert str(public.id) in text and (str(private.id) in text) == is_let_in
        world.bot.get_guild(world.guild.id)._threads.clear()


async def test_threads_that_discord_is_not_asked_about_or_fails_on_are_left_out(world, monkeypatch):
    monkeypatch.setattr(sight, "THREADS_ASKED_ABOUT", 2)
    for _ in range(3):
        await game_in_thread(world, world.channel, discord.ChannelType.private_thread, [world.bob])
    assert (await this_server(world.bob)).text.count("\n- ") == 2
    world.env.inject_error("GET", "/channels/*/thread-members/*", status=503, times=None)
    assert "Nothing is going on" in (await this_server(world.bob)).text


async def test_a_busy_server_is_listed_a_page_at_a_time(world):
    where = {"guild": world.guild.id, "channel": world.channel.id}
    await world.app.write(lambda tx: [shortcuts.begin(tx, [n, 100 + n], **where) for n in range(1, 12)])
    panel = await this_server(world.ann)
    assert panel.text.count("\n- ") == 8
    await world.ann.tap("▶️", panel)
    assert panel.text.count("\n- ") == 3


async def test_it_is_not_offered_outside_a_server(world):
    assert "This server" not in (await world.ann.slash_in_dm("play")).message.labels
