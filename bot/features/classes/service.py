"""One method for each thing that a tutor or a learner can do in a class. Each checks that they may."""

import asyncio
from collections.abc import Mapping
from functools import partial

from bot.core import Core
from bot.features.classes import access, games, homework, jobs, markbook, marks, members
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.games import GamesOverview
from bot.features.classes.homework import Task, Wanted
from bot.features.classes.markbook import Markbook
from bot.features.classes.model import Class, Homework, Register
from bot.features.classes.news import open_homework
from bot.features.classes.spreadsheet import spreadsheet
from bot.features.feature import ERASING, EXPORTING, Feature
from bot.learning import answers
from bot.learning.drill import Drill, Marking
from bot.matches.actions.lobby import PLACES_KEPT
from bot.notices import digest
from bot.people.actor import Actor
from bot.people.downloads import File


class ClassService:
    feature = Feature(
        jobs.lanes,
        [
            digest.SECTIONS.calls(open_homework),
            answers.COUNTED.calls(marks.add),
            PLACES_KEPT.calls(games.places_kept),
            EXPORTING.calls(members.export),
            ERASING.calls(members.before_erasing),
        ],
    )

    def __init__(self, core: Core) -> None:
        self._core = core

    # Members

    async def create(self, actor: Actor, name: str) -> Register:
        return await self._core.write(members.create, actor, name)

    async def candidates(self, actor: Actor, purpose: Purpose) -> list[Class]:
        return await self._core.read(access.candidates, actor, purpose)

    async def roll(self, actor: Actor, ref: ClassRef, purpose: Purpose = Purpose.TEACH) -> Register:
        return await self._core.read(access.find, actor, ref, purpose)

    async def join(self, actor: Actor, class_id: int) -> Register:
        return await self._core.write(members.join, actor, class_id)

    async def leavable(self, actor: Actor, ref: ClassRef) -> Register:
        return await self._core.read(members.leavable, actor, ref)

    async def leave(self, actor: Actor, class_id: int) -> Class:
        return await self._core.write(members.leave, actor, class_id)

    async def add_tutor(self, actor: Actor, class_id: int, user: int) -> Register:
        return await self._core.write(members.add_tutor, actor, class_id, user)

    async def remove(self, actor: Actor, class_id: int, user: int) -> Register:
        return await self._core.write(members.remove, actor, class_id, user)

    async def allow_back(self, actor: Actor, class_id: int, user: int) -> Register:
        return await self._core.write(members.allow_back, actor, class_id, user)

    async def close(self, actor: Actor, class_id: int) -> Class:
        return await self._core.write(members.close, actor, class_id)

    # Homework

    async def set_homework(self, actor: Actor, ref: ClassRef, wanted: Wanted) -> tuple[Class, Homework]:
        return await self._core.write(homework.assign, actor, ref, wanted)

    async def homework_for_tutor(self, actor: Actor, homework_id: int) -> Homework:
        return await self._core.read(homework.for_tutor, actor, homework_id)

    async def withdraw_homework(self, actor: Actor, homework_id: int) -> Homework:
        return await self._core.write(homework.withdraw, actor, homework_id)

    async def to_do(self, actor: Actor) -> list[Task]:
        return await self._core.read(homework.to_do, actor.user)

    async def resume_homework(self, actor: Actor, homework_id: int) -> tuple[Task, Drill | None]:
        return await self._core.write(homework.resume, actor, homework_id)

    async def answer_homework(
        self, actor: Actor, homework_id: int, serial: int, typed: Mapping[int, str]
    ) -> tuple[Task, Marking]:
        return await self._core.write(homework.answer, actor, homework_id, serial, typed)

    # Marks

    async def markbook(self, actor: Actor, ref: ClassRef, only: int | None = None) -> Markbook:
        # The asker is part of the key: nobody may share a run that someone else was let in for.
        key = ("markbook", actor.user, actor.venue.guild, ref, only)
        return await self._core.heavy.run(
            actor.user, key, partial(self._core.scan, markbook.read, actor, ref, only)
        )

    async def spreadsheet(self, book: Markbook) -> File:
        return await asyncio.to_thread(spreadsheet, book)

    # Games

    async def open_roll_call(
        self, actor: Actor, ref: ClassRef, ladder: str, clock: str, *, by_level: bool
    ) -> GamesOverview:
        return await self._core.write(games.open_roll_call, actor, ref, ladder, by_level, clock)

    async def note_message(self, games_id: int, message: int) -> None:
        await self._core.write(games.note_message, games_id, message)

    async def attend(self, actor: Actor, games_id: int, *, is_present: bool) -> GamesOverview:
        return await self._core.write(games.attend, actor, games_id, is_present)

    async def deal(self, actor: Actor, games_id: int) -> GamesOverview:
        return await self._core.write(games.deal, actor, games_id)

    async def check_ending(self, actor: Actor, games_id: int) -> None:
        await self._core.read(games.check_ending, actor, games_id)

    async def end_games(self, actor: Actor, games_id: int) -> None:
        await self._core.write(games.end, actor, games_id)
