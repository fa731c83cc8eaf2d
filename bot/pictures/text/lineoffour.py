"""A Line of Four position as alt text and as a grid."""

from collections.abc import Iterable

from bot.pictures.text.layout import code_block, listed
from rules.lineoffour import State
from rules.lineoffour.board import BLACK, CELLS, DIGITS, FREE, SIDE, STANDARD_BOARD, WHITE

_NAMES = {BLACK: "Black", WHITE: "White"}
_EMOJI = {BLACK: "⚫", WHITE: "⚪", FREE: "🟦"}
_REACH_EMOJI = "🟨"
_KEYCAP = "\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"
_ROWS = [range(start, start + SIDE) for start in range(0, CELLS, SIDE)]


def title(state: State) -> str:
    return "Line of Four" if state.line == 4 else "Line of Six"


def reach(state: State) -> set[int]:
    """The cells that the side to move can cover."""
    return {state.cell_of(cover) for cover in state.covers()}


def result(state: State) -> str:
    if state.outcome is None:
        return f"{_NAMES[state.colour_of(state.to_move)]} is next."
    if state.outcome.winner is None:
        return f"A draw: {state.outcome.reason}."
    return f"{_NAMES[state.colour_of(state.outcome.winner)]} wins with {state.outcome.reason}."


def describe(state: State, *, marks: bool) -> str:
    sentences = [f"{title(state)} board.", result(state), f"{_markers(state)}."]
    for colour, name in _NAMES.items():
        covered = (cell for cell in range(CELLS) if state.cells[cell] == colour)
        sentences.append(f"{name} covers: {_numbers(state, covered)}.")
    if marks and state.last_cell is not None:
        sentences.append(f"Newest checker: {state.board[state.last_cell]}.")
    if state.turned:
        sentences.append(f"Turned: {_numbers(state, state.turned)}.")
    sentences += [f"Winning line: {_numbers(state, line)}." for line in state.winning_lines]
    if marks and (cells := reach(state)):
        sentences.append(f"Within reach: {'all' if len(cells) == CELLS else _numbers(state, sorted(cells))}.")
    if state.board != STANDARD_BOARD:
        sentences.append(f"The rows are: {'; '.join(_numbers(state, row) for row in _ROWS)}.")
    return " ".join(sentences)


def grid(state: State, *, marks: bool = True) -> str:
    """Emoji to see the lines by, then a table, since no emoji can carry a square's number."""
    within_reach = reach(state) if marks else set()
    emoji = [_REACH_EMOJI if cell in within_reach else _EMOJI[state.cells[cell]] for cell in range(CELLS)]
    entries = [_entry(state, cell, cell in within_reach) for cell in range(CELLS)]
    legend = [f"{_EMOJI[BLACK]} `B` Black · {_EMOJI[WHITE]} `W` White"]
    if within_reach:
        legend.append(f"{_REACH_EMOJI} `[ ]` within reach")
    if state.winning_lines:
        legend.append("`* *` the winning line")
    elif state.last_cell is not None:
        legend.append("`( )` newest · `~` turned" if state.turned else "`( )` newest")
    return "\n".join(
        [
            *("".join(emoji[cell] for cell in row) for row in _ROWS),
            code_block("".join(entries[cell] for cell in row) for row in _ROWS),
            "".join("🔴" if digit in state.markers else f"{digit}{_KEYCAP}" for digit in DIGITS),
            f"**{_markers(state)}**",
            *(f"-# {line}" for line in legend),
        ]
    )


def _entry(state: State, cell: int, within_reach: bool) -> str:
    colour = state.cells[cell]
    if colour == FREE:
        return f"[{state.board[cell]:>2}]" if within_reach else f" {state.board[cell]:>2} "
    initial = _NAMES[colour][0]
    if any(cell in line for line in state.winning_lines):
        return f" *{initial}*"
    if cell == state.last_cell and not state.winning_lines:
        return f" ({initial})"
    return f" ~{initial} " if cell in state.turned and not state.winning_lines else f"  {initial} "


def _numbers(state: State, cells: Iterable[int]) -> str:
    return listed(state.board[cell] for cell in cells)


def _markers(state: State) -> str:
    low, high = state.markers
    if not low:
        return f"One marker on {high}" if high else "No marker set yet"
    return f"Both markers on {low}" if low == high else f"Markers on {low} and {high}"
