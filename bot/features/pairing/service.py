"""Asking to be paired, seeing how that stands, and stopping."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core import Core
from bot.errors import Postponed, TryLater
from bot.features.feature import CHANNEL_LOST, ERASING, SETTINGS_CHANGED, Feature
from bot.features.pairing import job, requests, rows
from bot.features.pairing.job import Usher
from bot.features.pairing.model import Pool
from bot.features.pairing.requests import Standing
from bot.matches.boards.failures import Undeliverable
from bot.matches.changes import MATCH_ENDED
from bot.matches.model import Match
from bot.people import news, preferences
from bot.people.actor import Venue
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Outlook:
    """For one person in one server."""

    mine: list[Standing]
    looking: dict[Pool, int]
    """How many others want a game."""
    usual_clock: str
    takes_news: bool


def _outlook(tx: Transaction, user: int, guild: int) -> Outlook:
    return Outlook(
        [requests.standing(tx, each) for each in rows.of_user(tx.db, user, guild)],
        rows.looking(tx.db, guild, user),
        preferences.server(tx.db, guild).clock,
        preferences.player(tx.db, user).takes_news,
    )


def _note_shown(tx: Transaction, user: int, found: list[Match]) -> None:
    for match in found:
        news.seen(tx, user, match.id)


class PairingService:
    feature = Feature(
        job.lanes,
        [
            MATCH_ENDED.calls(requests.match_ended),
            SETTINGS_CHANGED.calls(requests.settings_changed),
            CHANNEL_LOST.calls(requests.lose_channel),
            ERASING.calls(requests.erase),
        ],
    )

    def __init__(self, core: Core) -> None:
        self._core = core

    async def ask(self, user: int, venue: Venue, pool: Pool, games: int, usher: Usher) -> list[Match]:
        """Gives the games that could start at once. If Discord fails, the job finds them later."""
        request = await self._core.write(requests.ask, user, venue, pool, games)
        with suppress(Undeliverable, TryLater, Postponed):
            return await job.find_games(self._core, usher, request)
        return []

    async def note_shown(self, user: int, found: list[Match]) -> None:
        if found:
            await self._core.write(_note_shown, user, found)

    async def stop(self, user: int, guild: int, pool: Pool) -> None:
        await self._core.write(requests.stop, user, guild, pool)

    async def outlook(self, user: int, guild: int) -> Outlook:
        return await self._core.scan(_outlook, user, guild)

    async def drop_in(self, user: int, guild: int) -> tuple[bool, int]:
        """Whether they have asked, and how many others are looking. It shows that they are still around."""
        mine, others = await self._core.scan(
            lambda tx: (rows.of_user(tx.db, user, guild), rows.count_looking(tx.db, guild, user))
        )
        if any(requests.needs_renewing(each, self._core.clock()) for each in mine):
            await self._core.write(requests.renew, user, guild)
        return bool(mine), others
