"""What `/stats` and `/leaderboard` ask for."""

from bot.core import Core
from bot.features.records import stats
from bot.features.records.stats import Leaderboard, Stats
from bot.locales import _
from bot.people.actor import Actor


class RecordService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def stats(self, actor: Actor, user: int, ladder: str | None) -> Stats:
        return await self._core.scan(stats.gather, actor.venue.guild, user, actor.user, ladder)

    async def leaderboard(self, actor: Actor, ladder: str | None) -> Leaderboard:
        guild = actor.venue.require_server(
            _("A leaderboard shows only in a server, not in a DM. Try it in a channel there.")
        )
        return await self._core.scan(stats.leaderboard, guild, ladder)
