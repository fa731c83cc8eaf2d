"""What a server's manager can do about its daily puzzle."""

from bot.core import Core
from bot.features.account.servers import require_manager
from bot.features.daily import feeds, rows
from bot.features.daily.model import Feed
from bot.people.actor import Actor


class DailyService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def choose_channel(self, actor: Actor, channel: int | None) -> Feed | None:
        """With no channel it only reads."""
        guild = require_manager(actor)
        if channel is None:
            return await self._core.read(lambda tx: rows.feed(tx.db, guild))
        return await self._core.write(feeds.choose_channel, guild, channel, actor)

    async def stop(self, actor: Actor) -> None:
        await self._core.write(feeds.stop, require_manager(actor))
