"""Posts, edits and deletes on the bot's own account: by an interaction's token while one lives."""

import hashlib
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar, cast

import discord

from bot.client import Factorline
from bot.client.tokens import Token
from bot.errors import Postponed, TryLater
from cogs.ui.outgoing import Code, Payload, Refused, compose, sorting_failures
from cogs.ui.screen import Screen

log = logging.getLogger(__name__)

Draw = Callable[[], Awaitable[Payload]]
"""Makes a message afresh for each attempt, since sending uses its files up."""

_DEAD_TOKEN = (Code.UNKNOWN_WEBHOOK, Code.BAD_TOKEN, Code.UNKNOWN_INTERACTION, 0)
_TOKEN_WAIT_SECONDS = 5
"""A token that is limited for longer gives way to the bot's own."""

T = TypeVar("T")
_Call = Callable[[], Awaitable[discord.abc.Snowflake]]


class Sender:
    """Every call raises `Refused`, `TryLater` or `Postponed` if it fails.

    As a `guest`, the bot is not in the channel. Its own token would be refused there, so it is never tried.
    """

    def __init__(self, bot: Factorline) -> None:
        self._bot, self._tokens = bot, bot.tokens

    async def request(
        self, route: Hashable, call: Callable[[], Awaitable[T]], read: Callable[[Any], T] | None = None
    ) -> T:
        """With the bot's own token, so it counts towards the global limit. See `Requests.make`."""
        with sorting_failures():
            return await self._bot.requests.make(route, call, read)

    async def request_id(self, route: Hashable, call: _Call) -> int:
        return (await self.request(route, call, _made)).id

    async def look_up_channel(self, channel: int) -> Mapping[str, Any]:
        """As JSON, since the public call needs the channel's server in this process's cache."""
        return await self.request(
            ("channel", channel), partial(self._bot.http.get_channel, channel), lambda it: it
        )

    async def is_member(self, guild: int, user: int) -> bool | None:
        """None if Discord refuses to say."""
        try:
            await self.request(
                ("member", guild, user), partial(self._bot.http.get_member, guild, user), _nothing
            )
        except Refused as refusal:
            return False if refusal.code in (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER) else None
        return True

    async def _by_token(self, token: Token, call: Callable[[], Awaitable[T]], read: Callable[[Any], T]) -> T:
        return await self._bot.requests.make(token, call, read, own_token=False)

    async def post(
        self, channel: int, draw: Draw, identity: object, matches: Iterable[int] = (), *, guest: bool = False
    ) -> int:
        """Any of these matches' tokens will do. `identity` is the same for each try at one message."""
        nonce = _nonce(identity)
        if earlier := self._tokens.posted.get(nonce) or await self._find_unanswered(nonce):
            return earlier
        for token in filter(None, (self._tokens.to_post(match, channel) for match in matches)):
            with _unless_spent(token, last_resort=guest):
                return await self._follow_up(token, nonce, await draw(), guest)
        if guest:
            raise Refused(Code.MISSING_ACCESS)
        send = self._bot.get_partial_messageable(channel).send
        return await self.request_id(("post", channel), partial(send, nonce=nonce, **await draw()))

    async def _follow_up(self, token: Token, nonce: str, payload: Payload, guest: bool) -> int:
        send: _Call = partial(token.webhook.send, wait=True, **payload)
        try:
            with sorting_failures():
                return self._note_post(token, nonce, (await self._by_token(token, send, _made)).id)
        except TryLater:
            if not guest:
                self._tokens.unanswered[nonce] = token
            if found := await self._find_unanswered(nonce):
                return found
            raise

    async def _find_unanswered(self, nonce: str) -> int | None:
        """A follow-up whose answer was lost, if it is still its channel's last message."""
        if token := self._tokens.unanswered.get(nonce):
            with suppress(Refused, TryLater, Postponed), sorting_failures():
                last = int((await self.look_up_channel(token.channel)).get("last_message_id") or 0)
                if last > (token.original or 0) and self._tokens.to_change(last) is None:
                    # A token can fetch only its own messages.
                    fetch: _Call = partial(token.webhook.fetch_message, last)
                    return self._note_post(token, nonce, (await self._by_token(token, fetch, _made)).id)
        return None

    def _note_post(self, token: Token, nonce: str, message: int) -> int:
        token.posts_left -= 1
        self._tokens.note_message(token, message)
        self._tokens.posted[nonce] = message
        return message

    async def edit(self, channel: int, message: int, draw: Draw, *, guest: bool = False) -> None:
        if token := self._tokens.to_change(message):
            with _unless_spent(token, last_resort=guest):
                edit = partial(token.webhook.edit_message, _known_as(token, message), **await draw())
                await self._by_token(token, edit, _nothing)
                return
        if guest:
            raise Refused(Code.MISSING_ACCESS)
        shown = self._bot.get_partial_messageable(channel).get_partial_message(message)
        await self.request(("edit", channel), partial(shown.edit, **await draw()), _nothing)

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
                if refusal.obstacle.closes_the_channel:
                    raise
                log.warning("The message of %s could not be edited, and is posted again: %s", what, refusal)
        return await self.post(channel, draw, (what, message))

    async def delete(self, channel: int | None, message: int) -> None:
        if token := self._tokens.to_change(message):
            with _unless_spent(token, last_resort=channel is None):
                await self._by_token(
                    token, partial(token.webhook.delete_message, _known_as(token, message)), _nothing
                )
                self._tokens.forget_message(message)
                return
        if channel is not None:
            shown = self._bot.get_partial_messageable(channel).get_partial_message(message)
            await self.request(("delete", channel), shown.delete, _nothing)


def _made(answer: Any) -> discord.abc.Snowflake:
    return discord.Object(answer["id"])


def _nothing(answer: Any) -> Any:
    return None


@contextmanager
def _unless_spent(token: Token, *, last_resort: bool) -> Iterator[None]:
    """If it is the token that Discord refuses or holds up, the caller goes on, to the bot's own."""
    try:
        with sorting_failures():
            yield
    except Postponed as pause:
        if last_resort or pause.seconds <= _TOKEN_WAIT_SECONDS:
            raise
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
