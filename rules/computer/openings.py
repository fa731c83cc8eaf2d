"""The choices that `split` and `swap` add, for players who estimate rather than solve.

Under `swap` they offer the most even first checker, and take one that is better than even. Under `split` they
set the marker whose best product is worst. The values are the books' where they have one, and elsewhere
come from a short look ahead.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from rules.computer import book, sixbook
from rules.computer.masks import PAIRS
from rules.lineoffour import Move, Opening, SetMarker, State, Swap
from rules.lineoffour.board import CELLS, DIGITS

Score = Callable[[State, int], float]
"""A position's score for the side to move, from a search of so many plies."""

_WORTH_OF_A_PLY = 10
"""Puts the book's distances on the scale of the estimates."""


def special_move(state: State, score: Score, plies: int, blur: float, rng: Random) -> Move | None:
    """The move that the opening calls for, or None where it is just a matter of the best square."""

    def worth(after: State) -> float:
        return _worth_of_first_checker(after, score, plies) + rng.gauss(0, blur)

    if state.can_swap:
        return Swap() if worth(state) > 0 else None
    if state.turn or state.opening is Opening.STANDARD:
        return None
    plain = replace(state, opening=Opening.STANDARD)
    worths = {pair: worth(plain.apply(pair)) for pair in PAIRS}
    if state.opening is Opening.SWAP:
        # The other player takes whichever side is better, so the best offer is the most even one.
        return min(PAIRS, key=lambda pair: abs(worths[pair]))
    best_answers = {
        digit: max(worths[pair] for pair in PAIRS if digit in (pair.low, pair.high)) for digit in DIGITS
    }
    return SetMarker(min(DIGITS, key=best_answers.__getitem__))


def _worth_of_first_checker(after: State, score: Score, plies: int) -> float:
    if entry := book.look_up(after):
        if entry.plies is None:
            return 0
        return _WORTH_OF_A_PLY * (CELLS - entry.plies) * (-1 if entry.plies % 2 else 1)
    if sixbook.is_lost(replace(after, opening=Opening.STANDARD)):
        return _WORTH_OF_A_PLY * CELLS
    # A search flatters whoever moves last in it, so take one that ends with each side.
    return -(score(after, plies) + score(after, plies + 1)) / 2
