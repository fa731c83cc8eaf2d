"""The last rounds of a short game, in which a clan plays for the longest row that it has time to make."""

from collections.abc import Mapping
from functools import lru_cache
from math import exp, sqrt

from rules.clanlines.parts import NUMBERS
from rules.clanlines.standing import Standing, leader
from rules.computer.clans.prospects import (
    INDEX,
    SQUARES,
    SURROUNDINGS,
    THROWS_BY_ROLL,
    THROWS_OF_A_ROLL,
    fullest_lines,
    throws_filling,
    turns_on_empty_board,
)
from rules.computer.masks import mask, members

CLOSING_ROUNDS = 6
"""Until then, the way to five in a row is also the way to a long one."""

_STEPS = [
    (len(NUMBERS) * down + across, mask(INDEX[at] for at in SQUARES if at.column + across in NUMBERS))
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
]
"""For each way that a row can run: how far its next square's bit is, and the squares that have one."""
_LINES_WEIGHED = 3
_WORTH_OF_ANOTHER_ROW = 0.2
"""In pieces. It only settles a tie."""
_DOUBT = 0.2
"""In pieces: how far one more turn, of any clan, may upset the lengths that are expected."""


@lru_cache(maxsize=4096)
def standing_of(own: int) -> Standing:
    """As `standing` gives it, several times as fast."""
    found, starts = Standing(min(own, 1), own.bit_count()), [own] * len(_STEPS)
    while True:
        starts = [own & fits & each >> shift for each, (shift, fits) in zip(starts, _STEPS, strict=True)]
        if not any(starts):
            return found
        found = Standing(found.length + 1, sum(map(int.bit_count, starts)))


def share(board: tuple[int, ...], turns: Mapping[int, int], me: int, anywhere: bool) -> float:
    """One seat's chance to end ahead, when each seat still in has so many `turns`. Exact if none has any."""
    if not any(turns.values()):
        winner = leader({seat: standing_of(board[seat]) for seat in turns})
        return 1 / len(turns) if winner is None else float(winner == me)
    everyone, doubt = sum(board), _DOUBT * sqrt(sum(turns.values()))
    strengths = {
        seat: exp(_expected(board[seat], everyone ^ board[seat], left, anywhere) / doubt)
        for seat, left in turns.items()
    }
    return strengths[me] / sum(strengths.values())


@lru_cache(maxsize=4096)
def _expected(own: int, others: int, turns: int, anywhere: bool) -> float:
    """The length of the clan's longest row at the end, if it is left alone."""
    length, rows = standing_of(own)
    best = float(length)
    for line in _best_lines(own, anywhere) if turns else ():
        best = max(best, _length(line, own & SURROUNDINGS[line], others & line, turns, anywhere))
    # More rows of this length count only as long as none has grown.
    return best + _WORTH_OF_ANOTHER_ROW * min(rows - 1, 3) * max(0, 1 - (best - length)) * bool(own)


@lru_cache(maxsize=4096)
def _best_lines(own: int, anywhere: bool) -> list[int]:
    def promise(line: int) -> tuple[int, float]:
        return -standing_of(own & line).length, turns_on_empty_board(line, own & line, anywhere)

    return sorted(fullest_lines(own)[1], key=promise)[:_LINES_WEIGHED]


@lru_cache(maxsize=16_384)
def _length(line: int, own: int, others: int, turns: int, anywhere: bool) -> float:
    """Within one line, with the best dice each turn. After the next, only pieces in the line count."""
    held = own & line
    if not turns or held == line:
        return standing_of(held).length
    missed = _length(line, held, others, turns - 1, anywhere)
    gaps = sorted(
        (
            (
                _length(line, held | 1 << gap, others & ~(1 << gap), turns - 1, anywhere) - missed,
                throws_filling(gap, own, others, anywhere),
            )
            for gap in members(line & ~own)
        ),
        reverse=True,
    )
    best = 0.0
    for unused in THROWS_BY_ROLL:
        total = 0.0
        for gain, throws in gaps:
            total += gain * (throws & unused).bit_count()
            unused &= ~throws
        best = max(best, total)
    return missed + best / THROWS_OF_A_ROLL
