"""A Line of Four position as a grid of emoji."""

from bot.locales import _
from bot.locales.signs import separator
from bot.pictures.marks import Marks, caption, layered
from bot.pictures.text.layout import WINNING, key_to, listed
from bot.pictures.text.lineoffour_words import ROWS, describe, markers, reach, result, title
from rules.lineoffour import State
from rules.lineoffour.board import BLACK, FREE, SIDE, WHITE

__all__ = ["CHECKERS", "describe", "grid", "marks_in_words", "reach", "result", "title"]

# The black circle and the plain new moon are lost on Discord's dark theme. This one shows on both.
CHECKERS = {BLACK: "🌚", WHITE: "⚪"}
_EMOJI = {**CHECKERS, FREE: "🔹"}
# Half the board may be within reach, and a larger sign would drown the checkers.
_WITHIN_REACH = "🔸"


def grid(state: State, *, marks: bool = True, coached: Marks = ()) -> str:
    """Each square is an emoji and its number, in small print so that six fit the narrowest phone."""
    signs = {cell: _EMOJI[colour] for cell, colour in enumerate(state.cells)}
    signs |= dict.fromkeys(reach(state) if marks else (), _WITHIN_REACH)
    signs |= {cell: WINNING for line in state.winning_lines for cell in line}
    legend = [f"🔴 **{markers(state)}**", *key_to(signs.values(), _WITHIN_REACH)]
    for square, mark in layered(coached):
        cell = square.row * SIDE + square.column
        if state.cells[cell] == FREE:
            signs[cell] = mark.value
    rows = [" ".join(signs[cell] + _number(state, cell) for cell in row) for row in ROWS]
    turned = _("Turned: {squares}.", squares=listed(state.board[cell] for cell in state.turned))
    notes = [*([turned] if state.turned else []), *marks_in_words(state, coached)]
    return "\n".join(f"-# {line}" for line in [*rows, separator().join(legend), *notes])


def marks_in_words(state: State, marks: Marks) -> list[str]:
    return caption(
        marks, lambda squares: listed(state.board[at.row * SIDE + at.column] for at in squares), state.line
    )


def _number(state: State, cell: int) -> str:
    """The newest checker's is underlined. A figure space is as wide as a digit."""
    number = str(state.board[cell])
    padding = "\N{FIGURE SPACE}" * (2 - len(number))
    return (f"__**{number}**__" if cell == state.last_cell else number) + padding
