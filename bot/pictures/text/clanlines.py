"""A Clan Lines position as a grid of emoji."""

from collections.abc import Sequence

from bot.pictures.clans import CLANS
from bot.pictures.marks import Mark, Marks, layered
from bot.pictures.text.clanlines_words import (
    describe,
    dice,
    latest_shifts,
    off_the_board,
    on_the_board,
    result,
    short,
)
from bot.pictures.text.layout import TAKEABLE, WINNING, key_to, keycap, listed
from rules.clanlines import State
from rules.clanlines.parts import NUMBERS
from rules.grid import Square

__all__ = ["arrivals", "describe", "grid", "latest_shifts", "result"]

_WITHIN_REACH = "🟨"
_FREE = "▫️"
# There is no keycap past ten, but two digits are about as wide as one.
_COLUMNS = "".join(map(keycap, range(1, 10))) + "🔟11 12"


def arrivals(state: State) -> list[Square]:
    """Where the pieces that moved last now stand. One turn can move a piece twice."""
    destinations = {event.destination for event in latest_shifts(state)}
    return [square for square in state.occupants if square in destinations]


def grid(state: State, clans: Sequence[str], *, marks: bool = True, coached: Marks = ()) -> str:
    """In small print, where twelve emoji fit the narrowest phone.

    The rows' numbers come last, where their width can't push the columns out of line.
    """
    signs = {square: CLANS[clans[seat]].emoji for square, (seat, _piece) in state.occupants.items()}
    for square in state.targets() if marks else ():
        signs[square] = TAKEABLE if square in state.occupants else _WITHIN_REACH
    signs |= dict.fromkeys(state.winning_line, WINNING)
    key = key_to(signs.values(), _WITHIN_REACH)
    signs |= {
        square: mark.value
        for square, mark in layered(coached)
        if square not in state.occupants or mark not in (Mark.LINE, Mark.SOURCE)
    }
    rows = [
        "".join(signs.get(Square(row, column), _FREE) for column in NUMBERS) + f" {row}" for row in NUMBERS
    ]
    legend = [f"🎲 **{rolled}**"] if (rolled := dice(state, marks)) else []
    legend += key
    pieces = [_pieces(state, seat, clans[seat]) for seat in state.playing]
    return "\n".join(f"-# {line}" for line in [*pieces, _COLUMNS, *rows, " · ".join(legend)] if line)


def _pieces(state: State, seat: int, clan: str) -> str:
    """No emoji can carry a piece's letter, so this tells which is where. The one that moved last is bold."""
    moved = arrivals(state)
    placed = [
        ("**{}**" if square in moved else "{}").format(f"{letter}\N{NO-BREAK SPACE}{short(square)}")
        for letter, square in on_the_board(state, seat).items()
    ]
    return f"{CLANS[clan].emoji} {listed([*placed, *off_the_board(state, seat)])}"
