"""Sends interactions to the bot, and serves the routes that take an interaction's token."""

import asyncio
import time
from dataclasses import dataclass
from enum import IntEnum

from tests.support.loopback import payloads
from tests.support.loopback.api import message_routes
from tests.support.loopback.transport import Fault
from tests.support.loopback.world import Channel, Message, Refusal, User, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
_SUBCOMMAND, _SUBCOMMAND_GROUP = 1, 2
_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, float: 10}


class Kind(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    AUTOCOMPLETE = 8
    MODAL = 9


class NoResponse(Exception):
    """The user saw "The application did not respond"."""


@dataclass(frozen=True, slots=True)
class Response:
    kind: Kind
    seconds: float
    message: Message | None
    """The message that it made or updated."""
    data: dict
    """What the bot sent, such as a modal or `choices`."""


@dataclass(slots=True)
class _Interaction:
    channel: Channel
    original: int | None
    sent: float
    waiting: asyncio.Future | None
    answered: bool = False
    expired: bool = False


def command_data(name, options, focused=None):
    """Each option's type follows from its value's."""
    root, *path = name.split()
    nested = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value, "focused": key == focused}
        | ({"value": str(value)} if isinstance(value, User) else {})
        for key, value in options.items()
    ]
    for word, kind in zip(reversed(path), (_SUBCOMMAND, _SUBCOMMAND_GROUP), strict=False):
        nested = [{"name": word, "type": kind, "options": nested}]
    users = [value for value in options.values() if isinstance(value, User)]
    resolved = {
        "users": {str(user): payloads.user(user) for user in users},
        "members": {str(user): payloads.member(user) for user in users},
    }
    return {"id": "1", "type": 1, "name": root, "options": nested, "resolved": resolved}


class Interactions:
    def __init__(self, world, gateway, deadline):
        self._world = world
        self._gateway = gateway
        self._deadline = deadline
        self._by_token = {}

    def routes(self):
        return {
            "POST /interactions/{interaction}/{token}/callback": self._callback,
            "POST /webhooks/{application}/{token}": self._follow_up,
            **message_routes(
                "/webhooks/{application}/{token}/messages/{message}", self._world, self._message
            ),
        }

    async def send(self, kind, user, channel, data, message=None):
        interaction_id = snowflake()
        # A token begins with its channel, so that a fault can be aimed at one channel's interactions.
        token = f"{channel.id}-{interaction_id}"
        payload = {
            "id": str(interaction_id),
            "token": token,
            "type": kind,
            "version": 1,
            "context": 0,
            "data": data,
            "application_id": str(payloads.BOT_ID),
            "app_permissions": str(payloads.BOT_PERMISSIONS),
            "attachment_size_limit": 10 << 20,
            "guild_id": str(channel.guild_id),
            "channel_id": str(channel.id),
            "channel": channel.payload,
            "member": payloads.member(user),
        }
        if message:
            payload["message"] = payloads.message(message)
        waiting = asyncio.get_running_loop().create_future()
        interaction = _Interaction(channel, message and message.id, time.perf_counter(), waiting)
        self._by_token[token] = interaction
        try:
            async with asyncio.timeout(self._deadline):
                await self._gateway.dispatch(channel.guild_id, "INTERACTION_CREATE", payload)
                return await waiting
        except TimeoutError:
            raise NoResponse(f"no response within {self._deadline} s") from None
        finally:
            interaction.waiting = None

    def _find(self, request):
        interaction = self._by_token.get(request.ids["token"])
        if interaction and request.fault is Fault.EXPIRED:
            interaction.expired = True
            if interaction.waiting and not interaction.waiting.done():
                interaction.waiting.set_exception(NoResponse("the interaction expired"))
        return interaction if interaction and not interaction.expired else None

    async def _callback(self, request):
        interaction = self._find(request)
        if interaction and interaction.answered:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or not interaction.waiting or interaction.waiting.done():
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data = Kind(request.body["type"]), request.body.get("data") or {}
        message = self._respond(interaction, kind, data, request.uploads)
        interaction.answered = True
        interaction.waiting.set_result(Response(kind, time.perf_counter() - interaction.sent, message, data))
        answer = {"interaction": {"id": str(request.ids["interaction"])}, "resource": {"type": kind}}
        if message:
            interaction.original = message.id
            answer["interaction"] |= {
                "response_message_id": str(message.id),
                "response_message_loading": kind is Kind.DEFERRED_MESSAGE,
                "response_message_ephemeral": message.ephemeral,
            }
            answer["resource"]["message"] = payloads.message(message)
        return answer

    def _respond(self, interaction, kind, data, uploads):
        match kind:
            case Kind.MESSAGE:
                return self._world.post(interaction.channel, data, uploads)
            case Kind.DEFERRED_MESSAGE:
                flags = data.get("flags", 0) | payloads.LOADING
                return self._world.post(interaction.channel, {"flags": flags}, [])
            case Kind.UPDATE:
                return self._world.edit(self._world.message(interaction.original), data, uploads)
        return None

    def _answered(self, request):
        interaction = self._find(request)
        if not interaction or not interaction.answered:
            raise Refusal(404, 10015, "Unknown Webhook")
        return interaction

    def _message(self, request):
        interaction, named = self._answered(request), request.ids["message"]
        return self._world.message(interaction.original if named == "@original" else named)

    async def _follow_up(self, request):
        interaction = self._answered(request)
        original = self._world.messages.get(interaction.original)
        # As on Discord, the first follow-up fills a "thinking" placeholder, private or not.
        if original and original.flags & payloads.LOADING:
            return payloads.message(self._world.edit(original, request.body, request.uploads))
        return payloads.message(self._world.post(interaction.channel, request.body, request.uploads))
