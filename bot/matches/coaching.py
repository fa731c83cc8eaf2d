"""Hints during a game against the computer, and long looks at a game once it is over.

Reviews and hints are kept only in memory. After a restart a review's buttons still work, and make it again.
"""

import asyncio
from collections.abc import Hashable
from functools import partial

from cachetools import LRUCache
from msgspec.structs import replace

from bot.core import Core
from bot.errors import Refusal
from bot.locales import _, current_language
from bot.matches import changes, levels, snapshot
from bot.matches.actions import fair_play, finding, moves, private
from bot.matches.actions.fair_play import LiveGames
from bot.matches.actions.finding import ById
from bot.matches.game.parts import Advice
from bot.matches.game.reviewing import Learner, Review, Reviewer
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.people.actor import Actor
from bot.pictures import Picture
from rules.game import Position

_POSITIONS_KEPT = 5000
"""Of all the reviews together: some 300 games of Line of Four, or 50 of Clan Lines."""
_HINTS_KEPT = 200


def _room_for(review: Review[Position]) -> int:
    """The cache would refuse outright a game that is longer than all its room."""
    return min(len(review.states), _POSITIONS_KEPT)


class CoachService:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._reviews = LRUCache[int, Review[Position]](_POSITIONS_KEPT, _room_for)
        self._hints = LRUCache[Hashable, Advice](_HINTS_KEPT)
        self._easel = asyncio.Lock()

    async def _look(self, actor: Actor, ref: ById) -> Snapshot:
        return await finding.look(self._core, actor, ref)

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
        (await self._live_games(actor, match)).require_clear_of([match.state])
        view = match.state.view(match.state.to_move)
        # The move that is revealed must be the one that the nudge pointed to.
        kept = ("hint", match.id, match.version, seen.practice, current_language().locale)
        if (advice := self._hints.get(kept)) is None:
            advise = partial(coach.advise, self._core.workers, view, match.game_options, seen.practice)
            advice = self._hints[kept] = await self._core.heavy.run(actor.user, kept, advise)
        if match.strength and not match.hinted:
            await self._core.write(changes.change, match.id, lambda tx, match: replace(match, hinted=True))
        return match, advice

    async def review(self, actor: Actor, match_id: int) -> tuple[Match, Review[Position]]:
        """It is made once, and then kept for everyone, less whatever would help this reader in a game."""
        match = (await self._look(actor, ById(match_id))).match
        if match.play is None or match.result is None:
            raise Refusal(_("I can review a game only once it is over. Finish it first."), code="not-over")
        if (reviewer := match.kind.reviewer) is None:
            raise Refusal(_("I can't review that game. Tap **Replay** to see it again."), code="no-review")
        if (review := self._reviews.get(match_id)) is None:
            study = partial(self._study, match, reviewer)
            review = await self._core.heavy.run(actor.user, ("review", match_id), study)
        live = await self._live_games(actor, match)
        return match, await asyncio.to_thread(review.without, live.covers) if live.positions else review

    async def learner(self, actor: Actor, match: Match) -> Learner:
        """A player follows their own moves, and an onlooker those of the people who did not win."""
        seat = match.seat_of(actor.user)
        people = [index for index, each in enumerate(match.seats) if not each.level]
        beaten = [index for index in people if not match.result or index != match.result.winner]
        level = await self._core.read(lambda tx: levels.level_of(tx.db, actor.user, match.ladder))
        strength = level.fit.strength if level.history else None
        return Learner(seat, (beaten or people) if seat is None else [seat], strength, match.head_start)

    async def try_again(self, actor: Actor, match_id: int, index: int) -> Snapshot:
        """A private game against the computer, from the position after so many moves."""
        match, review = await self.review(actor, match_id)
        if not review.can_retry(index):
            raise Refusal(_("I can't set up that position. Pick another in the review."), code="no-position")
        return await self._core.write(
            lambda tx: snapshot.take(tx, private.start_from(tx, actor, match_id, match.log[:index], None))
        )

    async def _study(self, match: Match, reviewer: Reviewer[Position, object]) -> Review[Position]:
        states = await asyncio.to_thread(match.started.states)
        played = [match.started.rules.read_move(notation) for notation in match.log]
        winner = match.result.winner if match.result else None
        loser = 1 - winner if winner is not None and len(match.seats) == 2 else None
        review = self._reviews[match.id] = await reviewer.review(self._core.workers, states, played, loser)
        return review

    async def _live_games(self, actor: Actor, match: Match) -> LiveGames:
        return await self._core.scan(fair_play.live_games, actor, match.game)

    async def positions(self, actor: Actor, match_id: int) -> tuple[Match, list[Position]]:
        """Every position of a match, from before its first move."""
        match = (await self._look(actor, ById(match_id))).match
        return match, await asyncio.to_thread(match.positions)

    async def replay(self, actor: Actor, match_id: int, limit: int) -> tuple[Match, Picture | None]:
        """The whole game as an animation of at most `limit` bytes, if its game has an artist."""
        match = (await self._look(actor, ById(match_id))).match
        if (artist := match.kind.artist) is None:
            return match, None

        async def draw() -> Picture:
            # Drawing shares the interpreter with everyone's moves, so one animation is made at a time.
            async with self._easel:
                states = [each.view(None) for each in await asyncio.to_thread(match.positions)]
                return await asyncio.to_thread(artist.animate, states, match.emblems, limit)

        same_work = ("replay", match_id, match.version, limit, current_language().locale)
        return match, await self._core.heavy.run(actor.user, same_work, draw)
