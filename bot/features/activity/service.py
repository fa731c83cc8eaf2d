"""A server's open tables and games, whoever can see them. Private games belong to no server."""

from sqlalchemy import Connection, select

from bot.core import Core
from bot.matches.model import Match, Status
from bot.matches.rows import inbox, matches
from bot.store import tables

MOST_READ = 200
"""Of invitations and tables, and again of games."""


def _latest_in_play(db: Connection, guild: int) -> list[Match]:
    row = tables.matches.c
    playing = select(row.id).where(row.guild_id == guild, row.status == Status.ACTIVE.value)
    ids = list(db.scalars(playing.order_by(row.id.desc()).limit(MOST_READ)))
    return sorted(matches.load_many(db, ids).values(), key=lambda match: -match.updated)


def _going_on(db: Connection, guild: int) -> list[Match]:
    unstarted = inbox.latest_unstarted(db, guild, MOST_READ)
    return [*(each for each in unstarted if each.open_table or each.has_teams), *_latest_in_play(db, guild)]


class ActivityService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def going_on(self, guild: int) -> list[Match]:
        """What anyone may join, and then the games, the last played first."""
        return await self._core.scan(lambda tx: _going_on(tx.db, guild))
