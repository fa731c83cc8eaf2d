"""What a server's manager can do about its daily puzzle."""

from bot.core import Core
from bot.features.daily import feeds, job, rows
from bot.features.daily.model import Feed
from bot.features.feature import Feature
from bot.matches.game import days
from bot.people.actor import Actor, require_manager


class DailyService:
    feature = Feature(job.lanes, [days.PLAYED.calls(feeds.note_play)])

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
