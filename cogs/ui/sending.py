"""Posts, edits and deletes on the bot's own account: by an interaction's token while one lives."""

import asyncio
import hashlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import cast
from weakref import WeakValueDictionary

import discord

from bot.client import Factorline
from bot.client.tokens import Token
from bot.clock import HOUR
from bot.errors import Postponed
from bot.matches.boards.failures import Obstacle
from cogs.ui.outgoing import Code, Payload, Refused, compose, sorting_failures
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)

Draw = Callable[[], Awaitable[Payload]]
"""Makes a message afresh for each attempt, since sending uses its files up."""

_QUEUE_SECONDS = 0.5
"""A request that takes longer is probably asleep, waiting for its channel's limit to lift."""
_EDIT_SECONDS = 6.0
"""Longer than a channel's own limit makes an edit wait."""
_OLD_EDIT_SECONDS = 1.5
"""Discord rations edits of messages over an hour old, with a 429 that discord.py would sleep on for long."""
_DEAD_TOKEN = (Code.UNKNOWN_WEBHOOK, Code.BAD_TOKEN, Code.UNKNOWN_INTERACTION, 0)


@dataclass(eq=False)
class _Gate:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    entered: float = 0.0


class Sender:
    """Every call raises `Refused`, `TryLater` or `Postponed` if it fails.

    As a `guest`, the bot is not in the channel. Its own token would be refused there, so it is never tried.
    """

    def __init__(self, bot: Factorline) -> None:
        self._bot, self._tokens = bot, bot.tokens
        self._gates = WeakValueDictionary[tuple[str, int], _Gate]()

    async def post(
        self, channel: int, draw: Draw, identity: object, matches: Iterable[int] = (), *, guest: bool = False
    ) -> int:
        """Any of these matches' tokens will do. `identity` is the same for each try at one message."""
        for token in filter(None, (self._tokens.to_post(match, channel) for match in matches)):
            with _unless_spent(token):
                token.posts_left -= 1
                message = await token.webhook.send(wait=True, **await draw())
                self._tokens.note_message(token, message.id)
                return int(message.id)
        if guest:
            raise Refused(Code.MISSING_ACCESS)
        async with self._in_turn("post", channel):
            sent = await self._bot.get_partial_messageable(channel).send(
                nonce=_nonce(identity), **await draw()
            )
        return sent.id

    async def edit(self, channel: int, message: int, draw: Draw, *, guest: bool = False) -> None:
        if token := self._tokens.to_change(message):
            with _unless_spent(token):
                async with self._without_long_wait(message):
                    await token.webhook.edit_message(_known_as(token, message), **await draw())
                return
        if guest:
            raise Refused(Code.MISSING_ACCESS)
        async with self._in_turn("edit", channel), self._without_long_wait(message):
            await self._bot.get_partial_messageable(channel).get_partial_message(message).edit(**await draw())

    async def keep_showing(
        self, screen: Screen, guild: int, channel: int, message: int | None, what: str
    ) -> int:
        """Edits a message that stands for something, or posts it again if that is refused. Gives its id."""
        draw = partial(compose, self._bot, guild, screen)
        if message:
            try:
                await self.edit(channel, message, partial(draw, editing=True))
                return message
            except Refused as refusal:
                if refusal.obstacle is not Obstacle.OTHER:
                    raise
                log.warning("The message of %s could not be edited, and is posted again: %s", what, refusal)
        return await self.post(channel, draw, (what, message))

    async def delete(self, channel: int | None, message: int) -> None:
        if token := self._tokens.to_change(message):
            self._tokens.forget_message(message)
            with _unless_spent(token):
                await token.webhook.delete_message(_known_as(token, message))
                return
        if channel is None:
            return
        async with self._in_turn("delete", channel):
            await self._bot.get_partial_messageable(channel).get_partial_message(message).delete()

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        """Wraps one request that the bot's own token makes, which counts towards the global limit."""
        await self._bot.app.pacer.wait()
        with sorting_failures():
            yield

    @asynccontextmanager
    async def _in_turn(self, kind: str, channel: int) -> AsyncIterator[None]:
        """One request of a kind at a time in a channel, so that a slow one holds up one job and no more."""
        gate = self._gates.setdefault((kind, channel), _Gate())
        try:
            waited = time.monotonic() - gate.entered if gate.lock.locked() else 0
            async with asyncio.timeout(max(0, _QUEUE_SECONDS - waited) + 0.001):
                await gate.lock.acquire()
        except TimeoutError:
            raise Postponed(self._bot.app.rng.uniform(0.5, 3)) from None
        gate.entered = time.monotonic()
        try:
            async with self.request():
                yield
        finally:
            gate.lock.release()

    @asynccontextmanager
    async def _without_long_wait(self, message: int) -> AsyncIterator[None]:
        is_old = self._bot.app.clock() - discord.utils.snowflake_time(message).timestamp() >= HOUR
        patience = asyncio.timeout(_OLD_EDIT_SECONDS if is_old else _EDIT_SECONDS)
        try:
            async with patience:
                yield
        except TimeoutError:
            if patience.expired():
                raise Refused(Code.TOO_OLD_TO_EDIT) from None
            raise


@contextmanager
def _unless_spent(token: Token) -> Iterator[None]:
    """If it is the token that Discord refuses, the caller goes on, to the bot's own."""
    try:
        with sorting_failures():
            yield
    except Refused as refusal:
        if refusal.code == Code.TOO_MANY_FOLLOW_UPS:
            token.posts_left = 0
        elif refusal.code in _DEAD_TOKEN:
            token.dead = True
        else:
            raise


class _Original:
    """Stands for a message's id in a path. discord.py would escape the `@` of a plain string.

    Its own call for this needs the whole interaction, which is too large to keep for a quarter of an hour.
    """

    def __str__(self) -> str:
        return "@original"


def _known_as(token: Token, message: int) -> int:
    return cast(int, _Original()) if message == token.original else message


def _nonce(identity: object) -> str:
    """Lets Discord drop a repeat that is sent after a crash."""
    return hashlib.blake2b(repr(identity).encode(), digest_size=12).hexdigest()
