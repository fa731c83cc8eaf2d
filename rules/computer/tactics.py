"""Forced wins of a few moves in Line of Four and Line of Six: what a person can be expected to see.

This is plain Python and needs no allowance of time, so its answers are the same on every machine.
"""

from collections.abc import Iterator
from functools import lru_cache

from rules.computer.judgement import threats, turned
from rules.computer.masks import NEXT_PAIRS, Bits, Layout, layout, lines, members
from rules.lineoffour import Cover, State

SIGHT = 2
"""How many of a side's own moves ahead a person can be expected to see."""


def winning_moves(state: State) -> list[Cover]:
    """The moves that win at once."""
    return [move for move in state.covers() if state.apply(move).winning_lines]


def squares_handed_over(state: State) -> list[int]:
    """In a position where every move loses at once: the cells on which the other side then wins."""
    answers = (state.apply(move) for move in state.covers())
    return sorted({after.cell_of(move) for after in answers for move in winning_moves(after)})


def squares_needed(state: State, seat: int) -> list[int]:
    """The free cells on which the seat's next checker would win, in reach or not."""
    mine, theirs, _, _ = Bits.of(state)
    return threats(state.line, mine, theirs) if seat == state.to_move else threats(state.line, theirs, mine)


def win_in(state: State, seat: int, most: int = SIGHT) -> int | None:
    """The fewest moves of its own in which the seat can force a win, if `most` are enough."""
    if state.outcome:
        return 0 if state.outcome.winner == seat else None
    if state.can_swap or not state.markers[0]:
        return None
    search = _wins if seat == state.to_move else _loses
    position, squares = Bits.of(state), layout(state.board)
    return next((n for n in range(1, most + 1) if search(state.line, squares, position, n)), None)


def _wins(line: int, squares: Layout, position: Bits, moves: int) -> bool:
    if _wins_at_once(line, squares, position):
        return True
    return moves > 1 and any(
        _loses(line, squares, after, moves - 1) for after in _next(line, squares, position)
    )


def _loses(line: int, squares: Layout, position: Bits, moves: int) -> bool:
    """Whatever the side to move does, the other wins in so many moves."""
    if not position.moves or _wins_at_once(line, squares, position):
        return False
    return all(_wins(line, squares, after, moves) for after in _next(line, squares, position))


def _wins_at_once(line: int, squares: Layout, position: Bits) -> bool:
    cells = _winning_cells(line, position.mine, position.theirs)
    return any(position.moves & squares.pairs_of_cell[cell] for cell in cells)


@lru_cache(maxsize=16_384)
def _winning_cells(line: int, mine: int, theirs: int) -> list[int]:
    if line == 4:
        gaps = (whole & ~mine for whole in lines(4) if not whole & theirs)
        return [gap.bit_length() - 1 for gap in gaps if gap.bit_count() == 1]
    nearly_full = any((whole & ~(mine | theirs)).bit_count() <= 1 for whole in lines(6))
    return threats(6, mine, theirs) if nearly_full else []


def _next(line: int, squares: Layout, position: Bits) -> Iterator[Bits]:
    mine, theirs, free_pairs, moves = position
    for pair in members(moves):
        cell = squares.cell_of_pair[pair]
        changed = turned(line, mine, theirs, cell) | 1 << cell
        left = free_pairs & ~squares.pairs_of_cell[cell]
        yield Bits(theirs & ~changed, mine | changed, left, left & NEXT_PAIRS[pair])
