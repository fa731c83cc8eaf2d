"""The application as the cogs see it: a service for each subject."""

import asyncio
import logging
import math
from collections.abc import Collection
from random import Random

from bot.clock import Clock, system_clock
from bot.core import Core
from bot.features.classes.service import ClassService
from bot.features.daily.service import DailyService
from bot.features.plans.service import PlanService
from bot.features.practice.service import LearningService
from bot.features.records.service import RecordService
from bot.features.tournaments.service import TournamentService
from bot.locales.languages import languages
from bot.matches import changes, snapshot
from bot.matches.boards.boards import Boards
from bot.matches.changes import Decision
from bot.matches.coaching import CoachService
from bot.matches.game.registry import GAMES
from bot.matches.heartbeat import Heartbeat
from bot.matches.inbox import InboxService
from bot.matches.service import MatchService
from bot.matches.snapshot import Snapshot
from bot.notices import jobs
from bot.notices.courier import Courier
from bot.people.names import Names
from bot.people.service import PeopleService
from bot.settings import Settings
from bot.store import Database, open_database, preferences

log = logging.getLogger(__name__)


class App(Core):
    def __init__(
        self, settings: Settings, database: Database, clock: Clock = system_clock, rng: Random | None = None
    ) -> None:
        super().__init__(settings, database, clock, rng)
        self.names = Names(self)
        self.boards = Boards(self)
        self.matches = MatchService(self, self.boards)
        self.inbox = InboxService(self)
        self.plans = PlanService(self)
        self.coach = CoachService(self)
        self.daily = DailyService(self)
        self.people = PeopleService(self, self.names)
        self.records = RecordService(self)
        self.learning = LearningService(self)
        self.classes = ClassService(self)
        self.tournaments = TournamentService(self)
        self.showings = self.boards.showings
        self._heartbeat = Heartbeat(self)

    @classmethod
    async def open(cls, settings: Settings, clock: Clock = system_clock, rng: Random | None = None) -> "App":
        await asyncio.to_thread(languages)
        return cls(settings, await open_database(settings.database_url), clock, rng)

    async def close(self) -> None:
        self.workers.close()
        await self.database.close()

    def employ(self, courier: Courier) -> None:
        """Gives the schedule its handlers, which reach Discord through this courier."""
        jobs.register(self, self.boards, self.names, courier)

    async def warm_up(self) -> None:
        """Has the computer get ready now, so that nobody's first game waits for it."""
        try:
            for computer in filter(None, (game.computer for game in GAMES.values())):
                await computer.warm_up(self.workers)
        except Exception:
            log.exception("The computer could not get ready")

    async def look(self, match_id: int) -> Snapshot:
        return await self.read(lambda tx: snapshot.take(tx, changes.load(tx, match_id)))

    async def change(self, match_id: int, decide: Decision, *, redraw: bool = False) -> Snapshot:
        """For scripts and tests. A person's deeds go through `matches`, which checks who may act."""
        return await self.write(
            lambda tx: snapshot.take(tx, changes.change(tx, match_id, decide, redraw=redraw))
        )

    async def redraw(self, match_id: int) -> None:
        self.showings.forget(match_id)
        await self.boards.redraw(match_id)

    async def beat(self, shards: Collection[int], shard_count: int, tolerance: float = math.inf) -> None:
        """Notes that these shards hear their players. A silence longer than `tolerance` was an outage."""
        await self._heartbeat.beat(shards, shard_count, tolerance)

    async def recall(self, name: str) -> str | None:
        """One of the bot's own few notes."""
        return await self.database.read(lambda db: preferences.memo(db, name))

    async def remember(self, name: str, value: str) -> None:
        await self.database.write(lambda db: preferences.save_memo(db, name, value))
