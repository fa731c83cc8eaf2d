"""Hints during a game against the computer, and long looks at a game once it is over."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.core import Core
from bot.errors import Refusal
from bot.games.parts import Advice
from bot.locales import _
from bot.matches import finding, moves, snapshot
from bot.matches.finding import ById
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.people.actor import Actor
from rules.game import Position

T = TypeVar("T")

_REVIEWS_KEPT = 200


class CoachService:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._reviews = LRUCache[int, object](_REVIEWS_KEPT)
        self._easel = asyncio.Lock()

    async def _look(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._core.read(lambda tx: snapshot.take(tx, finding.find(tx, actor, ref)))

    async def hint(self, actor: Actor, ref: ById) -> tuple[Match, Advice]:
        seen = await self._look(actor, ref)
        match, coach = seen.match, seen.match.kind.coach
        moves.require_mover(match, actor.user, ref.version)
        if coach is None:
            raise Refusal(_("{title} has no hints. Play on!", title=match.title), code="no-hints")
        if not match.is_solo:
            raise Refusal(
                _("Hints are only for games against the computer. Try `/{game} computer`.", game=match.game),
                code="no-hints",
            )
        view = match.state.view(match.state.to_move)
        advise = partial(coach.advise, self._core.workers, view, match.game_options, seen.practice)
        return match, await self._core.heavy.run(actor.user, ("hint", match.id, match.version), advise)

    async def review(self, actor: Actor, match_id: int) -> tuple[Match, object]:
        """What the game's `Coach.review` finds."""
        match = (await self._look(actor, ById(match_id))).match
        if match.play is None or match.result is None:
            raise Refusal(_("I can review a game only once it is over. Finish it first."), code="not-over")
        if match_id in self._reviews:
            return match, self._reviews[match_id]
        return match, await self._core.heavy.run(
            actor.user, ("review", match_id), partial(self._study, match)
        )

    async def _study(self, match: Match) -> object:
        play, coach = match.started, match.kind.coach
        played = [play.rules.read_move(notation) for notation in play.log]
        found = coach and await coach.review(self._core.workers, play.with_log(()).state, played)
        if found is None:
            raise Refusal(_("I can't review that game. Tap **Replay** to see it again."), code="no-review")
        self._reviews[match.id] = found
        return found

    async def positions(self, actor: Actor, match_id: int) -> tuple[Match, list[Position]]:
        """Every position of a match, from before its first move."""
        match = (await self._look(actor, ById(match_id))).match
        return match, await asyncio.to_thread(match.started.states)

    async def replay(
        self, actor: Actor, match_id: int, animate: Callable[[Match, int], T], limit: int
    ) -> tuple[Match, T]:
        """`animate` draws the match in at most `limit` bytes."""
        match = (await self._look(actor, ById(match_id))).match

        async def draw() -> T:
            # Drawing shares the interpreter with everyone's moves, so one animation is made at a time.
            async with self._easel:
                return await asyncio.to_thread(animate, match, limit)

        return match, await self._core.heavy.run(actor.user, ("replay", match_id, match.version, limit), draw)
