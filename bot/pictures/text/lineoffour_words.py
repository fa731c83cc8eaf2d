"""A Line of Four position in sentences: the words style, and alt text."""

from collections.abc import Iterable
from functools import lru_cache

from bot.locales import N_, Language, _, current_language
from bot.pictures.text.layout import alt_text, listed
from bot.pictures.text.places import by_row, course, spot
from rules.grid import Square
from rules.lineoffour import State
from rules.lineoffour.board import (
    BLACK,
    CELLS,
    FREE,
    RAYS,
    SIDE,
    STANDARD_BOARD,
    WHITE,
    enclosed,
    lines_through,
)

ROWS = [range(start, start + SIDE) for start in range(0, CELLS, SIDE)]
_FOURS = {sum(1 << at for at in (cell, *ray[:3])) for cell in range(CELLS) for ray in RAYS[cell] if ray[2:]}
_ENDINGS = {
    "four in a row": N_("{side} wins with four in a row."),
    "six in a row": N_("{side} wins with six in a row."),
    "no move left": N_("A draw: no move left."),
    "board full": N_("A draw: board full."),
    "cancelled": N_("The game was cancelled."),
}


def title(state: State) -> str:
    return "Line of Four" if state.line == 4 else "Line of Six"


def side_name(colour: str) -> str:
    return _("Black") if colour == BLACK else _("White")


def reach(state: State) -> set[int]:
    """The cells that the side to move can cover."""
    return {state.cell_of(cover) for cover in state.covers()}


def result(state: State) -> str:
    if state.outcome is None:
        return _("{side} is next.", side=side_name(state.colour_of(state.to_move)))
    winner, reason = state.outcome.winner, state.outcome.reason
    if winner is None:
        return _(_ENDINGS.get(reason, N_("A draw.")))
    return _(_ENDINGS.get(reason, N_("{side} wins.")), side=side_name(state.colour_of(winner)))


def markers(state: State) -> str:
    low, high = state.markers
    if not low:
        return _("One marker on {digit}", digit=high) if high else _("No marker set yet")
    if low == high:
        return _("Both markers on {digit}", digit=low)
    return _("Markers on {low} and {high}", low=low, high=high)


def describe(state: State, *, marks: bool) -> str:
    """Without `marks` it names no product, but for a scrambled board's order."""
    heading = [_("{game} board.", game=title(state)), result(state), f"{markers(state)}."]
    return alt_text(
        [
            *heading,
            *_latest(state, marks),
            *_sides(state),
            *_within_reach(state, marks),
            *(_numbering(state) if marks or state.board != STANDARD_BOARD else ()),
            *(_lines(state) if marks else ()),
        ]
    )


def in_words(state: State, *, marks: bool = True) -> str:
    """What changes comes first, so that a listener can stop early."""
    return "\n".join(
        [
            f"{markers(state)}. {result(state)}",
            *_latest(state, marks),
            *_lines(state),
            *_sides(state),
            *_within_reach(state, marks),
            " ".join(_numbering(state)),
        ]
    )


def in_brief(state: State, *, marks: bool) -> str:
    """For each step of a game. The keys say what is within reach, and the numbering never changes."""
    return "\n".join([f"{markers(state)}.", *_latest(state, marks), *_lines(state), *_sides(state)])


def _square(cell: int) -> Square:
    return Square(cell // SIDE + 1, cell % SIDE + 1)


def _numbers(state: State, cells: Iterable[int]) -> str:
    return listed(state.board[cell] for cell in cells)


def _latest(state: State, marks: bool) -> list[str]:
    if state.last_cell is None:
        return []
    where = spot(_square(state.last_cell))
    sentences = [
        _("Newest checker: {number}, at {square}.", number=state.board[state.last_cell], square=where)
        if marks
        else _("Newest checker: {square}.", square=where)
    ]
    if state.turned:
        sentences.append(_("Turned: {squares}.", squares=by_row(map(_square, state.turned))))
    return sentences + [
        _(
            "Winning line: {numbers}, {course}.",
            numbers=_numbers(state, line),
            course=course([_square(cell) for cell in line]),
        )
        for line in state.winning_lines
    ]


def _sides(state: State) -> list[str]:
    return [
        _(
            "{side} covers: {squares}.",
            side=side_name(colour),
            squares=by_row(_square(cell) for cell in range(CELLS) if state.cells[cell] == colour),
        )
        for colour in (BLACK, WHITE)
    ]


def _within_reach(state: State, marks: bool) -> list[str]:
    cells = reach(state) if marks else set()
    if len(cells) == CELLS:
        return [_("Within reach: all.")]
    numbers = sorted(state.board[cell] for cell in cells)
    return [_("Within reach: {squares}.", squares=listed(numbers))] if cells else []


def _numbering(state: State) -> tuple[str, ...]:
    return _rows_in_words(state.board, current_language())


@lru_cache(maxsize=64)
def _rows_in_words(board: tuple[int, ...], language: Language) -> tuple[str, ...]:
    return tuple(
        _("Row {row} has {numbers}.", row=row, numbers=listed(board[cell] for cell in cells))
        for row, cells in enumerate(ROWS, start=1)
    )


def _might_win(state: State, colour: str) -> Iterable[int]:
    """The free cells worth a closer look: in Line of Four, the last of any four in a row."""
    free = [cell for cell, held in enumerate(state.cells) if held == FREE]
    if state.line != 4:
        return free
    mine = sum(1 << cell for cell, held in enumerate(state.cells) if held == colour)
    lacking = {four & ~mine for four in _FOURS}
    return [cell for cell in free if 1 << cell in lacking]


def _line_made(state: State, cell: int, colour: str) -> tuple[int, ...] | None:
    """In Line of Six the line may run through a checker that this one turns."""
    changed = (cell, *(enclosed(state.cells, cell, colour) if state.line == 6 else ()))
    cells = state.cells
    for index in changed:
        cells = cells[:index] + colour + cells[index + 1 :]
    return next((line for index in changed for line in lines_through(cells, index, state.line)), None)


def _lines(state: State) -> list[str]:
    """Each free square that would win, whether or not the markers reach it."""
    if state.outcome:
        return []
    return [
        _(
            "{side} needs {number}, at {square}, for a line {course}.",
            side=side_name(colour),
            number=state.board[cell],
            square=spot(_square(cell)),
            course=course([_square(each) for each in line]),
        )
        for colour in (state.colour_of(state.to_move), state.colour_of(1 - state.to_move))
        if state.cells.count(colour) >= 3
        for cell in _might_win(state, colour)
        if (line := _line_made(state, cell, colour))
    ]
