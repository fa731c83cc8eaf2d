"""Simple seeded players that bring whole games to an end."""

from functools import cache

from rules.clanlines.moves import ChooseNumber, Nudge, Place, PlayMultiplier, PlayNudge, PlayRemove, Roll
from rules.clanlines.parts import NUMBERS, on_board, squares_for
from rules.grid import Square

# Only lines within one quarter of the board, where one choice of dice reaches every square.
_LINES = [
    frozenset(line)
    for line in (
        [Square(row + rows * i, column + columns * i) for i in range(5)]
        for row in NUMBERS
        for column in NUMBERS
        for rows, columns in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    if all(map(on_board, line)) and len({(square.row > 6, square.column > 6) for square in line}) == 1
]


def line_builder(state, rng):
    """One of Clan Lines' legal moves that leaves the mover nearest to five in a row. Dice are not thrown."""
    moves = state.legal_moves()
    rng.shuffle(moves)
    return max(moves, key=lambda move: _worth(state, move))


def _worth(state, move):
    mine = frozenset(state.squares_of(state.to_move))
    match move:
        case Roll(first, second):
            gaps = max(_LINES, key=lambda line: len(line & mine)) - mine
            reached = {s for a in first.faces for b in second.faces for s in squares_for(a, b, False)}
            return _promise(mine), len(gaps & reached)
        case PlayMultiplier() | PlayRemove():
            return _promise(mine), 6
        case ChooseNumber(number):
            squares = squares_for(state.lone_die, number, state.anywhere)
            return max(_promise(mine | {square}) for square in squares), 0
        case Place(square, piece):
            return _promise(mine - {state.pieces[state.to_move][piece]} | {square}), 0
        case Nudge(square, direction) | PlayNudge(square, direction) if square in mine:
            return _promise(mine - {square} | {square.step(direction)}), 0
    return _promise(mine), 1


@cache
def _promise(squares):
    """How full the fullest line is, then how many lines are as full."""
    counts = [len(line & squares) for line in _LINES]
    return max(counts), counts.count(max(counts))
