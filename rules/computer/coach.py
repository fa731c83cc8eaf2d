"""The coach: a hint during a game, and a review after one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rules.computer.explain import explain
from rules.computer.lineoffour import choose
from rules.computer.solver import Solution, Solver
from rules.lineoffour import Move, State
from rules.phrases import Phrase

HINT_SECONDS = 2
_PLIES_WORTH_A_WORD = 4
_PLIES_OF_AN_EASY_WIN = 7


@dataclass(frozen=True, slots=True)
class Hint:
    nudge: Phrase
    """Where to look, without the move."""
    move: Move
    reason: Phrase


@dataclass(frozen=True, slots=True)
class Verdict:
    """Who wins with best play from here. No winner means a draw, if it is `known`."""

    winner: int | None
    known: bool
    plies: int | None


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that gave up a win or a draw, or much of the time left."""

    index: int
    seat: int
    better: Move


@dataclass(frozen=True, slots=True)
class Review:
    verdicts: tuple[Verdict, ...]
    """For the position before each move, and the one after the last."""
    mistakes: tuple[Mistake, ...]
    turning_point: Mistake | None
    """The last mistake, if the result that it led to stood to the end."""
    collapse: Mistake | None = None
    """In a game that never turned: the move that hastened the loser's defeat the most."""


def hint(state: State, *, conceal: bool = False) -> Hint:
    """`conceal` leaves out the move's product, which a player in practice mode is about to be asked for."""
    move = choose(state, "perfect", seed=0, seconds=HINT_SECONDS)
    nudge, reason = explain(state, move, conceal=conceal)
    return Hint(nudge, move, reason)


def review(start: State, moves: Sequence[Move], seconds: float = 20) -> Review:
    """Solves every position of a game of Line of Four. The earliest stay unknown if time runs out."""
    if start.line != 4:
        raise ValueError("only Line of Four can be solved")
    states = list(accumulate(moves, State.apply, initial=start))
    solver = Solver(start, seconds=seconds)
    # From the end backwards: late positions are quick, and what they prove helps with the earlier ones.
    solutions = [solver.solve(state) for state in reversed(states)][::-1]
    verdicts = tuple(Verdict(found.winner, found.known, found.plies) for found in solutions)
    mistakes = tuple(
        Mistake(index, states[index].to_move, before.move)
        for index, (before, after) in enumerate(zip(solutions, verdicts[1:], strict=False))
        if before.known and after.known and before.winner != after.winner and before.move
    )
    if not mistakes:
        return Review(verdicts, (), None, _collapse(states, solutions))
    results_since = {verdict.winner for verdict in verdicts[mistakes[-1].index + 1 :] if verdict.known}
    return Review(verdicts, mistakes, mistakes[-1] if len(results_since) == 1 else None)


def _collapse(states: Sequence[State], solutions: Sequence[Solution]) -> Mistake | None:
    worst, found = _PLIES_WORTH_A_WORD - 1, None
    for index, (before, after) in enumerate(pairwise(solutions)):
        seat = states[index].to_move
        if before.winner == after.winner == 1 - seat and before.plies and after.plies and before.move:
            thrown_away = before.plies - 1 - after.plies
            if thrown_away > worst and after.plies <= _PLIES_OF_AN_EASY_WIN:
                worst, found = thrown_away, Mistake(index, seat, before.move)
    return found
