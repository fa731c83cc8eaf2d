"""Drills, progress and printable kits."""

from collections.abc import Mapping
from functools import partial

from bot.core import Core
from bot.errors import Refusal
from bot.features.practice import progress
from bot.features.practice.progress import Progress
from bot.learning import practice
from bot.learning.drill import Drill, Marking
from bot.learning.facts import Problem, QuestionKind
from bot.learning.splits import Split
from bot.locales import _, current_language
from bot.locales.languages import call_in_language, code_of
from bot.matches.game.game import Game
from bot.people.actor import Actor
from bot.workers import Pool


class PracticeService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def begin_drill(
        self,
        actor: Actor,
        tables: tuple[int, ...] = (),
        kind: QuestionKind = QuestionKind.MULTIPLY,
        *,
        timed: bool = False,
    ) -> Drill:
        """With no tables, the schedule chooses."""
        return await self._core.write(practice.begin, actor.user, tables, kind, timed)

    async def drill(self, actor: Actor, serial: int, *, to_answer: bool = True) -> Drill:
        return await self._core.read(practice.current, actor.user, serial, to_answer)

    async def answer_drill(self, actor: Actor, serial: int, typed: Mapping[int, str] | str) -> Marking:
        return await self._core.write(practice.answer, actor.user, serial, typed, actor.venue.guild)

    async def split(self, actor: Actor, problem: Problem) -> Split:
        """For a fact that they have missed in a game."""
        return await self._core.read(practice.split_for, actor.user, problem)

    async def progress(self, actor: Actor) -> Progress:
        return await self._core.read(progress.own, actor.user)

    async def kit(self, actor: Actor, game: Game, paper: str, *, scrambled: bool) -> bytes:
        assert game.kit is not None
        if scrambled and not game.kit.scrambles:
            raise Refusal(
                _("{title} has no scrambled board. Leave out `board`, and try again.", title=game.title),
                code="cannot-scramble",
            )
        language = code_of(current_language())
        make = partial(game.kit.make, paper, scrambled=scrambled)
        same_work = ("kit", game.key, paper, language, actor.user if scrambled else None)
        return await self._core.heavy.run(
            actor.user,
            same_work,
            lambda: self._core.workers.run(Pool.ERRAND, call_in_language, language, make),
        )
