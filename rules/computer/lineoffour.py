"""The five computer opponents of Line of Four and Line of Six."""

import math
import time
from contextlib import suppress
from importlib import import_module
from random import Random
from typing import NamedTuple

from rules.computer import sixbook
from rules.computer.kernel import Heed, numba_installed
from rules.computer.lookahead import Lookahead
from rules.computer.masks import checkers
from rules.computer.openings import special_move
from rules.computer.sixsolver import SixSolver
from rules.computer.solver import Solver, likeliest_first
from rules.lineoffour import Cover, Move, Opening, State
from rules.lineoffour.board import CELLS, STANDARD_BOARD

LEVELS = ("beginner", "easy", "medium", "hard", "perfect")
COMPILED_MODULES = tuple(f"rules.computer.kernel.{name}" for name in ("prover", "deepener", "sixprover"))

PERFECT_CAP_SECONDS = 60
"""In Line of Four. At the cap, `perfect` plays the move that has held out against the deepest search."""
OFFER_SECONDS = 1.5
"""In Line of Four, for the lone marker of `split` and the first checker of `swap`. Outside the book, proving
one of these best means solving most of the 45 first moves, and seldom saves the game in theory."""
PREPARED_CHECKERS = 3
"""With more checkers than this on the board, `perfect` is quick enough without preparing."""
SIX_SECONDS = 1.5
"""What the top level spends on a move in Line of Six that it has not proved."""
SIX_EXACT_CHECKERS, SIX_PROOF_SECONDS = 8, 10
"""From so many checkers on, the top level in Line of Six first tries for this long to prove the result.
It is the earliest stage at which nine positions in ten are solved in that time."""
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
_SIX_PLIES_AFTER_A_PROOF = 7
_SHARE_FOR_A_PROOF = 0.75


class Decision(NamedTuple):
    move: Move
    proved: bool = False
    """Whether the top level of Line of Six knows how best play ends. The others never say."""
    winner: int | None = None
    """If it is proved, None is a draw."""


def needs_kernel(level: str) -> bool:
    return level in ("hard", "perfect")


def available_levels() -> tuple[str, ...]:
    """The levels to offer on this machine.

    Without Numba, those that need it can't live up to their names. `choose` still plays them, more weakly.
    """
    return tuple(level for level in LEVELS if numba_installed() or not needs_kernel(level))


def warm_up() -> None:
    """Loads the compiled searches, and compiles them first if no earlier process has."""
    for name in COMPILED_MODULES:
        import_module(name)


def is_compiled() -> bool:
    """Whether the searches run compiled. Unlike `available_levels`, this loads Numba to find out."""
    from rules.computer.kernel.jit import IS_COMPILED

    return IS_COMPILED


def choose(state: State, level: str, seed: int, seconds: float | None = None) -> Move:
    """A move for the side to move. `seconds` replaces the time that `perfect` is allowed."""
    return decide(state, level, seed, seconds).move


def decide(state: State, level: str, seed: int, seconds: float | None = None) -> Decision:
    """The move of `choose`, with what the level knows of the result."""
    if level not in LEVELS:
        raise ValueError(f"there is no level called {level!r}")
    if state.outcome:
        raise ValueError("the game is over")
    rng = Random(seed)
    if level == "perfect" and state.line == 6:
        return _strongest_in_six(state, seconds, rng)
    if level == "perfect":
        return Decision(_solve_four(state, seconds, rng))
    if level == "hard" and state.line == 6:
        return Decision(_search_six(state, level, _seconds_for_hard(), rng))
    return Decision(_look_ahead(state, level, rng))


def worth_preparing(state: State, level: str) -> list[State]:
    """While the other side is to move: the positions that could keep the level thinking, likeliest first.

    There are 45 first moves, so an opponent who takes 10 s leaves time for only a few of them.
    """
    # On the standard board the book has every slow position.
    if level != "perfect" or state.line != 4 or state.board == STANDARD_BOARD:
        return []
    if checkers(state) > PREPARED_CHECKERS:
        return []
    following = map(state.apply, likeliest_first(state))
    return [after for after in following if checkers(after) <= PREPARED_CHECKERS]


def prepare(state: State, seed: int, heed: Heed) -> Move | None:
    """The move of `perfect` in Line of Four, which is not hurried even over an offer. `heed` can stop it.

    The search calls `heed` every 100,000 nodes, about 20 ms, but not while it is being loaded.

    None in plain Python, which would take too long over the move, and call `heed` too seldom.
    """
    return _solve_four(state, PERFECT_CAP_SECONDS, Random(seed), heed) if is_compiled() else None


def _look_ahead(state: State, level: str, rng: Random) -> Move:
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


def _solve_four(state: State, seconds: float | None, rng: Random, heed: Heed | None = None) -> Move:
    is_offer = state.turn == 0 and state.opening is not Opening.STANDARD
    if seconds is None:
        seconds = OFFER_SECONDS if is_offer else PERFECT_CAP_SECONDS
    solver = Solver(state, seconds=seconds, heed=heed)
    if not state.can_swap:
        # An offer is usually lost in theory, and then holding out longest is all that there is to it.
        return solver.best_move(state, rng, hurry=not is_offer)
    found = solver.solve(state, rng, hurry=True)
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

    plies = _HARD_PLIES[6] if level == "hard" else CELLS
    deadline = time.monotonic() + seconds
    deepener = Deepener(state.board)
    opening_plies = _SIX_OPENING_PLIES[level] if is_compiled() else 1
    special = special_move(state, deepener.score, opening_plies, _BLUR[6]["hard"], rng)
    return special or deepener.choose(state, plies, deadline, _blur_for_variety(state), rng)


def _strongest_in_six(state: State, seconds: float | None, rng: Random) -> Decision:
    """Given 0.15 s a move, as in the ladder's benchmark, it finds few proofs before 10 checkers."""
    if move := sixbook.winning_move(state):
        return Decision(move, True, state.to_move)
    if checkers(state) < SIX_EXACT_CHECKERS:
        return Decision(_search_six(state, "perfect", SIX_SECONDS if seconds is None else seconds, rng))
    to_prove = SIX_PROOF_SECONDS if seconds is None else seconds * _SHARE_FOR_A_PROOF
    to_search = SIX_SECONDS if seconds is None else seconds - to_prove
    solver = SixSolver(state, seconds=to_prove)
    found = solver.solve(state)
    if not found.known:
        return Decision(_search_six(state, "perfect", to_search, rng))
    assert found.move is not None
    return Decision(
        _as_good_but_keener(state, found.winner, solver, to_search, rng) or found.move, True, found.winner
    )


def _as_good_but_keener(
    state: State, winner: int | None, solver: SixSolver, seconds: float, rng: Random
) -> Move | None:
    """A proof neither hurries to win nor resists, so prefer a short search's move if it is as good."""
    from rules.computer.kernel.deepener import Deepener

    deepener, deadline = Deepener(state.board), time.monotonic() + seconds
    move = deepener.choose(state, _SIX_PLIES_AFTER_A_PROOF, deadline, 0, rng)
    after = state.apply(move)
    with suppress(TimeoutError):
        if winner == state.to_move:
            return move if deepener.sees_a_loss(after, _SIX_PLIES_AFTER_A_PROOF - 1, deadline) else None
        if winner is not None or not solver.wins(after, after.to_move):
            return move
    return None
