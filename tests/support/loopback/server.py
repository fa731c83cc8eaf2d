"""The stand-in's whole interface.

async with Loopback() as discord:
    bot = await discord.start_bot(folder)
    ann, channel = discord.user(1), discord.channels[0]
    table = await discord.command(ann, channel, "lineoffour challenge", clock="1h")
    discord.fail("POST /interactions/*", Fault.DROP_AFTER)
    joined = await discord.tap(discord.user(2), table.message, "Join")
    await bot.kill()
"""

import asyncio
import inspect
import math
import socket
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from tests.support.loopback import clock, payloads
from tests.support.loopback.api import Api
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.interactions import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    Interactions,
    Kind,
    NoResponse,
    command_data,
)
from tests.support.loopback.limits import Limits
from tests.support.loopback.process import BotExited, BotProcess
from tests.support.loopback.transport import Fault, Injection, Transport
from tests.support.loopback.world import User, World, snowflake

__all__ = ["BotExited", "Fault", "Kind", "Loopback", "NoResponse"]

DELAY = 0.08


class Loopback:
    def __init__(
        self, *, guilds=1, channels=1, shards=1, delay=DELAY, deadline=3.0, global_limit=False, log_size=None
    ):
        """Each guild has that many `channels`. The bot has `deadline` seconds for a first response.

        `delay` is the seconds of a round trip. Only a measure of the bot's own speed should set it to 0.
        `global_limit` answers 429 past 50 requests a second, interactions aside. A long run should set
        `log_size`, since the log keeps each request's body.
        """
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._folder = TemporaryDirectory(prefix="loopback-")
        self.clock = clock.SharedClock(Path(self._folder.name, "clock"))
        """Its `advance(seconds)` ages tokens and messages, and is the bots' time too: see `passing`."""
        self._world = World(guilds, channels, shards, self.clock, log_size)
        self._transport = Transport(Limits(self.clock, global_limit), self.clock, delay, log_size)
        self.gateway = Gateway(self._world, shards, self.port)
        self._api = Api(self._world, self.gateway)
        self._interactions = Interactions(self._world, self.gateway, deadline, delay)
        self._bots = []
        self.channels = list(self._world.channels.values())
        """The text channels. Channel n is in guild n % guilds, and guild n is on shard n % shards."""
        self.messages = self._world.messages
        """The messages that exist now, by id, oldest first. Delete one here as a moderator would."""
        self.posted = self._world.posted
        """Every message as it was when posted, deleted ones included."""
        self.counts = self._transport.counts
        """All requests ever, by route and status, as in `("POST /channels/{channel}/messages", 200)`."""

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        routes = self._interactions.routes() | self._api.routes()
        app.add_routes(self._transport.route(line, handler) for line, handler in routes.items())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener, backlog=1024).start()
        return self

    async def __aexit__(self, *error):
        for bot in self._bots:
            await bot.kill()
        for injection in self._transport.injections:
            injection.end()
        await self.gateway.close()
        await self._runner.cleanup()
        self.clock.close()
        self._folder.cleanup()

    async def start_bot(self, folder, *arguments, shard_ids=None, bare=False, **settings):
        """Runs `factorline run`, or the bare bot, in the folder until its shards are connected.

        Settings are environment variables, such as `DATABASE_URL=…`. Raises `BotExited` if it exits first.
        """
        environment = {"DISCORD_TOKEN": payloads.TOKEN, clock.VARIABLE: str(self.clock.path)}
        if shard_ids is not None:
            environment["SHARD_COUNT"] = str(self.gateway.shards)
            environment["SHARD_IDS"] = ",".join(map(str, shard_ids))
        environment |= {name: str(value) for name, value in settings.items()}
        module = "tests.support.loopback." + ("bare_bot" if bare else "launch")
        sessions = self.gateway.sessions
        before = {shard: sessions.get(shard) for shard in shard_ids or range(self.gateway.shards)}
        bot = await BotProcess.spawn(module, [str(self.port), *(arguments or ["run"])], folder, environment)
        self._bots.append(bot)

        def connected():
            if bot.exit_code is not None:
                raise BotExited(bot)
            return all(sessions.get(shard) is not old for shard, old in before.items())

        await self.until(connected)
        return bot

    def user(self, number):
        """The same number gives the same id in every run."""
        return User.number(number)

    def dm(self, user):
        """The channel between this user and the bot."""
        return self._world.dm_channel(user)

    def private_thread(self, parent):
        """One that the bot is not in. Commands work there, but its own token gets 50001."""
        options = {"name": "private", "type": payloads.PRIVATE_THREAD}
        thread = payloads.thread(snowflake(), parent, options, joined=False)
        return self._world.add_channel(thread, reachable=False)

    def channel_without_bot(self, *, user_install):
        """In a new guild, where only the user has the app, or else it was added without the `bot` scope."""
        channel = payloads.text_channel(snowflake(), snowflake())
        return self._world.add_channel(channel, reachable=False, user_install=user_install)

    def group_dm(self):
        """Someone in it has the app on their account."""
        return self._world.add_channel(payloads.group_dm(snowflake()), reachable=False, user_install=True)

    async def command(self, user, channel, command, /, **options):
        """The bot's first `Response`, or raises `NoResponse`. So do `autocomplete` and `tap`."""
        return await self._interactions.send(COMMAND, user, channel, command_data(command, options))

    async def autocomplete(self, user, channel, command, /, **options):
        """The last option is the one being typed."""
        data = command_data(command, options, focused=list(options)[-1])
        return await self._interactions.send(AUTOCOMPLETE, user, channel, data)

    async def tap(self, user, message, control, *values):
        """Uses the button or select with this custom id or label, on the message as it was given."""
        for found in message.controls:
            if control in (found["custom_id"], found.get("label")):
                data = {"custom_id": found["custom_id"], "component_type": found["type"], "values": values}
                return await self._interactions.send(COMPONENT, user, message.channel, data, message)
        raise LookupError(f"no control {control!r} among {message.controls}")

    async def pick(self, user, message, control, other):
        """Uses a list of people."""
        resolved = command_data("pick", {"person": other})["resolved"]
        data = {"custom_id": control, "component_type": 5, "values": [str(other)], "resolved": resolved}
        return await self._interactions.send(COMPONENT, user, message.channel, data, message)

    def post(self, channel, text):
        """A message that the bot might have sent before this stand-in began."""
        return self._world.post(channel, {"components": [{"type": 10, "content": text}]}, [])

    def watch(self, channel, watcher):
        """Calls `watcher(message)` for each post and edit in the channel."""
        self._world.watchers.setdefault(channel.id, []).append(watcher)

    def messages_in(self, channel):
        return [message for message in self.messages.values() if message.channel == channel]

    def threads_in(self, parent):
        return [
            each for each in self._world.channels.values() if each.payload.get("parent_id") == str(parent.id)
        ]

    def dead_replies(self):
        """The public messages that are headed by one that is deleted or private."""
        public = {key: message for key, message in self.messages.items() if not message.ephemeral}
        return [message for message in public.values() if message.reply_to and message.reply_to not in public]

    def requests(self, pattern="*"):
        """The logged requests that match a pattern such as `PATCH /channels/*`, oldest first."""
        return [request for request in self._transport.log if request.matches(pattern)]

    @property
    def in_flight(self):
        """How many requests are being handled."""
        return self._transport.in_flight

    def bot_token_requests(self):
        """The part of `counts` that falls under the global limit, by route."""
        found = Counter()
        for (route, _), number in self.counts.items():
            if "{token}" not in route:
                found[route] += number
        return found

    def fail(self, pattern, fault, *, times=1, seconds=0.05, **details):
        """Strikes the next matching requests. `seconds` is a 429's wait, or a slow request's pause."""
        injection = Injection(pattern, fault, times, seconds, **details)
        self._transport.injections.append(injection)
        return injection

    def fail_for(self, seconds, pattern, fault, **details):
        """Strikes all matching requests for so long on the shared clock. A 429 gives the time left."""
        return self.fail(pattern, fault, times=math.inf, until=self.clock() + seconds, **details)

    def refuse(self, pattern, code, *, times=1):
        """Answers the next matching requests with one of the error codes in `refusals`."""
        return self.fail(pattern, Fault.REFUSED, times=times, code=code)

    def refuse_uploads(self, channel):
        """From now on any request with a file gets 400001 in this channel's guild, whatever its token."""
        self._world.without_uploads.add(channel.guild_id)

    def hold(self, pattern):
        """Keeps all matching requests waiting until the injection's `end()`."""
        return self.fail(pattern, Fault.SLOW, times=math.inf, seconds=None)

    def channel(self, channel_id):
        """Any that exists now, or None."""
        return self._world.channels.get(channel_id)

    def let_manage_messages(self):
        """In every guild, so that the bot may delete in bulk. Call it before the bot starts."""
        self._world.manages_messages = True

    def let_manage_threads(self):
        """From now on the bot may post and edit in a locked thread, where nobody can tap."""
        self._world.manages_threads = True

    async def change_thread(self, thread, **states):
        """Sets `locked` or `archived`, as a moderator would."""
        await self._api.change_thread(thread, **states)

    async def delete_channel(self, channel):
        self._world.delete_channel(channel)
        event = "THREAD_DELETE" if "thread_metadata" in channel.payload else "CHANNEL_DELETE"
        await self.gateway.dispatch(channel.guild_id, event, channel.payload)

    async def remove_bot(self, guild_id):
        self._world.left.add(guild_id)
        await self.gateway.dispatch(guild_id, "GUILD_DELETE", {"id": str(guild_id)})

    async def add_bot(self, guild_id):
        self._world.left.discard(guild_id)
        joined = self._world.guild(guild_id)
        # That tells a guild that is joined from one that comes back after an outage.
        del joined["unavailable"]
        await self.gateway.dispatch(guild_id, "GUILD_CREATE", joined)

    async def reconnect(self, shard=0, *, resume=True):
        """Tells a shard to reconnect. Events from now on reach it only if it may resume."""
        await self.gateway.reconnect(shard, resume)

    async def until(self, condition, seconds=60):
        """The first true value of a plain or async condition. A timeout shows what the bots have written."""
        try:
            async with asyncio.timeout(seconds):
                while True:
                    found = condition()
                    if found := (await found if inspect.isawaitable(found) else found):
                        return found
                    await asyncio.sleep(0.02)
        except TimeoutError as error:
            error.add_note("\n".join(bot.output[-4000:] for bot in self._bots[-2:]))
            raise
