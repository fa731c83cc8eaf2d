"""The level `auto` in Line of Four and Line of Six."""

from random import Random
from typing import NamedTuple

from rules.computer import lineoffour
from rules.computer.masks import Bits, lines
from rules.computer.tactics import winning_moves
from rules.lineoffour import Cover, Move, State
from rules.lineoffour.board import SIDE
from rules.strength import STRONGEST, WEAKEST, nearest, rung_for_a_move

AIMLESS = "aimless"
_NAMED = {"beginner": 32, "easy": 58, "medium": 77, "hard": 89, "perfect": STRONGEST}
RUNGS = {AIMLESS: WEAKEST, **_NAMED}

_MOVES_NOTICED = 5
_HURRIED_SECONDS = 0.25
"""The longest that `hard` takes. While that is the nearest level, `perfect` gets no more."""


class Attention(NamedTuple):
    """How one move is thought about."""

    rung: str
    seconds: float | None = None


def strongest() -> int:
    """The top of the scale on this machine."""
    return RUNGS[lineoffour.available_levels()[-1]]


def level_near(strength: int) -> str:
    return nearest(_NAMED, strength)


def attention(strength: int, seed: int) -> Attention:
    # The move itself is drawn from the same seed, and must not depend on this lot.
    rung = rung_for_a_move(RUNGS, strength, Random(f"attention {seed}"))
    return Attention(rung, _HURRIED_SECONDS if rung == "perfect" != level_near(strength) else None)


def choose(state: State, strength: int, seed: int, seconds: float | None = None) -> Move:
    """A move for the side to move. `seconds` replaces the time that `perfect` is allowed."""
    rung, hurried = attention(strength, seed)
    if rung == AIMLESS:
        return _aimless(state, Random(seed))
    return lineoffour.choose(state, rung, seed, seconds or hurried)


def _aimless(state: State, rng: Random) -> Move:
    """It takes a win, but has a novice's idea of a good square: room in Line of Four, the middle in Six."""
    if state.sets_one_marker:
        return rng.choice(state.legal_moves())
    if wins := winning_moves(state):
        return rng.choice(wins)
    mine, moves = Bits.of(state).mine, state.covers()

    def promise(move: Cover) -> int:
        cell = state.cell_of(move)
        if state.line == 6:
            return sum(place in (0, SIDE - 1) for place in divmod(cell, SIDE))
        return sum(1 + (line & mine).bit_count() for line in lines(4) if line >> cell & 1)

    return min(rng.sample(moves, min(_MOVES_NOTICED, len(moves))), key=promise)
