"""What a person can do with a puzzle. The computer defends."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.core import Core
from bot.errors import Refusal
from bot.games.lineoffour import LINE_OF_FOUR, puzzle_grades, puzzles
from bot.games.lineoffour.daily import LineDaily, length_on
from bot.games.lineoffour.puzzles import Puzzle, Source
from bot.locales import _
from bot.matches.actions import fair_play
from bot.matches.actions.fair_play import LiveGames
from bot.matches.game import days
from bot.matches.rows import matches
from bot.people.actor import Actor
from bot.store.transaction import Transaction
from bot.workers import Pool
from rules.computer import puzzles as setter
from rules.computer.proofs import Proof
from rules.computer.puzzles import LENGTHS, SIX_LENGTHS, Played
from rules.lineoffour import Move, read_move
from rules.lineoffour.position import read_position

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

GAMES_SEARCHED = 20
"""How many of a player's latest games their missed wins come from."""

FITTED = "auto"
"""The kind that is as hard as the player can usually solve."""

_FRESH: dict[str, tuple[int, Sequence[int]]] = {
    **{str(length): (4, [length]) for length in LENGTHS},
    "hold": (4, [0]),
    "six": (6, SIX_LENGTHS),
    "six-hold": (6, [0]),
}
"""For each kind that is made on request: the length of a line, and the lengths of win to pick from."""


@dataclass(frozen=True, slots=True)
class Tried:
    puzzle: Puzzle
    on_track: bool
    defence: Move | None
    """The computer's answer, or None if there is none to give."""
    loss: Proof | None = None
    """How the move loses within two moves, if it does."""


class PuzzleService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def today(self, actor: Actor) -> int:
        return await self._core.read(puzzles.today, actor.user)

    async def begin(self, actor: Actor, kind: str | None) -> Puzzle:
        """With no kind, it is today's until that is done with, and then one that fits them."""
        kind = kind or await self._core.read(_next_kind, actor.user)
        if kind == "daily":
            return await self.begin_daily(actor)
        if kind == "missed":
            return await self._begin_missed(actor)
        if kind == FITTED:
            length = puzzle_grades.length_for((await self._core.read(puzzles.latest, actor.user)).grade)
            return await self._begin_fresh(actor, 4, [length])
        if kind not in _FRESH:
            raise Refusal(
                _("I don't know that kind of puzzle. Pick one from the list."), code="no-such-puzzle"
            )
        return await self._begin_fresh(actor, *_FRESH[kind])

    async def _begin_fresh(self, actor: Actor, line: int, lengths: Sequence[int]) -> Puzzle:
        seed = self._core.rng.getrandbits(32)
        win_in = lengths[seed % len(lengths)]
        make = partial(setter.generate, win_in) if win_in else setter.generate_hold
        position = await self._think(actor, (actor.user, win_in, line), make, seed, line)
        (await self._live_games(actor)).require_clear_of([read_position(position, line)])
        return await self._core.write(puzzles.begin, actor.user, position, win_in, None, line)

    async def begin_daily(self, actor: Actor, day: int | None = None) -> Puzzle:
        """`day` is that of a server's post. Once it is over everywhere, they get their own today's."""
        if day is None or not days.is_today_somewhere(day, self._core.clock()):
            day = await self.today(actor)
        position = await days.position_on(self._core, LineDaily(), day, actor.user)
        (await self._live_games(actor)).require_clear_of([read_position(position)])
        return await self._core.write(
            lambda tx: _shared(tx, actor, puzzles.begin(tx, actor.user, position, length_on(day), day))
        )

    async def look(self, actor: Actor, serial: int) -> Puzzle:
        """Their unsolved puzzle."""
        puzzle = await self._core.read(puzzles.current, actor.user, serial)
        if puzzle.is_solved:
            raise Refusal(_("You have solved that one. Try `/lineoffour puzzle` for another."), code="solved")
        (await self._live_games(actor)).require_clear_of([puzzle.state])
        return puzzle

    async def try_move(self, actor: Actor, serial: int, move: Move) -> Tried:
        puzzle = await self.look(actor, serial)
        state = puzzle.state
        # An illegal move is refused here, before it can count as a try.
        key = (state.apply(move), puzzle.moves_left)
        verdict, loss = await self._think(actor, key, setter.judge, state, move, puzzle.moves_left)
        if verdict.on_track:
            played = [move, verdict.defence] if verdict.defence else [move]
            puzzle = await self._core.write(
                lambda tx: _shared(tx, actor, puzzles.advance(tx, actor.user, serial, played))
            )
        elif puzzle.is_at_stake or (puzzle.is_graded and not puzzle.slipped):
            puzzle = await self._core.write(puzzles.miss, actor.user, serial)
        return Tried(puzzle, verdict.on_track, verdict.defence, loss)

    async def hint(self, actor: Actor, serial: int) -> tuple[Puzzle, Move]:
        move = await self._answer(actor, serial)
        return await self._core.write(puzzles.take_hint, actor.user, serial), move

    async def give_up(self, actor: Actor, serial: int) -> tuple[Puzzle, Move]:
        move = await self._answer(actor, serial)
        return await self._core.write(puzzles.give_up, actor.user, serial), move

    async def _answer(self, actor: Actor, serial: int) -> Move:
        puzzle = await self.look(actor, serial)
        answer = setter.solution if puzzle.win_in else setter.holding_move
        return await self._think(actor, (puzzle.state, puzzle.win_in), answer, puzzle.state)

    async def _begin_missed(self, actor: Actor) -> Puzzle:
        games, redeemed = await self._core.scan(_own_games, actor.user)
        found = await self._think(actor, (actor.user, "missed"), setter.missed_in, games)
        live = await self._live_games(actor)
        fresh = [
            (match_id, missed)
            for match_id, missed in found
            if (match_id, missed.index) not in redeemed and not live.covers(missed.state)
        ]
        if not fresh:
            raise Refusal(
                _(
                    "I have no missed win of yours to give you. They come from your last {games} finished "
                    "games. Try another kind of puzzle!",
                    games=GAMES_SEARCHED,
                ),
                code="no-missed-wins",
            )
        match_id, missed = self._core.rng.choice(fresh)
        source, line = (match_id, missed.index), missed.state.line
        return await self._core.write(
            puzzles.begin, actor.user, missed.position, missed.win_in, None, line, source
        )

    async def _live_games(self, actor: Actor) -> LiveGames:
        return await self._core.scan(fair_play.live_games, actor, LINE_OF_FOUR.key)

    async def _think(
        self, actor: Actor, key: Hashable, work: Callable[[*Arguments], T], *given: *Arguments
    ) -> T:
        return await self._core.heavy.run(
            actor.user, ("puzzle", key), lambda: self._core.workers.run(Pool.ERRAND, work, *given)
        )


def _next_kind(tx: Transaction, user: int) -> str:
    attempt = puzzles.latest(tx, user).attempt(puzzles.today(tx, user))
    return FITTED if attempt.streak or attempt.shown else "daily"


def _shared(tx: Transaction, actor: Actor, puzzle: Puzzle) -> Puzzle:
    """Lets the server that they are in know how their daily puzzle stands."""
    if puzzle.day is not None and actor.venue.guild is not None:
        attempt = puzzle.attempt(puzzle.day)
        days.PLAYED(
            tx, actor.venue.guild, actor.user, puzzle.day, attempt.misses + 1 if attempt.streak else None
        )
    return puzzle


def _own_games(tx: Transaction, user: int) -> tuple[dict[int, Played], Sequence[Source]]:
    """Only games that are over for everyone, and whose moves were the user's own."""
    latest = matches.latest_finished(tx.db, user, LINE_OF_FOUR.key, GAMES_SEARCHED)
    games = {}
    for match in matches.load_many(tx.db, latest).values():
        seat = match.seat_of(user)
        if match.result and match.log and seat is not None and not (match.has_teams or match.is_damaged):
            start = match.of(LINE_OF_FOUR).started.with_log(match.log[: match.head_start]).state
            own_moves = [read_move(notation) for notation in match.log[match.head_start :]]
            games[match.id] = Played(start, own_moves, seat)
    return games, puzzles.latest(tx, user).redeemed
