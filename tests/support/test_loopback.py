import asyncio
import io
import signal

import aiohttp
import discord
import pytest
from discord.gateway import DiscordWebSocket

from tests.support.loopback import payloads, transport
from tests.support.loopback.launch import point_at_loopback
from tests.support.loopback.server import Fault, Kind, Loopback, NoResponse

POST = "POST /channels/*/messages"


@pytest.fixture
async def server(monkeypatch):
    # Setting each to itself makes monkeypatch restore it afterwards.
    for owner, name in [
        (discord.http.Route, "BASE"),
        (discord.Asset, "BASE"),
        (DiscordWebSocket, "DEFAULT_GATEWAY"),
        (discord.Client, "before_identify_hook"),
    ]:
        monkeypatch.setattr(owner, name, getattr(owner, name))
    async with Loopback(guilds=2, shards=2, deadline=30, global_limit=True) as server:
        point_at_loopback(server.port)
        yield server


@pytest.fixture
async def client(server):
    async with discord.AutoShardedClient(
        intents=discord.Intents(guilds=True), guild_ready_timeout=0.01
    ) as bot:
        await bot.login(payloads.TOKEN)
        running = asyncio.create_task(bot.connect())
        await server.until(lambda: all(bot.get_channel(channel.id) for channel in server.channels))
        yield bot
    await running


@pytest.fixture
def channel(server, client):
    return client.get_channel(server.channels[0].id)


async def interact(client, sending):
    """The interaction as the bot sees it, and the task that awaits its first response."""
    task = asyncio.create_task(sending)
    return await client.wait_for("interaction", timeout=30), task


def picture(size):
    return discord.File(io.BytesIO(b"\r\n" * (size // 2)), "board.png", description="A board")


async def test_every_address_is_on_loopback(server, client):
    resume_urls = [str(shard._parent.ws.gateway) for shard in client.shards.values()]
    gateway_urls = [(await client.http.get_bot_gateway())[1], str(DiscordWebSocket.DEFAULT_GATEWAY)]
    http_urls = [discord.webhook.async_.Route("GET", "/").url, client.user.display_avatar.url]
    for url in resume_urls + gateway_urls + http_urls:
        assert url.split("/")[2] == f"127.0.0.1:{server.port}"


async def test_the_bare_bot_answers_on_each_shard_and_after_a_resume(server, tmp_path):
    bot = await server.start_bot(tmp_path, bare=True)
    for shard, channel in enumerate(server.channels):
        first = await server.command(server.user(1), channel, "play")
        await server.reconnect(shard)
        second = await server.tap(server.user(2), first.message, "Again")
        assert (first.kind, second.kind) == (Kind.MESSAGE, Kind.UPDATE)
        assert server.messages_in(channel) == [second.message]
        assert [file["size"] for file in second.message.attachments] == [20 * 1024]
        assert server.gateway.sessions[shard].resumes == 1
    assert await bot.kill() == -signal.SIGKILL
    assert "Traceback" not in bot.output


async def test_a_shard_that_may_not_resume_identifies_again(server, client):
    old = server.gateway.sessions[1]
    await server.reconnect(1, resume=False)
    await server.until(lambda: server.gateway.sessions[1] is not old)


async def test_a_wrong_token_is_refused(server):
    async with discord.Client(intents=discord.Intents.none()) as bot:
        with pytest.raises(discord.LoginFailure):
            await bot.login("wrong")


async def test_commands_sync_and_reach_the_tree_with_their_options(server, client):
    tree, group = (
        discord.app_commands.CommandTree(client),
        discord.app_commands.Group(name="a", description="A"),
    )

    @group.command()
    async def challenge(interaction, opponent: discord.Member, clock: str, thread: bool):
        await interaction.response.send_message(f"{opponent.id} {clock} {thread}", ephemeral=True)

    @challenge.autocomplete("clock")
    async def clocks(interaction, typed):
        return [discord.app_commands.Choice(name="An hour", value=f"{typed}h")]

    tree.add_command(group)
    assert await tree.sync() == await tree.fetch_commands()
    ann, bob, channel = server.user(1), server.user(2), server.channels[1]
    response = await server.command(ann, channel, "a challenge", opponent=bob, clock="1h", thread=True)
    assert (response.message.text, response.message.ephemeral) == (f"{bob} 1h True", True)
    response = await server.autocomplete(ann, channel, "a challenge", clock="1")
    assert response.data["choices"] == [{"name": "An hour", "value": "1h"}]


async def test_a_deferred_answer_is_filled_in_and_its_select_works(server, client):
    interaction, task = await interact(client, server.command(server.user(1), server.channels[0], "play"))
    await interaction.response.defer()
    placeholder = (await task).message
    select = discord.ui.Select(custom_id="pick", options=[discord.SelectOption(label="4x7")])
    view = discord.ui.LayoutView().add_item(
        discord.ui.Container(discord.ui.TextDisplay("Your move"), discord.ui.ActionRow(select))
    )
    await interaction.edit_original_response(view=view, attachments=[picture(10)])
    extra = await interaction.followup.send("Private", ephemeral=True)
    assert server.messages[extra.id].ephemeral
    await extra.delete()
    (board,) = server.messages.values()
    assert (board.id, board.text, board.flags) == (placeholder.id, "Your move", payloads.COMPONENTS_V2)
    assert [(file["size"], file["description"]) for file in board.attachments] == [(10, "A board")]

    interaction, task = await interact(client, server.tap(server.user(2), board, "pick", "4x7"))
    assert (interaction.user.id, interaction.data["values"]) == (server.user(2), ["4x7"])
    await interaction.response.send_modal(discord.ui.Modal(title="Sure?"))
    assert ((await task).kind, (await task).data["title"]) == (Kind.MODAL, "Sure?")


async def test_an_expired_interaction_stays_dead(server, client):
    server.fail("POST /interactions/*", Fault.EXPIRED)
    interaction, task = await interact(client, server.command(server.user(1), server.channels[0], "play"))
    for _ in range(2):
        with pytest.raises(discord.NotFound, match="10062"):
            await interaction.response.send_message("Too late")
    with pytest.raises(NoResponse):
        await task
    assert not server.messages


async def test_a_shard_that_nobody_holds_gives_no_response():
    async with Loopback(deadline=0.01) as server:
        with pytest.raises(NoResponse):
            await server.command(server.user(1), server.channels[0], "play")


async def test_a_nonce_gives_the_earlier_message_until_that_is_deleted(server, channel):
    first, again = await channel.send("One", nonce="n"), await channel.send("Two", nonce="n")
    await again.edit(attachments=[picture(4)])
    assert [(m.id, m.text, m.nonce) for m in server.messages.values()] == [(first.id, "One", "n")]
    await first.delete()
    with pytest.raises(discord.NotFound):
        await channel.send("Three", nonce="n")


async def test_permissions_threads_members_and_dms(server, client, channel):
    assert channel.permissions_for(channel.guild.me) >= discord.Permissions(payloads.BOT_PERMISSIONS)
    thread = await (await channel.send("A table")).create_thread(name="A match")
    member = await channel.guild.fetch_member(server.user(1))
    await thread.add_user(member)
    await (await client.fetch_channel(thread.id)).send("In the thread")
    await member.send("By DM")
    places = [(message.channel.id, message.channel.guild_id) for message in server.messages.values()]
    assert places[1:] == [(thread.id, channel.guild.id), (member.dm_channel.id, None)]


@pytest.mark.parametrize(
    ("fault", "error", "statuses", "stored"),
    [
        (Fault.RATE_LIMITED, None, [429, 200], 1),
        (Fault.SERVER_ERROR, None, [500, 200], 1),
        (Fault.SLOW, None, [200], 1),
        (Fault.UNAVAILABLE, discord.DiscordServerError, [503], 0),
        (Fault.FORBIDDEN, discord.Forbidden, [403], 0),
        (Fault.DROP_BEFORE, aiohttp.ClientConnectionError, [None], 0),
        (Fault.DROP_AFTER, aiohttp.ClientConnectionError, [None], 1),
    ],
)
async def test_faults(server, channel, fault, error, statuses, stored):
    server.fail(POST, fault)
    (result,) = await asyncio.gather(channel.send("Your move"), return_exceptions=True)
    assert isinstance(result, error or discord.Message)
    assert [request.status for request in server.requests(POST)] == statuses
    assert len(server.messages) == stored


async def test_the_global_limit_holds_requests_back_but_loses_none(server, channel, monkeypatch):
    monkeypatch.setattr(transport, "GLOBAL_LIMIT", 5)
    await asyncio.gather(*(channel.send(str(number)) for number in range(11)))
    assert len(server.messages) == 11
    assert server.counts["POST /channels/{channel}/messages", 429]
