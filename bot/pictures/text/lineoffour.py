"""A Line of Four position as alt text and as a grid."""

from collections.abc import Iterable

from bot.locales import N_, _, pgettext
from bot.pictures.text.layout import code_block, listed
from rules.lineoffour import State
from rules.lineoffour.board import BLACK, CELLS, DIGITS, FREE, SIDE, STANDARD_BOARD, WHITE

_NAMES = {BLACK: N_("Black"), WHITE: N_("White")}
_ENDINGS = {
    "four in a row": N_("{side} wins with four in a row."),
    "six in a row": N_("{side} wins with six in a row."),
    "no move left": N_("A draw: no move left."),
    "board full": N_("A draw: board full."),
}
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
        return _("{side} is next.", side=_(_NAMES[state.colour_of(state.to_move)]))
    winner, reason = state.outcome.winner, state.outcome.reason
    if winner is None:
        return _(_ENDINGS.get(reason, N_("A draw.")))
    return _(_ENDINGS.get(reason, N_("{side} wins.")), side=_(_NAMES[state.colour_of(winner)]))


def describe(state: State, *, marks: bool) -> str:
    sentences = [_("{game} board.", game=title(state)), result(state), f"{_markers(state)}."]
    for colour, name in _NAMES.items():
        covered = (cell for cell in range(CELLS) if state.cells[cell] == colour)
        sentences.append(_("{side} covers: {numbers}.", side=_(name), numbers=_numbers(state, covered)))
    if marks and state.last_cell is not None:
        sentences.append(_("Newest checker: {number}.", number=state.board[state.last_cell]))
    if state.turned:
        sentences.append(_("Turned: {numbers}.", numbers=_numbers(state, state.turned)))
    sentences += [
        _("Winning line: {squares}.", squares=_numbers(state, line)) for line in state.winning_lines
    ]
    cells = sorted(reach(state)) if marks else []
    if len(cells) == CELLS:
        sentences.append(_("Within reach: all."))
    elif cells:
        sentences.append(_("Within reach: {squares}.", squares=_numbers(state, cells)))
    if state.board != STANDARD_BOARD:
        sentences.append(_("The rows are: {rows}.", rows="; ".join(_numbers(state, row) for row in _ROWS)))
    return " ".join(sentences)


def grid(state: State, *, marks: bool = True) -> str:
    """Emoji to see the lines by, then a table, since no emoji can carry a square's number."""
    within_reach = reach(state) if marks else set()
    emoji = [_REACH_EMOJI if cell in within_reach else _EMOJI[state.cells[cell]] for cell in range(CELLS)]
    entries = [_entry(state, cell, cell in within_reach) for cell in range(CELLS)]
    legend = [" · ".join(f"{_EMOJI[side]} `{_initial(side)}` {_(name)}" for side, name in _NAMES.items())]
    if within_reach:
        legend.append(f"{_REACH_EMOJI} `[ ]` " + _("within reach"))
    if state.winning_lines:
        legend.append("`* *` " + _("the winning line"))
    elif state.last_cell is not None:
        legend.append(_("`( )` newest · `~` turned") if state.turned else _("`( )` newest"))
    return "\n".join(
        [
            *("".join(emoji[cell] for cell in row) for row in _ROWS),
            code_block("".join(entries[cell] for cell in row) for row in _ROWS),
            "".join("🔴" if digit in state.markers else f"{digit}{_KEYCAP}" for digit in DIGITS),
            f"**{_markers(state)}**",
            *(f"-# {line}" for line in legend),
        ]
    )


def _initial(colour: str) -> str:
    if colour == BLACK:
        return pgettext("one letter for Black in a grid", "B")
    return pgettext("one letter for White in a grid", "W")


def _entry(state: State, cell: int, within_reach: bool) -> str:
    colour = state.cells[cell]
    if colour == FREE:
        return f"[{state.board[cell]:>2}]" if within_reach else f" {state.board[cell]:>2} "
    initial = _initial(colour)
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
        return _("One marker on {digit}", digit=high) if high else _("No marker set yet")
    if low == high:
        return _("Both markers on {digit}", digit=low)
    return _("Markers on {low} and {high}", low=low, high=high)
