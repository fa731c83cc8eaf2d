"""The gateway: one session for each shard, whichever process holds it."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from tests.support.loopback import payloads
from tests.support.loopback.world import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
_WRONG_TOKEN, _WRONG_SHARD = 4004, 4010
_EVENTS_KEPT_FOR_RESUME = 1000


class Session:
    def __init__(self, socket):
        self.id = str(snowflake())
        self.socket = socket
        self.sequence = 0
        self.resumes = 0
        self.backlog = deque(maxlen=_EVENTS_KEPT_FOR_RESUME)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.backlog.append(frame)
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)

    async def resume(self, socket, last_seen):
        self.socket = None
        while missed := self.sequence - last_seen:
            await socket.send_str(self.backlog[-missed])
            last_seen += 1
        self.socket = socket
        self.resumes += 1
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, world, shards, port):
        self.url = f"ws://127.0.0.1:{port}/gateway"
        self.shards = shards
        self.sessions = {}
        """The newest session of each shard."""
        self.drops_events = False
        """While it does, only interactions reach the bot."""
        self._world = world
        self._sockets = set()

    def shard_of(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shards

    async def dispatch(self, guild_id, event, data):
        """As on Discord, an event for a shard that nobody holds is lost."""
        if self.drops_events and event != "INTERACTION_CREATE":
            return
        if session := self.sessions.get(self.shard_of(guild_id)):
            await session.dispatch(event, data)

    async def reconnect(self, shard, resume):
        session = self.sessions[shard]
        socket, session.socket = session.socket, None
        await socket.send_json({"op": RECONNECT if resume else INVALID_SESSION, "d": False})

    async def close(self):
        for socket in list(self._sockets):
            await socket.close(code=WSCloseCode.GOING_AWAY)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            with suppress(ConnectionError):
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        packet = frame.json()
                        await self._receive(socket, packet["op"], packet["d"])
        finally:
            self._sockets.discard(socket)
            for session in self.sessions.values():
                if session.socket is socket:
                    session.socket = None
        return socket

    async def _receive(self, socket, op, data):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif op in (IDENTIFY, RESUME) and data["token"] != payloads.TOKEN:
            await socket.close(code=_WRONG_TOKEN)
        elif op == IDENTIFY:
            await self._identify(socket, *data.get("shard", (0, 1)))
        elif op == RESUME:
            await self._resume(socket, data["session_id"], data["seq"])

    async def _identify(self, socket, shard, shards):
        if shards != self.shards:
            await socket.close(code=_WRONG_SHARD)
            return
        guilds = [guild_id for guild_id in self._world.guilds if self.shard_of(guild_id) == shard]
        guilds = [guild_id for guild_id in guilds if guild_id not in self._world.left]
        session = Session(socket)
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "application": payloads.application(),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
        }
        await session.dispatch("READY", ready)
        for guild_id in guilds:
            await session.dispatch("GUILD_CREATE", self._world.guild(guild_id))
        self.sessions[shard] = session

    async def _resume(self, socket, session_id, last_seen):
        for session in self.sessions.values():
            if session.id == session_id and session.sequence - last_seen <= len(session.backlog):
                await session.resume(socket, last_seen)
                return
        await socket.send_json({"op": INVALID_SESSION, "d": False})
