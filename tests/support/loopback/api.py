"""The routes that take the bot's token."""

from tests.support.loopback import payloads
from tests.support.loopback.world import Refusal, snowflake


def message_routes(path, world, find):
    """Reading, editing and deleting the message that `find(request)` gives. Webhooks have these too."""

    async def get(request):
        return payloads.message(find(request))

    async def edit(request):
        return payloads.message(world.edit(find(request), request.body, request.uploads))

    async def delete(request):
        del world.messages[find(request).id]

    return {f"GET {path}": get, f"PATCH {path}": edit, f"DELETE {path}": delete}


class Api:
    def __init__(self, world, gateway):
        self.commands = []
        self._world = world
        self._gateway = gateway
        self._dm_channels = {}

    def routes(self):
        return {
            "GET /users/@me": self._get_user,
            "GET /users/{user}": self._get_user,
            "POST /users/@me/channels": self._open_dm,
            "GET /oauth2/applications/@me": self._get_application,
            "GET /gateway/bot": self._get_gateway,
            "GET /applications/{application}/commands": self._get_commands,
            "PUT /applications/{application}/commands": self._put_commands,
            "GET /guilds/{guild}/members/{user}": self._get_member,
            "GET /channels/{channel}": self._get_channel,
            "POST /channels/{channel}/messages": self._post_message,
            **message_routes("/channels/{channel}/messages/{message}", self._world, self._message),
            "POST /channels/{channel}/messages/{message}/threads": self._start_thread,
            "POST /channels/{channel}/threads": self._start_thread,
            "PUT /channels/{channel}/thread-members/{user}": self._add_to_thread,
            "* /{unknown:.*}": self._unknown,
        }

    async def _get_user(self, request):
        return payloads.user(request.ids.get("user", payloads.BOT_ID))

    async def _open_dm(self, request):
        user_id = int(request.body["recipient_id"])
        if user_id not in self._dm_channels:
            self._dm_channels[user_id] = self._world.add_channel(payloads.dm_channel(snowflake(), user_id))
        return self._dm_channels[user_id].payload

    async def _get_application(self, request):
        return payloads.application()

    async def _get_gateway(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": self._gateway.shards, "session_start_limit": limit}

    async def _get_commands(self, request):
        return self.commands

    async def _put_commands(self, request):
        self.commands = [
            {**command, "id": str(snowflake()), "application_id": str(payloads.BOT_ID)}
            for command in request.body
        ]
        return self.commands

    async def _get_member(self, request):
        if request.ids["guild"] not in self._world.guilds:
            raise Refusal(404, 10004, "Unknown Guild")
        return payloads.member(request.ids["user"])

    async def _get_channel(self, request):
        return self._channel(request).payload

    async def _post_message(self, request):
        return payloads.message(self._world.post(self._channel(request), request.body, request.uploads))

    async def _start_thread(self, request):
        parent = self._channel(request)
        thread_id = self._message(request).id if "message" in request.ids else snowflake()
        if parent.payload["type"] != payloads.TEXT_CHANNEL:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        if thread_id in self._world.channels:
            raise Refusal(400, 160004, "A thread has already been created for this message")
        thread = self._world.add_channel(payloads.thread(thread_id, parent, request.body))
        await self._gateway.dispatch(thread.guild_id, "THREAD_CREATE", thread.payload)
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
            raise Refusal(404, 10008, "Unknown Message")
        return message
