"""The position notation: `<36 cells> <marker> <marker> [36 numbers with commas, if scrambled]`."""

import re
from dataclasses import replace

from rules.errors import MalformedPosition
from rules.lineoffour.board import BLACK, CELLS, FREE, RAYS, STANDARD_BOARD, WHITE, lines_through
from rules.lineoffour.state import Opening, State
from rules.phrases import CountedPhrase, Phrase


def write_position(state: State) -> str:
    text = f"{state.cells} {state.markers[0]} {state.markers[1]}"
    return text if state.board == STANDARD_BOARD else f"{text} {','.join(map(str, state.board))}"


def read_position(text: str, line: int = 4) -> State:
    """`line` is 6 for Line of Six. Raises `MalformedPosition` if it is unreadable or plainly impossible.

    >>> read_position("....................X............... 4 7").to_move
    1
    """
    fields = text.split(maxsplit=3)
    if len(fields) < 3:
        raise MalformedPosition(Phrase("a position is 36 cells and two markers, with spaces between"))
    cells = fields[0].upper()
    if len(cells) != CELLS:
        raise MalformedPosition(
            CountedPhrase("there is {count} cell, not 36", "there are {count} cells, not 36", len(cells))
        )
    if set(cells) - {FREE, BLACK, WHITE}:
        raise MalformedPosition(Phrase("each cell must be . or X or O"))
    if not all(re.fullmatch("[0-9]", field) for field in fields[1:3]):
        raise MalformedPosition(Phrase("each marker must be a digit from 1 to 9, or 0 if it is not set"))
    low, high = sorted(int(field) for field in fields[1:3])
    board = _read_board(fields[3]) if len(fields) == 4 else STANDARD_BOARD
    blacks, whites = cells.count(BLACK), cells.count(WHITE)
    # Line of Six turns checkers, so there the colours need not balance.
    if line == 4 and blacks - whites not in (0, 1):
        raise MalformedPosition(
            Phrase("{x} X and {o} O: X must have as many as O, or one more", x=blacks, o=whites)
        )
    state = State(line=line, board=board, cells=cells, markers=(low, high), turn=blacks + whites)
    if not state.turn:
        if low:
            raise MalformedPosition(Phrase("both markers are set, but their product is not covered"))
        return replace(state, opening=Opening.SPLIT, turn=1) if high else state
    return _with_last_move(state)


def _read_board(text: str) -> tuple[int, ...]:
    numbers = [number.strip() for number in text.split(",")]
    if sorted(numbers) != sorted(map(str, STANDARD_BOARD)):
        raise MalformedPosition(
            Phrase("a scrambled board must list each of the 36 products once, with commas")
        )
    return tuple(map(int, numbers))


def _with_last_move(state: State) -> State:
    last, mover = state.last_cell, state.colour_of(1 - state.to_move)
    if last is None:
        raise MalformedPosition(Phrase("there are checkers on the board, so both markers must be set"))
    if state.cells[last] != mover:
        raise MalformedPosition(
            Phrase(
                "the markers make {product}, so {side}, who moved last, must cover that square",
                product=state.board[last],
                side=mover,
            )
        )
    if state.line == 6:
        return _with_sixes(state, last)
    before = state.cells[:last] + FREE + state.cells[last + 1 :]
    if any(before[cell] != FREE and lines_through(before, cell, 4) for cell in range(CELLS)):
        raise MalformedPosition(Phrase("a line of four was complete before the last move"))
    return replace(state, winning_lines=tuple(lines_through(state.cells, last, 4))).judged()


def _with_sixes(state: State, last: int) -> State:
    """A six may be made of turned checkers, so it need not pass through the last one."""
    covered = (cell for cell in range(CELLS) if state.cells[cell] != FREE)
    sixes = sorted({six for cell in covered for six in lines_through(state.cells, cell, 6)})
    within_reach = {last, *(cell for ray in RAYS[last] for cell in ray)}
    if any(state.cells[six[0]] != state.cells[last] or within_reach.isdisjoint(six) for six in sixes):
        raise MalformedPosition(Phrase("a line of six was complete before the last move"))
    return replace(state, winning_lines=tuple(sixes)).judged()
