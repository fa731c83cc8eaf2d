"""What the stand-in remembers: guilds, channels and the bot's messages."""

import itertools
import re
import time
from collections import deque
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from tests.support.loopback import payloads
from tests.support.loopback.refusals import Refusal

NONCE_SECONDS = 120
"""Discord says only "a few minutes"."""

_FIRST_USER, _FIRST_CHANNEL, _FIRST_GUILD = 100 * 10**15, 200 * 10**15, 300 * 10**15
_DISCORD_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()
_MENTION = re.compile(r"<@!?(\d+)>")
_PERSON = re.compile(r"<@!?(\d+)>|(?:player|Global|Nick)(\d+)")


def snowflake(now=None):
    """A new id. It holds the time, from which discord.py tells an interaction's or a message's age."""
    return (int((now or time.time()) * 1000) - _DISCORD_EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def nameless(text):
    """The same whether it mentions people or spells their names out."""
    return _PERSON.sub("someone", text)


class User(int):
    """A user's id. Every user is a member of every guild."""

    @classmethod
    def number(cls, number):
        return cls(_FIRST_USER + number)


@dataclass(frozen=True, slots=True)
class Channel:
    id: int
    guild_id: int | None
    payload: dict = field(repr=False, compare=False)
    reachable: bool = True
    """Whether the bot's own token works here. An interaction's always does."""
    user_install: bool = False
    """Only the person who uses the app here has it, and not the server."""
    hushed: set = field(default_factory=set, compare=False)
    """The users who lack Use External Apps here, so that whatever answers them is private."""

    def thread_is(self, state):
        """`locked` or `archived`. False for any other kind of channel."""
        return self.payload.get("thread_metadata", {}).get(state, False)


@dataclass(frozen=True, slots=True)
class Message:
    """A message as it was at one moment. An edit stores a new one under the same id."""

    id: int
    channel: Channel
    content: str = ""
    components: list = field(default_factory=list)
    embeds: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    """Dicts with `filename`, `size` and `description`."""
    flags: int = 0
    nonce: str | None = None
    edited: str | None = None
    """The time of the last edit, as Discord writes it."""
    pinged: tuple = ()
    """Whom its posting notified: those in both its text and its `allowed_mentions`."""
    notification: str = ""
    """What a locked phone showed when it was posted: its content, and nothing of its components."""
    reply_to: int | None = None
    """The message that heads it. A follow-up has its token's original, and an answer what was tapped."""

    @property
    def created(self):
        return ((self.id >> 22) + _DISCORD_EPOCH_MS) / 1000

    @property
    def people(self):
        """Everyone whom its text mentions or names, in order and with repeats."""
        return [User(id_) if id_ else User.number(int(number)) for id_, number in _PERSON.findall(self.text)]

    @property
    def ephemeral(self):
        return bool(self.flags & payloads.EPHEMERAL)

    @property
    def text(self):
        """The content and every text display."""
        displays = [part["content"] for part in _walk(self.components) if "content" in part]
        return "\n".join(filter(None, [self.content, *displays]))

    @property
    def controls(self):
        """The buttons and selects that can be used."""
        return [part for part in _walk(self.components) if "custom_id" in part and not part.get("disabled")]


def _walk(components):
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


class World:
    def __init__(self, guilds, channels_each, shards, clock, log_size=None):
        self.clock = clock
        # Ids are the same in every run, so that a database can outlive a stand-in.
        first = (_FIRST_GUILD >> 22) // shards * shards
        self.guilds = {(first + number) << 22: [] for number in range(guilds)}
        self.channels = {}
        self.messages = {}
        self.posted = deque(maxlen=log_size)
        self.last_messages = {}
        self.watchers = {}
        self.left = set()
        """The ids of the guilds that have removed the bot."""
        self.manages_threads = self.manages_messages = False
        self.without_uploads = set()
        """The ids of the guilds in which Discord refuses files."""
        self._dm_channels = {}
        self._nonces = {}
        places = itertools.product(range(channels_each), self.guilds)
        for channel_id, (_, guild_id) in enumerate(places, _FIRST_CHANNEL):
            self.add_channel(payloads.text_channel(channel_id, guild_id))

    def add_channel(self, payload, **traits):
        guild_id = int(payload["guild_id"]) if "guild_id" in payload else None
        channel = Channel(int(payload["id"]), guild_id, payload, **traits)
        self.channels[channel.id] = channel
        if guild_id and channel.reachable:
            self.guilds[guild_id].append(payload)
        return channel

    def dm_channel(self, user_id):
        if user_id not in self._dm_channels:
            self._dm_channels[user_id] = self.add_channel(payloads.dm_channel(snowflake(), user_id))
        return self._dm_channels[user_id]

    def channel(self, channel_id):
        """As the bot's own token finds it."""
        if channel_id not in self.channels:
            raise Refusal.coded(10003)
        channel = self.channels[channel_id]
        if not channel.reachable or channel.guild_id in self.left:
            raise Refusal.coded(50001)
        return channel

    def guild(self, guild_id):
        if guild_id not in self.guilds or guild_id in self.left:
            raise Refusal.coded(10004)
        return payloads.guild(guild_id, self.guilds[guild_id], self.manages_messages)

    def delete_channel(self, channel):
        """With its threads and messages."""
        for each in list(self.channels.values()):
            if each == channel or each.payload.get("parent_id") == str(channel.id):
                self.guilds[each.guild_id].remove(self.channels.pop(each.id).payload)
        for message in list(self.messages.values()):
            if message.channel.id not in self.channels:
                del self.messages[message.id]

    def message(self, message_id):
        if message_id not in self.messages:
            raise Refusal.coded(10008)
        return self.messages[message_id]

    def post(self, channel, body, uploads, reply_to=None):
        if channel.id not in self.channels:
            raise Refusal.coded(10003)
        nonce = str(body["nonce"]) if body.get("nonce") else None
        if nonce and len(nonce) > 25:
            raise Refusal.coded(50035, "a nonce has at most 25 characters")
        earlier, until = self._nonces.get(nonce, (None, 0))
        if body.get("enforce_nonce") and self.clock() < until:
            return self.message(earlier)
        private = (body.get("flags") or 0) & payloads.EPHEMERAL
        blank = Message(snowflake(self.clock()), channel, flags=private, nonce=nonce, reply_to=reply_to)
        message = self.edit(blank, body, uploads)
        self.posted.append(message)
        if not private:
            self.last_messages[channel.id] = message.id
        if nonce:
            self._nonces[nonce] = message.id, self.clock() + NONCE_SECONDS
        return message

    def edit(self, message, body, uploads):
        if uploads and message.channel.guild_id in self.without_uploads:
            raise Refusal.coded(400001)
        if message.channel.thread_is("locked") and not self.manages_threads:
            raise Refusal.coded(160005)
        if message.channel.thread_is("archived") and message.id in self.messages:
            raise Refusal.coded(50083)
        changes = {key: body[key] or [] for key in ("components", "embeds") if key in body}
        if "content" in body:
            changes["content"] = body["content"] or ""
        lasting = message.flags & (payloads.EPHEMERAL | payloads.COMPONENTS_V2)
        flags = lasting | (body.get("flags") or 0) & ~payloads.EPHEMERAL
        if message.id in self.messages:
            changes["edited"] = datetime.fromtimestamp(self.clock(), UTC).isoformat()
        edited = replace(message, flags=flags, attachments=_attachments(message, body, uploads), **changes)
        if flags & payloads.COMPONENTS_V2 and (edited.content or edited.embeds):
            raise Refusal.coded(50035, "Components V2 allows no content or embeds")
        if message.id not in self.messages:
            pinged = _pinged(edited, body.get("allowed_mentions"))
            edited = replace(edited, pinged=pinged, notification=edited.content)
        self.messages[edited.id] = edited
        for watcher in self.watchers.get(edited.channel.id, ()):
            watcher(edited)
        return edited


def _pinged(message, allowed):
    mentioned = dict.fromkeys(map(User, _MENTION.findall(message.text)))
    if allowed is None or "users" in allowed.get("parse", ()):
        return tuple(mentioned)
    return tuple(user for user in mentioned if user in map(int, allowed.get("users", ())))


def _attachments(message, body, uploads):
    listed = {str(entry["id"]): entry for entry in body.get("attachments") or ()}
    kept = [old for old in message.attachments if "attachments" not in body or old["id"] in listed]
    return kept + [
        payloads.attachment(snowflake(), filename, size, listed.get(str(index), {}).get("description"))
        for index, (filename, size) in enumerate(uploads)
    ]
