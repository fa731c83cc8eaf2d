"""Line of Four puzzles: win in two, three or four moves, with one right first move."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from rules.computer.lookahead import Lookahead
from rules.computer.solver import Solver
from rules.lineoffour import Move, State
from rules.lineoffour.position import write_position

LENGTHS = (2, 3, 4)

_CHECKERS = range(8, 21)
"""Enough to make lines from, and few enough to take in at a glance."""
_FEWEST_PLAUSIBLE_MOVES = 4
"""With fewer, ruling out the moves that lose at once would give the answer."""


@dataclass(frozen=True, slots=True)
class Reply:
    on_track: bool
    defence: Move | None
    """The longest resistance, or the escape if the player has gone wrong. None when the game is over."""


def generate(win_in: int, seed: int) -> str:
    """A position where one move wins in `win_in` moves, none sooner and no other as soon."""
    if win_in not in LENGTHS:
        raise ValueError(f"a puzzle is a win in 2, 3 or 4, not {win_in}")
    plies = 2 * win_in - 1
    solver = Solver(State(), use_book=False, plies=plies)
    return write_position(
        next(state for state in _positions(Random(seed)) if _is_puzzle(state, plies, solver))
    )


def reply(state: State, moves_left: int) -> Reply:
    """Judges the position after the player's move, when they have `moves_left` more to win in."""
    player = 1 - state.to_move
    if state.outcome:
        return Reply(state.outcome.winner == player, None)
    found = Solver(state, use_book=False, plies=2 * max(moves_left, 1)).solve(state)
    return Reply(moves_left > 0 and found.winner == player, found.move)


def solution(state: State) -> Move:
    """The quickest win, in a puzzle or part of the way through one."""
    return Solver(state, use_book=False, plies=2 * max(LENGTHS) - 1).best_move(state)


def _positions(rng: Random) -> Iterator[State]:
    """From endless games between careful but aimless players, so that puzzles look like real play."""
    while True:
        state = State()
        while not state.outcome and state.turn < _CHECKERS.stop:
            if state.turn in _CHECKERS:
                yield state
            state = state.apply(Lookahead(state).choose(state.covers(), 2 if state.turn > 4 else 1, 150, rng))


def _is_puzzle(state: State, plies: int, solver: Solver) -> bool:
    me = state.to_move
    if not solver.wins_within(state, me, plies) or solver.wins_within(state, me, plies - 2):
        return False
    children = [state.apply(move) for move in state.covers()]
    plausible = [child for child in children if not solver.wins_within(child, 1 - me, 1)]
    right = [child for child in plausible if solver.wins_within(child, me, plies - 1)]
    return len(right) == 1 and len(plausible) >= _FEWEST_PLAUSIBLE_MOVES
