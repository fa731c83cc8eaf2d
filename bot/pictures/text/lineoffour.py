"""A Line of Four position as a grid of emoji."""

from bot.locales import _, pgettext
from bot.pictures.text.layout import code_block
from bot.pictures.text.lineoffour_words import ROWS, describe, markers, reach, result, side_name, title
from rules.lineoffour import State
from rules.lineoffour.board import BLACK, CELLS, DIGITS, FREE, WHITE

__all__ = ["CHECKERS", "describe", "grid", "reach", "result", "title"]

CHECKERS = {BLACK: "⚫", WHITE: "⚪"}
_EMOJI = {**CHECKERS, FREE: "🟦"}
_REACH_EMOJI = "🟨"
_KEYCAP = "\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"


def grid(state: State, *, marks: bool = True) -> str:
    """Emoji to see the lines by, then a table, since no emoji can carry a square's number."""
    within_reach = reach(state) if marks else set()
    emoji = [_REACH_EMOJI if cell in within_reach else _EMOJI[state.cells[cell]] for cell in range(CELLS)]
    entries = [_entry(state, cell, cell in within_reach) for cell in range(CELLS)]
    legend = [" · ".join(f"{_EMOJI[side]} `{_initial(side)}` {side_name(side)}" for side in (BLACK, WHITE))]
    if within_reach:
        legend.append(f"{_REACH_EMOJI} `[ ]` " + _("within reach"))
    if state.winning_lines:
        legend.append("`* *` " + _("the winning line"))
    elif state.last_cell is not None:
        legend.append(_("`( )` newest · `~` turned") if state.turned else _("`( )` newest"))
    return "\n".join(
        [
            *("".join(emoji[cell] for cell in row) for row in ROWS),
            code_block("".join(entries[cell] for cell in row) for row in ROWS),
            "".join("🔴" if digit in state.markers else f"{digit}{_KEYCAP}" for digit in DIGITS),
            f"**{markers(state)}**",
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
