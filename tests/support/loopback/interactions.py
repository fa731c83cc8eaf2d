"""Sends interactions to the bot, and serves the routes that take an interaction's token."""

import asyncio
import time
from dataclasses import dataclass, field, replace
from enum import IntEnum

from tests.support.loopback import payloads
from tests.support.loopback.refusals import Refusal
from tests.support.loopback.transport import Fault
from tests.support.loopback.world import Channel, Message, User, snowflake

TOKEN_SECONDS = 15 * 60
USER_INSTALL_FOLLOW_UPS = 5

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
_IN_GUILD, _IN_BOT_DM, _BETWEEN_USERS = 0, 1, 2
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
    """The bot's own share of the wait, without the stand-in's delay."""
    message: Message | None
    """The message that it made or updated."""
    data: dict
    """What the bot sent, such as a modal or `choices`."""
    sequel: asyncio.Future | None = field(default=None, repr=False)
    """After a deferral, the first message that the token goes on to edit or post."""

    async def completed(self, seconds=60):
        """The same, but after a deferral with the message that the user was waiting for."""
        if self.sequel is None:
            return self
        return replace(self, message=await asyncio.wait_for(asyncio.shield(self.sequel), seconds))


@dataclass(slots=True)
class _Interaction:
    channel: Channel
    original: int | None
    sent: float
    dies: float
    waiting: asyncio.Future | None
    sequel: asyncio.Future | None = None
    follow_ups: tuple = ()
    answered: bool = False
    expired: bool = False
    hushed: bool = False

    def as_posted(self, body):
        """A post by a token takes no nonce."""
        body = body | {"nonce": None}
        return body | {"flags": (body.get("flags") or 0) | payloads.EPHEMERAL} if self.hushed else body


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


def _whereabouts(user, channel):
    """The part of an interaction that says who sent it, from where, and who has the app there."""
    owners = {"1": str(user)} if channel.user_install else {"0": str(channel.guild_id or 0)}
    place = {
        "channel_id": str(channel.id),
        "channel": channel.payload,
        "authorizing_integration_owners": owners,
        "locale": "en-US",
    }
    if channel.guild_id is None and channel.user_install:
        permissions = str(payloads.PERMISSIONS_BETWEEN_USERS)
        return place | {
            "context": _BETWEEN_USERS,
            "user": payloads.user(user),
            "app_permissions": permissions,
        }
    if channel.guild_id is None:
        return place | {"context": _IN_BOT_DM, "user": payloads.user(user)}
    guild = {"guild_id": str(channel.guild_id), "guild_locale": "en-US"}
    member = payloads.member(user)
    if user in channel.hushed:
        member["permissions"] = str(payloads.MEMBER_PERMISSIONS & ~payloads.USE_EXTERNAL_APPS)
    return place | guild | {"context": _IN_GUILD, "member": member}


class Interactions:
    def __init__(self, world, gateway, deadline, delay):
        self._delay = delay
        self._world = world
        self._gateway = gateway
        self._deadline = deadline
        self._by_token = {}

    def routes(self):
        return {
            "POST /interactions/{interaction}/{token}/callback": self._callback,
            "POST /webhooks/{application}/{token}": self._follow_up,
            "GET /webhooks/{application}/{token}/messages/{message}": self._get_message,
            "PATCH /webhooks/{application}/{token}/messages/{message}": self._edit_message,
            "DELETE /webhooks/{application}/{token}/messages/{message}": self._delete_message,
        }

    async def send(self, kind, user, channel, data, message=None):
        if channel.thread_is("locked"):
            raise NoResponse("nobody can tap or type in a locked thread")
        now = self._world.clock()
        interaction_id = snowflake(now)
        # A token begins with its channel, so that a fault can be aimed at one channel's interactions.
        token = f"{channel.id}-{interaction_id}"
        payload = {
            "id": str(interaction_id),
            "token": token,
            "type": kind,
            "version": 1,
            "data": data,
            "application_id": str(payloads.BOT_ID),
            "app_permissions": str(payloads.BOT_PERMISSIONS),
            "attachment_size_limit": 10 << 20,
            **_whereabouts(user, channel),
        }
        if channel.guild_id is None:
            data.get("resolved", {}).pop("members", None)
        if message:
            payload["message"] = payloads.message(message)
        waiting = asyncio.get_running_loop().create_future()
        original = message and message.id
        interaction = _Interaction(channel, original, time.perf_counter(), now + TOKEN_SECONDS, waiting)
        interaction.hushed = user in channel.hushed
        self._by_token[token] = interaction
        try:
            async with asyncio.timeout(self._deadline):
                if self._delay:
                    await asyncio.sleep(self._delay / 2)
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
            raise Refusal.coded(40060)
        if not interaction or not interaction.waiting or interaction.waiting.done():
            raise Refusal.coded(10062)
        kind, data = Kind(request.body["type"]), request.body.get("data") or {}
        message = self._respond(interaction, kind, data, request.uploads)
        interaction.answered = True
        if kind in (Kind.DEFERRED_MESSAGE, Kind.DEFERRED_UPDATE):
            interaction.sequel = asyncio.get_running_loop().create_future()
        seconds = time.perf_counter() - interaction.sent - self._delay
        interaction.waiting.set_result(Response(kind, seconds, message, data, interaction.sequel))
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
                return self._post(interaction, data, uploads)
            case Kind.DEFERRED_MESSAGE:
                flags = data.get("flags", 0) | payloads.LOADING
                return self._world.post(interaction.channel, {"flags": flags}, [])
            case Kind.UPDATE:
                return self._world.edit(self._world.message(interaction.original), data, uploads)
        return None

    def _post(self, interaction, body, uploads):
        return self._world.post(
            interaction.channel, interaction.as_posted(body), uploads, interaction.original
        )

    def _answered(self, request):
        interaction = self._find(request)
        if not interaction or not interaction.answered:
            raise Refusal.coded(10015)
        if self._world.clock() >= interaction.dies:
            raise Refusal.coded(50027)
        return interaction

    def _message(self, request):
        """A token reaches only its original response and its own follow-ups."""
        interaction, named = self._answered(request), request.ids["message"]
        if named not in ("@original", interaction.original, *interaction.follow_ups):
            raise Refusal.coded(10008)
        return self._world.message(interaction.original if named == "@original" else named)

    async def _get_message(self, request):
        return payloads.message(self._message(request))

    async def _edit_message(self, request):
        message = self._world.edit(self._message(request), request.body, request.uploads)
        return _shown(self._answered(request), message)

    async def _delete_message(self, request):
        del self._world.messages[self._message(request).id]

    async def _follow_up(self, request):
        """Always gives the message: for an interaction's webhook, Discord takes `wait` to be true."""
        interaction = self._answered(request)
        original = self._world.messages.get(interaction.original)
        # As on Discord, the first follow-up fills a "thinking" placeholder, private or not.
        if original and original.flags & payloads.LOADING:
            return _shown(interaction, self._world.edit(original, request.body, request.uploads))
        if interaction.channel.user_install and len(interaction.follow_ups) >= USER_INSTALL_FOLLOW_UPS:
            raise Refusal.coded(40094)
        message = self._post(interaction, request.body, request.uploads)
        interaction.follow_ups += (message.id,)
        return _shown(interaction, message)


def _shown(interaction, message):
    if interaction.sequel and not interaction.sequel.done():
        interaction.sequel.set_result(message)
    return payloads.message(message)
