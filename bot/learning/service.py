"""Drills, progress and printable kits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from bot.core import Core
from bot.errors import Refusal
from bot.games.game import Game
from bot.learning import drill
from bot.learning.drill import CLASS_MINIMUM, Drill
from bot.locales import _
from bot.people.actor import Actor
from bot.store import learning, matches
from bot.store.learning import Fact
from bot.store.transaction import Transaction
from bot.workers import Pool

Scores = Mapping[Fact, tuple[int, int]]
"""For each fact, how often it was right first time, and how often it was asked."""


@dataclass(frozen=True, slots=True)
class ClassProgress:
    learners: int
    scores: Scores


class LearningService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def begin_drill(self, actor: Actor, table: int | None, *, timed: bool) -> Drill:
        return await self._core.write(drill.begin, actor.user, table, timed)

    async def drill(self, actor: Actor, serial: int) -> Drill:
        return await self._core.read(drill.current, actor.user, serial)

    async def answer_drill(self, actor: Actor, serial: int, given: int) -> tuple[Drill, Drill]:
        """The drill before and after."""
        return await self._core.write(drill.answer, actor.user, serial, given)

    async def progress(self, actor: Actor) -> Scores:
        tallies = await self._core.read(lambda tx: learning.tallies(tx.db, actor.user))
        return {fact: (tally.correct, tally.asked) for fact, tally in tallies.items()}

    async def class_progress(self, actor: Actor) -> ClassProgress:
        return await self._core.scan(_class_progress, actor)

    async def kit(self, actor: Actor, game: Game, paper: str, *, scrambled: bool) -> bytes:
        assert game.kit is not None
        if scrambled and not game.kit.scrambles:
            raise Refusal(
                _("{title} has no scrambled board. Leave out `board`, and try again.", title=game.title),
                code="cannot-scramble",
            )
        make = partial(game.kit.make, paper, scrambled=scrambled, seed=None)
        same_work = ("kit", game.key, paper, actor.user if scrambled else None)
        return await self._core.heavy.run(
            actor.user, same_work, lambda: self._core.workers.run(Pool.ERRAND, make)
        )


def _class_progress(tx: Transaction, actor: Actor) -> ClassProgress:
    guild = actor.venue.require_server(
        _("A class's map shows only in a server, not in a DM. Try it in a channel there.")
    )
    mine = matches.open_for(tx.db, actor.user)
    hosting = any(match.has_teams and (match.host, match.guild) == (actor.user, guild) for match in mine)
    if not (hosting or actor.manages_server):
        raise Refusal(
            _(
                "The class's map is for the host of a team game, and those with Manage Server. "
                "See your own with `/progress`."
            ),
            code="hosts-only",
        )
    learners, scores = learning.class_totals(tx.db, guild)
    if learners < CLASS_MINIMUM:
        raise Refusal(
            _(
                "The class's map shows once {fewest} members have shared some answers. So far: {learners}. "
                "They can share with `/settings share_progress`, then try `/practice`.",
                fewest=CLASS_MINIMUM,
                learners=learners,
            ),
            code="class-too-small",
        )
    return ClassProgress(learners, scores)
