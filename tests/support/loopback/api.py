"""The routes that take the bot's token."""

from tests.support.loopback import limits, payloads
from tests.support.loopback.limits import Window
from tests.support.loopback.refusals import LONG_WAIT, Refusal
from tests.support.loopback.world import snowflake

BULK_DELETE_SECONDS = 14 * 24 * 3600
OLD_MESSAGE_SECONDS = 3600
OLD_EDITS = 3
"""In a channel, before 30046. Discord says that there is a cap, but not what it is."""


class Api:
    def __init__(self, world, gateway):
        self.commands = []
        self._world = world
        self._gateway = gateway
        self._old_edits = {}
        self._new_threads = {}

    def routes(self):
        return {
            "GET /users/@me": self._get_user,
            "GET /users/{user}": self._get_user,
            "POST /users/@me/channels": self._open_dm,
            "GET /oauth2/applications/@me": self._get_application,
            "GET /gateway/bot": self._get_gateway,
            "GET /applications/{application}/commands": self._get_commands,
            "PUT /applications/{application}/commands": self._put_commands,
            "GET /guilds/{guild}": self._get_guild,
            "GET /guilds/{guild}/members/{user}": self._get_member,
            "GET /channels/{channel}": self._get_channel,
            "POST /channels/{channel}/messages": self._post_message,
            "GET /channels/{channel}/messages/{message}": self._get_message,
            "PATCH /channels/{channel}/messages/{message}": self._edit_message,
            "DELETE /channels/{channel}/messages/{message}": self._delete_message,
            "POST /channels/{channel}/messages/bulk-delete": self._delete_messages,
            "POST /channels/{channel}/messages/{message}/threads": self._start_thread,
            "POST /channels/{channel}/threads": self._start_thread,
            "PUT /channels/{channel}/thread-members/{user}": self._add_to_thread,
            "* /{unknown:.*}": self._unknown,
        }

    async def _get_user(self, request):
        return payloads.user(request.ids.get("user", payloads.BOT_ID))

    async def _open_dm(self, request):
        return self._world.dm_channel(int(request.body["recipient_id"])).payload

    async def _get_application(self, request):
        return payloads.application()

    async def _get_gateway(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": self._gateway.shards, "session_start_limit": limit}

    async def _get_commands(self, request):
        return self.commands

    async def _put_commands(self, request):
        if payloads.MEDIA_CHANNEL in _channel_types(request.body):
            raise Refusal.coded(50035, "an option's channel_types may not hold 16")
        self.commands = [
            {"description": "", **command, "id": str(snowflake()), "application_id": str(payloads.BOT_ID)}
            for command in request.body
        ]
        return self.commands

    async def _get_guild(self, request):
        guild = self._world.guild(request.ids["guild"])
        return {key: value for key, value in guild.items() if key not in ("channels", "threads", "members")}

    async def _get_member(self, request):
        self._world.guild(request.ids["guild"])
        return payloads.member(request.ids["user"])

    async def _get_channel(self, request):
        channel = self._channel(request)
        last = self._world.last_messages.get(channel.id)
        return channel.payload | {"last_message_id": last and str(last)}

    async def _post_message(self, request):
        channel = self._channel(request)
        message = self._world.post(channel, request.body, request.uploads)
        if channel.thread_is("archived"):
            await self.change_thread(channel, archived=False)
        return payloads.message(message)

    async def change_thread(self, thread, **states):
        thread.payload["thread_metadata"] |= states
        await self._gateway.dispatch(thread.guild_id, "THREAD_UPDATE", thread.payload)

    async def _get_message(self, request):
        return payloads.message(self._message(request))

    async def _edit_message(self, request):
        message, now = self._message(request), self._world.clock()
        if now - message.created > OLD_MESSAGE_SECONDS:
            edits = self._old_edits.setdefault(message.channel.id, Window(OLD_EDITS, LONG_WAIT))
            if not edits.admits(now):
                raise Refusal.coded(30046)
        return payloads.message(self._world.edit(message, request.body, request.uploads))

    async def _delete_message(self, request):
        del self._world.messages[self._message(request).id]

    async def _delete_messages(self, request):
        """An id that names no message there is passed over."""
        channel, named = self._channel(request), list(map(int, request.body["messages"]))
        if not self._world.manages_messages or channel.guild_id is None:
            raise Refusal.coded(50013)
        if not 2 <= len(set(named)) == len(named) <= 100:
            raise Refusal.coded(50035, "it takes 2 to 100 different messages")
        if min(named) < snowflake(self._world.clock() - BULK_DELETE_SECONDS):
            raise Refusal.coded(50034)
        for message in filter(None, map(self._world.messages.get, named)):
            if message.channel == channel:
                del self._world.messages[message.id]

    async def _start_thread(self, request):
        parent = self._channel(request)
        thread_id = self._message(request).id if "message" in request.ids else snowflake()
        if parent.payload["type"] != payloads.TEXT_CHANNEL:
            raise Refusal.coded(50024)
        if thread_id in self._world.channels:
            raise Refusal.coded(160004)
        fresh, now = Window(limits.THREAD_LIMIT, limits.THREAD_SECONDS), self._world.clock()
        if not (opened := self._new_threads.setdefault(parent.guild_id, fresh)).admits(now):
            raise Refusal.rate_limited(opened.ends - now, "shared")
        thread = self._world.add_channel(payloads.thread(thread_id, parent, request.body))
        await self._gateway.dispatch(
            thread.guild_id, "THREAD_CREATE", thread.payload | {"newly_created": True}
        )
        return thread.payload

    async def _add_to_thread(self, request):
        self._channel(request)

    async def _unknown(self, request):
        raise Refusal(404, 0, f"The stand-in has no route for {request.line}")

    def _channel(self, request):
        return self._world.channel(request.ids["channel"])

    def _message(self, request):
        channel, message = self._channel(request), self._world.message(request.ids["message"])
        if message.ephemeral or message.channel != channel:
            raise Refusal.coded(10008)
        return message


def _channel_types(options):
    for option in options:
        yield from option.get("channel_types", ())
        yield from _channel_types(option.get("options", ()))
