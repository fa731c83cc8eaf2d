"""A Clan Lines position as a grid of emoji."""

from collections.abc import Sequence

from bot.locales import _
from bot.locales.signs import separator
from bot.pictures.clans import CLANS
from bot.pictures.marks import Mark, Marks, layered
from bot.pictures.text.clanlines_words import (
    describe,
    dice,
    latest_shifts,
    on_the_board,
    placed,
    result,
)
from bot.pictures.text.layout import TAKEABLE, WINNING, key_to, keycap
from rules.clanlines import State
from rules.clanlines.parts import LETTERS, NUMBERS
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
    lines = [
        _COLUMNS,
        *rows,
        separator().join([*legend, *key]),
        *_holdings(state, clans),
        _letters(state, clans),
    ]
    return "\n".join(f"-# {line}" for line in lines if line)


def _holdings(state: State, clans: Sequence[str]) -> list[str]:
    """What a picture has in its tray."""
    waiting, cards = [], []
    for seat in state.playing:
        sign, on = CLANS[clans[seat]].emoji, on_the_board(state, seat)
        if off := "\N{NO-BREAK SPACE}".join(letter for letter in LETTERS if letter not in on):
            waiting.append(f"{sign}\N{NO-BREAK SPACE}{off}")
        if held := len(state.hands[seat]):
            cards.append(f"{sign}\N{NO-BREAK SPACE}{held}")
    return [
        *([_("Off the board: {pieces}", pieces=separator().join(waiting))] if waiting else []),
        *([_("Cards: {counts}", counts=separator().join(cards))] if cards else []),
    ]


def _letters(state: State, clans: Sequence[str]) -> str | None:
    """No emoji can carry a piece's letter, so this tells whoever has rolled which of theirs is where."""
    pieces = placed(state, state.to_move) if state.roll and not state.outcome else []
    return f"{CLANS[clans[state.to_move]].emoji} {'; '.join(pieces)}" if pieces else None
