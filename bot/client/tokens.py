"""Interactions' tokens, which let the bot post and edit for a quarter of an hour outside Discord's limits.

Anyone who has one can post as the bot, so they stay in memory and are never logged.
"""

import math
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from bot.clock import MINUTE, Clock

LIFE = 14.5 * MINUTE
"""Discord gives 15 minutes from when the interaction was made."""
_KEPT = 5000
"""A quarter of an hour's play in 100,000 servers, for one process of four."""
_REPEAT_SECONDS = 5 * MINUTE
"""About as long as Discord honours a nonce."""
GUEST_POSTS = 3
"""Where the bot is a guest, an interaction has five follow-ups. Its own answer may need two."""


@dataclass(eq=False, slots=True)
class Token:
    webhook: discord.Webhook
    channel: int
    expires: float
    original: int | None
    """The message that Discord knows as this token's `@original`, if that is public."""
    dead: bool = False
    """Discord has refused it, and must not be asked again."""
    posts_left: float = math.inf
    attach: bool = True
    """Whether its interaction was allowed files."""


class Tokens:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_match = TTLCache[int, Token](_KEPT, LIFE, clock)
        self._by_message = TTLCache[int, Token](_KEPT, LIFE, clock)
        self.posted = TTLCache[str, int](_KEPT, _REPEAT_SECONDS, clock)
        """A token's post takes no nonce, so this has the message that each nonce would have given."""
        self.unanswered = TTLCache[str, Token](_KEPT, _REPEAT_SECONDS, clock)
        """By nonce, the token of a post that may or may not have been made."""

    def keep(self, match_id: int, webhook: discord.Webhook, channel: int, original: int | None) -> Token:
        """For an interaction that has just been answered."""
        self._by_match[match_id] = token = Token(webhook, channel, self._clock() + LIFE, original)
        return token

    def note_message(self, token: Token, message: int) -> None:
        """The token can edit and delete this message."""
        self._by_message[message] = token

    def to_post(self, match_id: int, channel: int) -> Token | None:
        token = self._alive(self._by_match.get(match_id))
        return token if token and token.channel == channel and token.posts_left > 0 else None

    def may_attach(self, match_id: int) -> bool:
        token = self._by_match.get(match_id)
        return token is None or token.attach

    def to_change(self, message: int) -> Token | None:
        return self._alive(self._by_message.get(message))

    def forget_message(self, message: int) -> None:
        self._by_message.pop(message, None)

    def _alive(self, token: Token | None) -> Token | None:
        return token if token and not token.dead and self._clock() < token.expires else None
