"""A Line of Four position as a grid of emoji."""

from bot.locales import _, pgettext
from bot.pictures.text.layout import code_block, keycap
from bot.pictures.text.lineoffour_words import ROWS, describe, reach, result, side_name, title
from rules.lineoffour import State
from rules.lineoffour.board import BLACK, CELLS, DIGITS, FREE, WHITE

__all__ = ["CHECKERS", "describe", "grid", "reach", "result", "title"]

# The black circle is lost on Discord's dark theme, and the new moon is not.
CHECKERS = {BLACK: "🌑", WHITE: "⚪"}
_EMOJI = {**CHECKERS, FREE: "🟦"}
_REACH_EMOJI = "🟨"


def grid(state: State, *, marks: bool = True) -> str:
    """Emoji to see the lines by, then a table, since no emoji can carry a square's number."""
    within_reach = reach(state) if marks else set()
    emoji = [_REACH_EMOJI if cell in within_reach else _EMOJI[state.cells[cell]] for cell in range(CELLS)]
    entries = [_entry(state, cell, cell in within_reach) for cell in range(CELLS)]
    legend = []
    if within_reach:
        legend.append(f"{_REACH_EMOJI} `[ ]` " + _("within reach"))
    if state.winning_lines:
        legend.append("`* *` " + _("the winning line"))
    elif state.last_cell is not None:
        legend.append(_("`( )` newest · `~` turned") if state.turned else _("`( )` newest"))
    track = "".join(f"🔴**{digit}**" if digit in state.markers else keycap(digit) for digit in DIGITS)
    sides = [f"{CHECKERS[side]} `{_initial(side)}` {side_name(side)}" for side in (BLACK, WHITE)]
    return "\n".join(
        [
            *(f"-# {' · '.join(line)}" for line in (sides, legend) if line),
            *("".join(emoji[cell] for cell in row) for row in ROWS),
            code_block("".join(entries[cell] for cell in row) for row in ROWS),
            track,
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
