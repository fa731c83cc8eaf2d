"""Deletes spent messages: a channel's by one request, where the bot may manage messages.

The bot does not ask for that permission, since only a host near Discord's global limit gains by it.
"""

import asyncio
from functools import partial

import discord
from cachetools import TTLCache

from bot.client import Factorline
from bot.clock import DAY
from cogs.ui.outgoing import Refused
from cogs.ui.place import cached_permissions
from cogs.ui.sending import Sender

GATHER_SECONDS = 1.0
"""A typed move spends its notice at once, but its old board only when the new one has been uploaded."""
_OLDEST = 13 * DAY
"""Discord refuses the whole request if one message is a fortnight old."""
_REFUSALS_KEPT = 1000


class Sweeper:
    def __init__(self, bot: Factorline) -> None:
        self._bot, self._sender = bot, Sender(bot)
        self._piles: dict[int, tuple[list[int], asyncio.Task[bool]]] = {}
        self._refused = TTLCache[int, bool](_REFUSALS_KEPT, DAY, bot.app.clock)
        """A server may ask more of a moderator than the permission, and refusals count against the bot."""

    def works_in_bulk(self, channel: int) -> bool:
        known = self._bot.get_channel(channel)
        allowed = cached_permissions(
            self._bot, known.parent_id if isinstance(known, discord.Thread) else channel
        )
        return allowed is not None and allowed.manage_messages and channel not in self._refused

    async def delete(self, channel: int | None, message: int) -> None:
        if not (channel and self._suits_a_pile(channel, message) and await self._on_pile(channel, message)):
            await self._sender.delete(channel, message)

    def _suits_a_pile(self, channel: int, message: int) -> bool:
        age = self._bot.app.clock() - discord.utils.snowflake_time(message).timestamp()
        is_free = self._bot.tokens.to_change(message) is not None
        return not is_free and age < _OLDEST and self.works_in_bulk(channel)

    async def _on_pile(self, channel: int, message: int) -> bool:
        """Whether it went with others. The lane is too narrow for a pile to reach Discord's limit of 100."""
        if channel not in self._piles:
            self._piles[channel] = [], asyncio.create_task(self._sweep(channel))
        pile, sweep = self._piles[channel]
        pile.append(message)
        return await sweep

    async def _sweep(self, channel: int) -> bool:
        try:
            await asyncio.sleep(GATHER_SECONDS)
        finally:
            pile, _sweep = self._piles.pop(channel)
        if len(pile) < 2:
            return False
        try:
            delete = partial(self._bot.http.delete_messages, channel, [*pile])
            await self._sender.request(("bulk delete", channel), delete, lambda _answer: None)
        except Refused:
            self._refused[channel] = True
            return False
        return True
