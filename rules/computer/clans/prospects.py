"""How many turns a clan still needs for five in a row, worked out from the odds of the dice.

Squares are bits of one integer. So are throws: 36 bits for each of the three choices of dice.
"""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from itertools import product
from operator import or_

from rules.clanlines.parts import LETTERS, NUMBERS, neighbours, on_board, squares_for
from rules.clanlines.state import ROLLS
from rules.computer.masks import mask, members
from rules.grid import Square

FIVE = len(LETTERS)
THROWS_OF_A_ROLL = 36
SQUARES = tuple(Square(row, column) for row in NUMBERS for column in NUMBERS)
INDEX = {square: index for index, square in enumerate(SQUARES)}

THROWS_BY_ROLL = tuple(((1 << THROWS_OF_A_ROLL) - 1) << THROWS_OF_A_ROLL * roll for roll in range(len(ROLLS)))

_NEIGHBOURS = tuple(mask(INDEX[other] for other in neighbours(square)) for square in SQUARES)
_TURNS_FROM_NOTHING = 18.0
_LINES_WEIGHED = 4
_PIECES_FOR_A_SECOND_WAY = 3
"""A lone piece lies on many lines. Counting them would make it look better than two in a row."""


def mask_of(squares: Iterable[Square]) -> int:
    return mask(map(INDEX.__getitem__, squares))


def _lines() -> list[int]:
    spans = (
        [Square(row + down * step, column + across * step) for step in range(FIVE)]
        for row, column in SQUARES
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    return [mask_of(span) for span in spans if on_board(span[-1])]


_LINES = _lines()
SURROUNDINGS = {line: reduce(or_, (_NEIGHBOURS[square] for square in members(line))) for line in _LINES}
_LINES_OF_SQUARE = tuple(
    mask(i for i, line in enumerate(_LINES) if line >> square & 1) for square in INDEX.values()
)


@cache
def _throws_giving(anywhere: bool) -> tuple[int, ...]:
    """For each square, the throws that give it."""
    throws = [0] * len(SQUARES)
    every = (faces for roll in ROLLS for faces in product(roll.first.faces, roll.second.faces))
    for bit, (a, b) in enumerate(every):
        for square in squares_for(a, b, anywhere):
            throws[INDEX[square]] |= 1 << bit
    return tuple(throws)


def throws_filling(gap: int, own: int, others: int, anywhere: bool) -> int:
    """Those that give the square, or if it is free, one of the clan's pieces beside it."""
    giving = _throws_giving(anywhere)
    throws = giving[gap]
    if not others >> gap & 1:
        for anchor in members(_NEIGHBOURS[gap] & own):
            throws |= giving[anchor]
    return throws


@lru_cache(maxsize=4096)
def fullest_lines(own: int) -> tuple[int, tuple[int, ...]]:
    """The most pieces that a clan has in any line of five squares, and the lines that have so many."""
    holding = [0] * (FIVE + 1)
    for square in members(own):
        through = _LINES_OF_SQUARE[square]
        for pieces in range(FIVE, 1, -1):
            holding[pieces] |= holding[pieces - 1] & through
        holding[1] |= through
    most = sum(map(bool, holding))
    return most, tuple(_LINES[line] for line in members(holding[most]))


@lru_cache(maxsize=4096)
def turns_needed(own: int, others: int, anywhere: bool, *, can_nudge: bool = False) -> float:
    """For a clan that is left alone from now on. `can_nudge` is for one that holds the Nudge card."""
    most, lines = fullest_lines(own)
    if most in (0, FIVE):
        return 0 if most else _TURNS_FROM_NOTHING
    promising = sorted(lines, key=lambda line: turns_on_empty_board(line, own & line, anywhere))
    turns = []
    for line in promising[:_LINES_WEIGHED]:
        # Leaving out the pieces that are too far off to matter lets many positions share an answer.
        turns.append(_turns(line, own & SURROUNDINGS[line], others & line, anywhere))
        if can_nudge:
            steps = (gap for gap in members(line & ~own & ~others) if _NEIGHBOURS[gap] & own & ~line)
            turns += [1 + turns_on_empty_board(line, own & line | 1 << gap, anywhere) for gap in steps]
    best, *rest = sorted(turns)
    if most < _PIECES_FOR_A_SECOND_WAY:
        return best
    # A second way to finish makes more throws useful, though the two share most of them.
    return best / (1 + 0.15 * sum((best / other) ** 2 for other in rest[:2]))


@cache
def turns_on_empty_board(line: int, held: int, anywhere: bool) -> float:
    return 0 if held == line else _turns(line, held, 0, anywhere)


@lru_cache(maxsize=16_384)
def _turns(line: int, own: int, others: int, anywhere: bool) -> float:
    """Exact for the next piece. For those after it, only the pieces in the line are counted."""
    gaps = sorted(
        (
            turns_on_empty_board(line, own & line | 1 << gap, anywhere),
            throws_filling(gap, own, others, anywhere),
        )
        for gap in members(line & ~own)
    )
    best = 1000.0
    for roll in THROWS_BY_ROLL:
        useful, total = 0, float(THROWS_OF_A_ROLL)
        for turns_after, throws in gaps:
            new = throws & roll & ~useful
            total += new.bit_count() * turns_after
            useful |= new
        if useful:
            best = min(best, total / useful.bit_count())
    # A rival's piece in a later gap has to be hit directly, which takes about twice as long.
    return best + (8 * (line & others).bit_count() if len(gaps) > 1 else 0)
