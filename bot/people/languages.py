"""Which language each person reads."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from cachetools import TTLCache
from msgspec.structs import replace

from bot.clock import MINUTE
from bot.core import Core
from bot.errors import Unavailable
from bot.locales import Language
from bot.locales.languages import code_for, language
from bot.people import names, preferences
from bot.people.actor import Venue
from bot.people.preferences import Player
from bot.store.transaction import Transaction

_KEPT = 4000
_TRUSTED = 10 * MINUTE
"""They may change the setting through another process."""
_PATIENCE_SECONDS = 0.5
"""A command that needs no database must not wait long for one that is stuck."""


@dataclass(frozen=True, slots=True)
class _Stored:
    chosen: str | None
    last_known: str


class Languages:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._known = TTLCache[int, _Stored](_KEPT, _TRUSTED, core.clock)
        self._loading: dict[int, asyncio.Task[None]] = {}

    async def of_reader(self, user: int, locale: str) -> Language:
        """`locale` is the one that their Discord is set to."""
        if user not in self._known:
            if user not in self._loading:
                self._loading[user] = asyncio.create_task(self._load(user))
            await asyncio.wait([self._loading[user]], timeout=_PATIENCE_SECONDS)
        stored = self._known.get(user)
        return language(stored.chosen if stored and stored.chosen else locale)

    async def last_known(self, user: int) -> Language:
        """For a message that answers no interaction."""
        player = await self._player(user)
        return language(player.language or player.locale)

    async def in_public(self, venue: Venue) -> Language:
        return language(await self._core.read(public_code, venue))

    async def keep(self, user: int, locale: str) -> None:
        """Notes their Discord's language, for the messages that the bot sends on its own."""
        stored, code = self._known.get(user), code_for(locale)
        if stored and stored.last_known != code:
            with suppress(Unavailable):
                if await self._core.write(_save, user, code):
                    self._known[user] = _Stored(stored.chosen, code)

    def note(self, user: int, player: Player) -> None:
        self._known[user] = _Stored(player.language, player.locale)

    async def _player(self, user: int) -> Player:
        return await self._core.read(lambda tx: preferences.player(tx.db, user))

    async def _load(self, user: int) -> None:
        try:
            with suppress(Unavailable):
                self.note(user, await self._player(user))
        finally:
            del self._loading[user]


def public_code(tx: Transaction, venue: Venue) -> str:
    return preferences.server(tx.db, venue.guild).language or venue.language


def _save(tx: Transaction, user: int, code: str) -> bool:
    """Only for someone whom the bot may have to write to. Whoever only looks leaves no trace."""
    player = preferences.player(tx.db, user)
    if wanted := player != Player() or names.is_needed(tx.db, user):
        preferences.save_player(tx.db, user, replace(player, locale=code))
    return wanted
