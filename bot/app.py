"""The application as the cogs see it: its games, and a service for each subject."""

import asyncio
import logging
import math
from collections.abc import Collection
from random import Random
from typing import Any, Protocol, TypeVar

from bot.clock import Clock, system_clock
from bot.core import Core
from bot.features.account.service import AccountService
from bot.features.activity.service import ActivityService
from bot.features.classes.service import ClassService
from bot.features.daily.service import DailyService
from bot.features.feature import CourierT, Feature
from bot.features.pairing.service import PairingService
from bot.features.plans.service import PlanService
from bot.features.practice.service import PracticeService
from bot.features.records.service import RecordService
from bot.features.tournaments.service import TournamentService
from bot.games.clanlines import CLAN_LINES
from bot.games.lineoffour import LINE_OF_FOUR
from bot.locales.languages import languages
from bot.matches import jobs as match_jobs
from bot.matches.boards.boards import Boards
from bot.matches.coaching import CoachService
from bot.matches.game.registry import GAMES, register
from bot.matches.heartbeat import Heartbeat
from bot.matches.inbox import InboxService
from bot.matches.meaning import Meanings
from bot.matches.service import MatchService
from bot.notices import jobs as notice_jobs
from bot.notices.courier import Courier
from bot.notices.digest import DigestService
from bot.people.names import Names
from bot.people.service import PeopleService
from bot.settings import Settings
from bot.store import Database, memos, open_database

log = logging.getLogger(__name__)

register(LINE_OF_FOUR)
register(CLAN_LINES)


class _Service(Protocol):
    @property
    def feature(self) -> Feature[Any]: ...


ServiceT = TypeVar("ServiceT", bound=_Service)


class App(Core):
    def __init__(
        self, settings: Settings, database: Database, clock: Clock = system_clock, rng: Random | None = None
    ) -> None:
        super().__init__(settings, database, clock, rng)
        self.names = Names(self)
        self.boards = Boards(self)
        self.matches = MatchService(self, self.boards)
        self.meanings = Meanings(self)
        self.inbox = InboxService(self)
        self.digests = DigestService(self)
        self.coach = CoachService(self)
        self.people = PeopleService(self)
        self.plans = PlanService(self)
        self.records = RecordService(self)
        self.practice = PracticeService(self)
        self.activity = ActivityService(self)
        self.account = self._hooked_in(AccountService(self, self.names, self.people.languages))
        self.tournaments = self._hooked_in(TournamentService(self))
        self.classes = self._hooked_in(ClassService(self))
        self.daily = self._hooked_in(DailyService(self))
        self.pairing = self._hooked_in(PairingService(self))
        self._heartbeat = Heartbeat(self)

    @classmethod
    async def open(cls, settings: Settings, clock: Clock = system_clock, rng: Random | None = None) -> "App":
        await asyncio.to_thread(languages)
        return cls(settings, await open_database(settings.database_url), clock, rng)

    async def close(self) -> None:
        self.workers.close()
        await self.database.close()

    def _hooked_in(self, service: ServiceT) -> ServiceT:
        self.hooks += service.feature.hooks
        return service

    def employ(self, courier: Courier) -> None:
        """Starts the jobs of matches and notices, which reach Discord through this courier."""
        self.scheduler.staff(match_jobs.lanes(self))
        self.scheduler.staff(notice_jobs.lanes(self, self.boards, self.names, courier))

    def employ_for(self, feature: Feature[CourierT], courier: CourierT) -> None:
        self.scheduler.staff(feature.jobs(self, courier))

    async def warm_up(self) -> None:
        """Has the computer get ready now, so that nobody's first game waits for it."""
        try:
            for computer in filter(None, (game.computer for game in GAMES.values())):
                await computer.warm_up(self.workers)
        except Exception:
            log.exception("The computer could not get ready")

    async def beat(self, shards: Collection[int], shard_count: int, tolerance: float = math.inf) -> None:
        """Notes that these shards hear their players. A silence longer than `tolerance` was an outage."""
        await self._heartbeat.beat(shards, shard_count, tolerance)

    async def recall(self, name: str) -> str | None:
        """One of the bot's own few notes."""
        return await self.database.read(lambda db: memos.memo(db, name))

    async def remember(self, name: str, value: str) -> None:
        await self.database.write(lambda db: memos.save_memo(db, name, value))
