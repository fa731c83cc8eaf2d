"""The five computer opponents of Line of Four and Line of Six."""

import math
import time
from contextlib import suppress
from importlib import import_module
from random import Random

from rules.computer.kernel import numba_installed
from rules.computer.lookahead import Lookahead
from rules.computer.masks import checkers
from rules.computer.openings import special_move
from rules.computer.solver import Solver
from rules.lineoffour import Cover, Move, State
from rules.lineoffour.board import CELLS

LEVELS = ("beginner", "easy", "medium", "hard", "perfect")

PERFECT_CAP_SECONDS = 60
"""In Line of Four. At the cap, `perfect` plays the move that has held out against the deepest search."""
SIX_SECONDS = 1.5
"""What the top level spends on a move in Line of Six."""
UNCOMPILED_HARD_SECONDS = 1.5
"""Compiled, `hard` needs no limit. In plain Python it settles for what it has seen by then."""

_BLUR = {
    4: {"beginner": 120, "easy": 50, "medium": 18, "hard": 8},
    6: {"beginner": 120, "easy": 75, "medium": 65, "hard": 8},
}
"""By how much each level misjudges a position. In Line of Four an open line of two is worth 35."""
_OPENING_BLUR, _OPENING_CHECKERS = 30, 4
"""Without more blur for the first few checkers, the stronger levels would always play the same game."""
_CHANCE_TO_CHECK_THE_REPLY = {"beginner": 0.25, "easy": 0.9}
_CHANCE_BEGINNER_SEES_A_MOVE = 0.6
_MEDIUM_PLIES = {4: 4, 6: 3}
_HARD_PLIES = {4: 12, 6: 5}
_SIX_OPENING_PLIES = {"hard": 3, "perfect": 5}


def needs_kernel(level: str) -> bool:
    return level in ("hard", "perfect")


def available_levels() -> tuple[str, ...]:
    """The levels to offer on this machine.

    Without Numba, those that need it can't live up to their names. `choose` still plays them, more weakly.
    """
    return tuple(level for level in LEVELS if numba_installed() or not needs_kernel(level))


def warm_up() -> None:
    """Loads the compiled searches, and compiles them first if no earlier process has."""
    import_module("rules.computer.kernel.prover")
    import_module("rules.computer.kernel.deepener")
    import_module("rules.computer.kernel.sixprover")


def is_compiled() -> bool:
    """Whether the searches run compiled. Unlike `available_levels`, this loads Numba to find out."""
    from rules.computer.kernel.jit import IS_COMPILED

    return IS_COMPILED


def choose(state: State, level: str, seed: int, seconds: float | None = None) -> Move:
    """A move for the side to move. `seconds` replaces the time that `perfect` is allowed."""
    if level not in LEVELS:
        raise ValueError(f"there is no level called {level!r}")
    if state.outcome:
        raise ValueError("the game is over")
    rng = Random(seed)
    if state.line == 6 and needs_kernel(level):
        return _search_six(state, level, SIX_SECONDS if seconds is None else seconds, rng)
    if level == "perfect":
        return _solve_four(state, PERFECT_CAP_SECONDS if seconds is None else seconds, rng)
    blur = _BLUR[state.line][level]
    if special := special_move(state, _score, 1, blur, rng):
        return special
    moves = _soundest(state) if level == "hard" else state.covers()
    if level in _CHANCE_TO_CHECK_THE_REPLY:
        plies = 2 if rng.random() < _CHANCE_TO_CHECK_THE_REPLY[level] else 1
    else:
        # The first checker has three times the usual choice, and nothing to fear yet.
        plies = _MEDIUM_PLIES[state.line] if state.turn else 2
    if level == "beginner":
        moves = [move for move in moves if rng.random() < _CHANCE_BEGINNER_SEES_A_MOVE] or moves
    return Lookahead(state).choose(moves, plies, max(blur, _blur_for_variety(state)), rng)


def _score(state: State, plies: int) -> float:
    return Lookahead(state).score(plies)


def _solve_four(state: State, seconds: float, rng: Random) -> Move:
    solver = Solver(state, seconds=seconds)
    if not state.can_swap:
        return solver.best_move(state, rng)
    found = solver.solve(state, rng)
    assert found.move is not None
    if found.known:
        return found.move
    # An unfinished search says nothing about whose the first checker should be, but an estimate does.
    return special_move(state, _score, 1, 0, rng) or found.move


def _blur_for_variety(state: State) -> int:
    return _OPENING_BLUR if checkers(state) < _OPENING_CHECKERS else 0


def _seconds_for_hard() -> float:
    return math.inf if is_compiled() else UNCOMPILED_HARD_SECONDS


def _soundest(state: State) -> list[Cover]:
    """The quickest wins within sight, or else the moves that put off a loss longest."""
    sight, me, moves = _HARD_PLIES[4], state.to_move, state.covers()
    solver = Solver(state, seconds=_seconds_for_hard(), use_book=False, plies=sight)
    children = {move: state.apply(move) for move in moves}
    with suppress(TimeoutError):
        for plies in range(0, sight, 2):
            if wins := [move for move in moves if solver.wins_within(children[move], me, plies)]:
                return wins
            safe = [move for move in moves if not solver.wins_within(children[move], 1 - me, plies + 1)]
            if not safe:
                break
            moves = safe
    return moves


def _search_six(state: State, level: str, seconds: float, rng: Random) -> Move:
    from rules.computer.kernel.deepener import Deepener

    plies, seconds = (_HARD_PLIES[6], _seconds_for_hard()) if level == "hard" else (CELLS, seconds)
    deadline = time.monotonic() + seconds
    deepener = Deepener(state.board)
    opening_plies = _SIX_OPENING_PLIES[level] if is_compiled() else 1
    special = special_move(state, deepener.score, opening_plies, _BLUR[6]["hard"], rng)
    return special or deepener.choose(state, plies, deadline, _blur_for_variety(state), rng)
