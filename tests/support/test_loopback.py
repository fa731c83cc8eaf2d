import asyncio
import io
import signal
import time

import aiohttp
import discord
import pytest
from discord.gateway import DiscordWebSocket

from tests.support.loopback import limits, payloads
from tests.support.loopback.api import OLD_EDITS
from tests.support.loopback.inside import point_here
from tests.support.loopback.server import DELAY, Fault, Kind, Loopback, NoResponse

POST = "POST /channels/*/messages"


@pytest.fixture
def options():
    """The delay has a test of its own, and would only slow the others."""
    return {"delay": 0, "deadline": 30}


@pytest.fixture
async def server(monkeypatch, options):
    async with Loopback(guilds=2, shards=2, **options) as server:
        point_here(monkeypatch, server)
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


async def answered(server, client, channel, text="Done"):
    interaction, task = await interact(client, server.command(server.user(1), channel, "play"))
    await interaction.response.send_message(text)
    await task
    return interaction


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


@pytest.mark.parametrize("options", [{"global_limit": True, "delay": 0}])
async def test_the_global_limit_holds_requests_back_but_loses_none(server, client):
    asked = [server.user(number) for number in range(limits.GLOBAL_LIMIT + 10)]
    assert [user.id for user in await asyncio.gather(*map(client.fetch_user, asked))] == asked
    assert server.counts["GET /users/{user}", 429]


@pytest.mark.parametrize("options", [{}])
async def test_a_request_is_delayed_by_default(server, channel):
    began = time.perf_counter()
    await channel.send("Your move")
    assert time.perf_counter() - began >= DELAY == 0.08


async def test_each_channel_takes_five_posts_and_five_edits_in_five_seconds(server):
    busy, calm = (f"/channels/{channel.id}/messages" for channel in server.channels)
    board = f"{busy}/{server.post(server.channels[0], 'A board').id}"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {payloads.TOKEN}"}) as session:

        async def ask(method, path):
            async with session.request(method, discord.http.Route.BASE + path, json={}) as answer:
                assert 0 < float(answer.headers["X-RateLimit-Reset-After"]) <= 5
                assert answer.status == 200 or 0 < (await answer.json())["retry_after"] <= 5
                return answer.status, int(answer.headers["X-RateLimit-Remaining"])

        for method, path in (("POST", busy), ("PATCH", board), ("POST", calm)):
            answers = [await ask(method, path) for _ in range(6)]
            assert answers == [(200, 4), (200, 3), (200, 2), (200, 1), (200, 0), (429, 0)]
        server.clock.advance(5)
        assert await ask("POST", busy) == (200, 4)


async def test_discord_py_reads_the_headers_and_waits_its_turn(server, channel, monkeypatch):
    monkeypatch.setattr(limits, "CHANNEL_SECONDS", 0.2)
    for number in range(7):
        await channel.send(str(number))
    assert [request.status for request in server.requests(POST)] == [200] * 7


async def test_an_interactions_token_spends_none_of_the_channels_limit(server, client):
    before = server.bot_token_requests()
    for _ in range(7):
        interaction = await answered(server, client, server.channels[0])
        await interaction.followup.send("More")
        await interaction.edit_original_response(content="Edited")
    assert {request.status for request in server.requests()} == {200}
    assert server.bot_token_requests() == before


@pytest.mark.parametrize("options", [{"delay": 0, "deadline": 0.1}])
async def test_a_token_dies_if_it_is_not_answered_in_time(server, client):
    interaction, task = await interact(client, server.command(server.user(1), server.channels[0], "play"))
    with pytest.raises(NoResponse):
        await task
    with pytest.raises(discord.NotFound, match="10062"):
        await interaction.response.defer()
    with pytest.raises(discord.NotFound, match="10015"):
        await interaction.followup.send("Too late")


async def test_a_token_dies_after_fifteen_minutes(server, client):
    interaction = await answered(server, client, server.channels[0])
    server.clock.advance(14 * 60)
    await interaction.edit_original_response(content="In time")
    server.clock.advance(60)
    for late in (interaction.followup.send("Too late"), interaction.delete_original_response()):
        with pytest.raises(discord.HTTPException, match="50027"):
            await late
    assert [message.text for message in server.messages.values()] == ["In time"]


@pytest.mark.parametrize("deferred", [False, True])
async def test_after_an_update_the_original_is_the_tapped_message(server, client, channel, deferred):
    view = discord.ui.View().add_item(discord.ui.Button(label="Go", custom_id="go"))
    board, other = await channel.send("Old", view=view), await channel.send("Another")
    interaction, task = await interact(client, server.tap(server.user(1), server.messages[board.id], "go"))
    if deferred:
        await interaction.response.defer()
        await interaction.edit_original_response(content="New")
    else:
        await interaction.response.edit_message(content="New")
    response = await (await task).completed()
    assert response.kind == (Kind.DEFERRED_UPDATE if deferred else Kind.UPDATE)
    assert (response.message.id, response.message.text) == (board.id, "New")

    server.clock.advance(limits.WEBHOOK_SECONDS)
    below = await interaction.followup.send("Below", file=picture(6), wait=True)
    await interaction.delete_original_response()
    await interaction.followup.edit_message(below.id, content="Lower")
    with pytest.raises(discord.NotFound):
        await interaction.followup.delete_message(other.id)
    shown = [(each.text, len(each.attachments), each.ephemeral) for each in server.messages.values()]
    assert shown == [("Another", 0, False), ("Lower", 1, False)]


@pytest.mark.parametrize("user_install", [True, False])
async def test_without_the_bot_only_tokens_work_and_a_users_app_has_five_follow_ups(
    server, client, user_install
):
    place = server.channel_without_bot(user_install=user_install)
    interaction = await answered(server, client, place)
    owners = interaction.is_user_integration(), interaction.is_guild_integration()
    assert owners == (user_install, not user_install)
    for _ in range(5):
        await interaction.followup.send("More")
        server.clock.advance(limits.WEBHOOK_SECONDS)
    (sixth,) = await asyncio.gather(interaction.followup.send("More"), return_exceptions=True)
    assert getattr(sixth, "code", None) == (40094 if user_install else None)
    with pytest.raises(discord.Forbidden, match="50001"):
        await client.get_partial_messageable(place.id).send("Your move")


async def test_a_private_thread_takes_answers_but_no_posts(server, client):
    interaction = await answered(server, client, server.private_thread(server.channels[0]))
    assert interaction.channel.is_private() and interaction.channel.me is None
    assert interaction.app_permissions.send_messages_in_threads
    with pytest.raises(discord.Forbidden, match="50001"):
        await interaction.channel.send("Your move")


async def test_edits_of_old_messages_soon_get_a_429_with_a_long_wait(server, client, channel):
    client.http.max_ratelimit_timeout = 30
    old = await channel.send("Old")
    server.clock.advance(3601)
    for _ in range(OLD_EDITS):
        await old.edit(content="Allowed")
    with pytest.raises(discord.RateLimited) as refused:
        await old.edit(content="Capped")
    assert refused.value.retry_after > 600
    server.clock.advance(limits.CHANNEL_SECONDS)
    await (await channel.send("New")).edit(content="Newer")
    assert [message.text for message in server.messages.values()] == ["Allowed", "Newer"]


async def test_refused_uploads_leave_plain_messages_and_other_guilds_alone(server, client, channel):
    server.refuse_uploads(server.channels[0])
    interaction = await answered(server, client, server.channels[0])
    for upload in (channel.send(file=picture(2)), interaction.followup.send(file=picture(2))):
        with pytest.raises(discord.HTTPException, match="400001"):
            await upload
    await client.get_channel(server.channels[1].id).send(file=picture(2))
    assert [len(message.attachments) for message in server.messages.values()] == [0, 1]


async def test_any_refusal_can_be_injected(server, channel):
    for code in (50035, 50001, 200000, 40003, 40004, 20026, 50278):
        server.refuse(POST, code)
        with pytest.raises(discord.HTTPException) as refused:
            await channel.send("Your move")
        assert refused.value.code == code
    assert not server.messages


async def test_people_have_display_names_and_only_allowed_mentions_ping(server, client, channel):
    ann, bob = server.user(1), server.user(2)
    in_guild, in_dm = [await answered(server, client, at) for at in (server.channels[0], server.dm(ann))]
    assert (in_guild.user.display_name, in_dm.user.display_name, in_dm.guild) == ("Nick1", "Global1", None)
    assert (await client.fetch_user(bob)).display_name == "Global2"
    only_bob = discord.AllowedMentions(users=[discord.Object(bob), discord.Object(server.user(3))])
    sent = await channel.send(f"<@{ann}> <@{bob}> Nick1", allowed_mentions=only_bob)
    assert (server.messages[sent.id].pinged, server.messages[sent.id].people) == ((bob,), [ann, bob, ann])


async def raw(method, path):
    async with (
        aiohttp.ClientSession(headers={"Authorization": f"Bot {payloads.TOKEN}"}) as session,
        session.request(method, discord.http.Route.BASE + path, json={}) as answer,
    ):
        return answer, await answer.text()


@pytest.mark.parametrize(
    ("scope", "remaining", "says"),
    [
        ("user", "0", '"global": false'),
        ("shared", "999", '"global": false'),
        ("global", None, '"global": true'),
        ("address", None, "1015"),
    ],
)
async def test_each_scope_of_429_has_its_headers_and_counts_down(server, scope, remaining, says):
    server.fail_for(600, "*", Fault.RATE_LIMITED, scope=scope)
    server.clock.advance(500)
    answer, text = await raw("GET", "/users/1")
    assert answer.status == 429 and says in text and 60 < int(answer.headers["Retry-After"]) <= 100
    assert answer.headers.get("X-RateLimit-Remaining") == remaining
    assert answer.headers.get("X-RateLimit-Scope", "address") == scope
    assert ("Via" in answer.headers) == (scope != "address")
    by_token, _ = await raw("POST", "/webhooks/1/unknown")
    assert by_token.status == (404 if scope == "global" else 429)
    server.clock.advance(100)
    assert (await raw("GET", "/users/1"))[0].status == 200


async def test_discord_py_sleeps_after_a_success_that_empties_its_bucket(server, channel):
    server.fail(POST, Fault.EMPTIES_BUCKET, seconds=600)
    sending = asyncio.create_task(channel.send("Your move"))
    await server.until(lambda: server.messages)
    assert not (await asyncio.wait([sending], timeout=0.1))[0]
    sending.cancel()


async def test_too_many_threads_wait_for_minutes(server, client, channel, monkeypatch):
    monkeypatch.setattr(limits, "THREAD_LIMIT", 1)
    client.http.max_ratelimit_timeout = 30
    await channel.create_thread(name="First")
    with pytest.raises(discord.RateLimited) as refused:
        await channel.create_thread(name="Second")
    assert 220 < refused.value.retry_after <= 280


async def test_locked_and_archived_threads(server, client, channel):
    thread = await (await channel.send("A table")).create_thread(name="A match")
    board, place = await thread.send("A board"), server.channel(thread.id)
    await server.change_thread(place, archived=True)
    with pytest.raises(discord.HTTPException, match="50083"):
        await board.edit(content="Edited")
    await thread.send("This opens it again")
    await board.edit(content="Edited")

    await server.change_thread(place, locked=True)
    with pytest.raises(discord.Forbidden, match="160005"):
        await thread.send("Your move")
    server.let_manage_threads()
    await thread.send("Your move")
    with pytest.raises(NoResponse):
        await server.command(server.user(1), place, "play")
    assert (await client.fetch_channel(thread.id)).locked


async def test_a_follow_up_is_a_reply_to_the_original_and_takes_no_nonce(server, client):
    interaction = await answered(server, client, server.channels[0])
    (original,) = server.messages
    async with aiohttp.ClientSession() as session:
        for _ in range(2):
            path = f"{discord.http.Route.BASE}/webhooks/{payloads.BOT_ID}/{interaction.token}"
            await session.post(path, json={"content": "More", "nonce": "n", "enforce_nonce": True})
    assert [each.reply_to for each in server.messages.values()] == [None, original, original]
    assert (await client.fetch_channel(server.channels[0].id)).last_message_id == max(server.messages)
    assert server.dead_replies() == []
    await interaction.delete_original_response()
    assert len(server.dead_replies()) == 2


async def test_only_plain_text_shows_on_a_phone_and_an_edit_can_convert_it(server, channel):
    view = discord.ui.LayoutView().add_item(discord.ui.TextDisplay("A board"))
    await channel.send(view=view)
    plain = await channel.send("Your move")
    with pytest.raises(discord.HTTPException, match="50035"):
        await plain.edit(view=view)
    await plain.edit(view=view, content=None)
    shown = [(each.notification, each.text) for each in server.messages.values()]
    assert shown == [("", "A board"), ("Your move", "A board")]


async def test_a_channel_option_may_not_list_media_channels(client):
    option = {"name": "where", "description": "Where", "type": 7, "channel_types": [0, 16]}
    command = {"name": "server", "options": [{"name": "allow", "type": 1, "options": [option]}]}
    with pytest.raises(discord.HTTPException, match="50035"):
        await client.http.bulk_upsert_global_commands(payloads.BOT_ID, [command])


async def test_a_dropped_event_leaves_the_truth_to_be_fetched(server, client):
    deleted, removed = server.channels
    assert (await client.fetch_guild(removed.guild_id)).id == removed.guild_id
    server.gateway.drops_events = True
    await server.delete_channel(deleted)
    await server.remove_bot(removed.guild_id)
    for fetching, code in [
        (client.fetch_channel(deleted.id), "10003"),
        (client.fetch_channel(removed.id), "50001"),
        (client.fetch_guild(removed.guild_id), "10004"),
    ]:
        with pytest.raises(discord.HTTPException, match=code):
            await fetching
    assert client.get_channel(deleted.id) and client.get_guild(removed.guild_id)
