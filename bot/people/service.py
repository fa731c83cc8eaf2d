"""What any cog may ask about a player or a channel."""

from datetime import date

from bot.core import Core
from bot.people import channels, preferences
from bot.people.actor import Venue
from bot.people.languages import Languages
from bot.people.preferences import Player


class PeopleService:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.languages = Languages(core)

    async def settings(self, user: int) -> Player:
        return await self._core.read(lambda tx: preferences.player(tx.db, user))

    async def today(self, user: int) -> date:
        return (await self.settings(user)).day_at(self._core.clock())

    async def allows_games(self, venue: Venue) -> bool:
        return channels.allows(
            await self._core.read(lambda tx: preferences.server(tx.db, venue.guild)), venue
        )
