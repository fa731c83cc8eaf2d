"""One method for each thing that a tutor or a learner can do in a class. Each checks that they may."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from bot.core import Core
from bot.errors import Postponed, Refusal, TryLater
from bot.features.classes import (
    access,
    games,
    homework,
    jobs,
    labels,
    markbook,
    members,
    news,
    rows,
    setting,
    sharing,
)
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.games import GamesOverview
from bot.features.classes.homework import Task
from bot.features.classes.jobs import ClassCourier
from bot.features.classes.markbook import Markbook, OwnPage, Summary
from bot.features.classes.model import Class, Homework, Post, Register
from bot.features.classes.news import open_homework
from bot.features.classes.setting import Wanted
from bot.features.classes.spreadsheet import spreadsheet
from bot.features.classes.workbook import workbook
from bot.features.classes.worksheet import problems, title
from bot.features.feature import ERASING, EXPORTING, SETTINGS_CHANGED, Feature
from bot.learning import answers
from bot.learning.drill import Drill, Marking
from bot.locales import _, current_language
from bot.locales.languages import call_in_language, code_of
from bot.matches.actions.lobby import PLACES_KEPT
from bot.notices import digest
from bot.notices.untold import Story
from bot.people.actor import Actor
from bot.people.downloads import File
from bot.printing.kits import make_worksheet
from bot.workers import Pool


class ClassService:
    feature = Feature(
        jobs.lanes,
        [
            digest.SECTIONS.calls(open_homework),
            answers.COUNTED.calls(sharing.count),
            SETTINGS_CHANGED.calls(sharing.settings_changed),
            PLACES_KEPT.calls(games.places_kept),
            EXPORTING.calls(members.export),
            ERASING.calls(members.before_erasing),
        ],
    )

    courier: ClassCourier
    """Its cog supplies it."""

    def __init__(self, core: Core) -> None:
        self._core = core

    # Members

    async def create(self, actor: Actor, name: str) -> Register:
        return await self._core.write(members.create, actor, name)

    async def candidates(self, actor: Actor, purpose: Purpose) -> list[Class]:
        return await self._core.read(access.candidates, actor, purpose)

    async def roll(self, actor: Actor, ref: ClassRef, purpose: Purpose = Purpose.TEACH) -> Register:
        return await self._core.read(access.find, actor, ref, purpose)

    async def labels(self, roll: Register) -> dict[int, str]:
        return await self._core.read(labels.of, roll)

    async def note_invitation(self, class_id: int, post: Post) -> None:
        await self._core.write(members.note_invitation, class_id, post)

    async def rename(self, actor: Actor, class_id: int, name: str) -> Register:
        return await self._core.write(members.rename, actor, class_id, name)

    async def set_language(self, actor: Actor, class_id: int, code: str) -> Register:
        return await self._core.write(members.set_language, actor, class_id, code)

    async def join(self, actor: Actor, class_id: int, handle: str | None = None) -> Register:
        return await self._core.write(members.join, actor, class_id, handle)

    async def share_pace(self, actor: Actor, class_id: int, *, shares: bool) -> None:
        await self._core.write(members.share_pace, actor, class_id, shares)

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

    async def reopen(self, actor: Actor, class_id: int) -> None:
        await self._core.write(members.reopen, actor, class_id)

    async def learning_in(self, actor: Actor) -> list[Class]:
        return await self._core.read(lambda tx: rows.learning_in(tx.db, actor.user))

    async def news_waiting(self, actor: Actor) -> int:
        return len(await self._core.read(news.waiting, actor.user))

    async def read_news(self, actor: Actor) -> tuple[list[Story], int]:
        return await self._core.write(news.read, actor.user)

    # Homework

    async def set_homework(self, actor: Actor, ref: ClassRef, wanted: Wanted) -> tuple[Class, Homework]:
        return await self._core.write(setting.assign, actor, ref, wanted)

    async def set_facts(self, actor: Actor, class_id: int, facts: str) -> tuple[Class, Homework]:
        return await self._core.write(setting.assign_facts, actor, class_id, facts)

    async def note_post(self, homework_id: int, post: Post) -> None:
        await self._core.write(setting.note_post, homework_id, post)

    async def summary(self, actor: Actor, homework_id: int) -> Summary:
        return await self._core.scan(
            lambda tx: markbook.summary(tx, *setting.for_tutor(tx, actor, homework_id, Purpose.READ))
        )

    async def move_date(self, actor: Actor, homework_id: int, due: str) -> Homework:
        return await self._core.write(setting.move_date, actor, homework_id, due)

    async def set_repeating(self, actor: Actor, homework_id: int, *, repeats: bool) -> Homework:
        return await self._core.write(setting.set_repeating, actor, homework_id, repeats)

    async def excuse(self, actor: Actor, homework_id: int, user: int, *, excused: bool) -> Homework:
        return await self._core.write(setting.excuse, actor, homework_id, user, excused)

    async def withdraw_homework(self, actor: Actor, homework_id: int) -> Homework:
        return await self._core.write(setting.withdraw, actor, homework_id)

    async def worksheet(self, actor: Actor, homework_id: int, paper: str) -> bytes:
        _roll, work = await self._core.read(setting.for_tutor, actor, homework_id, Purpose.READ)
        language = code_of(current_language())
        make = partial(make_worksheet, title(work), problems(work), paper)
        key = ("worksheet", homework_id, paper, language)
        return await self._core.heavy.run(
            actor.user, key, lambda: self._core.workers.run(Pool.ERRAND, call_in_language, language, make)
        )

    async def to_do(self, actor: Actor) -> list[Task]:
        return await self._core.read(homework.to_do, actor.user)

    async def resume_homework(
        self, actor: Actor, homework_id: int, *, skipping: bool = False
    ) -> tuple[Task, Drill | None]:
        return await self._core.write(homework.resume, actor, homework_id, skipping)

    async def look_at_homework(self, actor: Actor, homework_id: int) -> tuple[Task, Drill | None]:
        """It opens no form, so it starts no timing."""
        task, sitting = await self._core.read(homework.take_up, actor, homework_id)
        return task, sitting.drill

    async def answer_homework(
        self, actor: Actor, homework_id: int, serial: int, typed: Mapping[int, str]
    ) -> tuple[Task, Marking]:
        task, _sitting = await self._core.read(homework.take_up, actor, homework_id)
        if actor.venue.guild != task.group.guild:
            await self._make_sure_of(actor.user, task.group.guild)
        return await self._core.write(homework.answer, actor, homework_id, serial, typed)

    async def _make_sure_of(self, learner: int, guild: int) -> None:
        """One who has left the server is out of its classes afterwards."""
        is_in_server = None
        with suppress(TryLater, Postponed):
            is_in_server = await self.courier.is_member(guild, learner)
        if is_in_server is None:
            raise Refusal(
                _("I can't reach your class's server just now. Try again soon, or do your homework there."),
                code="server-out-of-reach",
            )
        await self._core.write(sharing.settle, learner, guild, is_in_server)

    # Marks

    async def markbook(self, actor: Actor, ref: ClassRef, only: int | None = None) -> Markbook:
        # The asker is part of the key: nobody may share a run that someone else was let in for.
        key = ("markbook", actor.user, actor.venue.guild, ref, only)
        return await self._core.heavy.run(
            actor.user, key, partial(self._core.scan, markbook.read, actor, ref, only)
        )

    async def own_page(self, actor: Actor, class_id: int | None) -> OwnPage:
        return await self._core.scan(markbook.own, actor, class_id)

    async def spreadsheet(self, book: Markbook, locale: str) -> File:
        return await asyncio.to_thread(spreadsheet, book, locale)

    async def workbook(self, actor: Actor, class_id: int) -> File:
        async def make() -> File:
            return await asyncio.to_thread(workbook, await self._core.scan(markbook.read, actor, class_id))

        return await self._core.heavy.run(
            actor.user, ("workbook", actor.user, actor.venue.guild, class_id), make
        )

    # Games

    async def open_roll_call(
        self, actor: Actor, ref: ClassRef, ladder: str, clock: str, *, by_level: bool, **options: str | int
    ) -> GamesOverview:
        return await self._core.write(games.open_roll_call, actor, ref, ladder, by_level, clock, options)

    async def note_message(self, games_id: int, message: int) -> None:
        await self._core.write(games.note_message, games_id, message)

    async def attend(self, actor: Actor, games_id: int, *, is_present: bool) -> GamesOverview:
        return await self._core.write(games.attend, actor, games_id, is_present)

    async def join_and_attend(
        self, actor: Actor, games_id: int, class_id: int, handle: str
    ) -> tuple[Register, bool]:
        return await self._core.write(games.join_and_attend, actor, games_id, class_id, handle)

    async def deal(self, actor: Actor, games_id: int) -> GamesOverview:
        return await self._core.write(games.deal, actor, games_id)

    async def check_ending(self, actor: Actor, games_id: int) -> None:
        await self._core.read(games.check_ending, actor, games_id)

    async def end_games(self, actor: Actor, games_id: int) -> None:
        await self._core.write(games.end, actor, games_id)
