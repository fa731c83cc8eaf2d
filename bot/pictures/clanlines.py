"""The Clan Lines board.

The rolled squares and their headers are gold, and those beside the mover's own pieces pale gold. The last
move's square is green, with a pale shape where the piece was. A winning line has dark squares and a chain.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.pictures import Picture, clanlines_tray, table
from bot.pictures.art import heraldry
from bot.pictures.art.colours import CREAM, GOLD, INK, NIGHT, RED, WHITE
from bot.pictures.art.heraldry import ARMS
from bot.pictures.art.pen import Colour, Pen, rgb
from bot.pictures.art.shapes import closed, placed, square
from bot.pictures.marks import GREEN, Mark, Marks, caption, layered, marked
from bot.pictures.palette import Palette
from bot.pictures.scene import Backdrop, Scene, Sprite, Tile, label, prepare, sprite, tile
from bot.pictures.table import CELL, NUMBER, SQUARE, SQUARES
from bot.pictures.text.clanlines import arrivals, describe, grid, latest_shifts
from bot.pictures.text.places import by_row
from bot.pictures.winning import chain
from rules.clanlines import State
from rules.clanlines.parts import DECK, LETTERS, product
from rules.grid import Square

__all__ = ["draw", "grid", "scene", "warm_up"]

_OAT = rgb("efe2c2")
_PALE_GOLD = rgb("ffe88f")
_AMBER = rgb("a86a00")
_FERN = rgb("74dcae")
_PINE = rgb("0f6b4d")
_PIECE = 48
_PIECE_CENTRE = (0.5, 1)

_Ground = tuple[Colour, Colour]
"""The colours of a marked square and of its border."""
_ROLLED = (GOLD, INK)
_BESIDE = (_PALE_GOLD, _AMBER)
_MOVED = (_FERN, _PINE)
_WON = (NIGHT, GOLD)
_COACHED = {
    Mark.LINE: _BESIDE,
    Mark.TARGET: _MOVED,
    Mark.PLAYED: (ARMS["stag"].pale, RED),
    Mark.BETTER: _MOVED,
}
"""On squares this small, a frame alone is easily missed."""


def draw(
    state: State,
    clans: Sequence[str],
    *,
    marks: bool = True,
    coached: Marks = (),
    picked: Square | None = None,
) -> Picture:
    """Without `marks`, for practice, nothing shows the roll's product or its squares.

    Once one of those squares is `picked`, it alone is lit.
    """
    # The coach's marks would be lost among those of the last move and of the squares within reach.
    shown = replace(state, recent=()) if coached else state
    # A line's outline runs on through a free square that would help, which its ground shows well enough.
    free = {at for at, mark in coached if mark is Mark.LINE and at not in state.occupants}
    framed = [(at, mark) for at, mark in coached if mark is not Mark.TARGET or at not in free]
    data = marked(
        scene(shown, clans, marks=marks, coached=coached, picked=picked), framed, table.corner, CELL
    ).png()
    alt = " ".join([*caption(coached, by_row), describe(state, clans, marks=marks)])
    return Picture(data, "clanlines.png", alt)


def scene(
    state: State,
    clans: Sequence[str],
    *,
    marks: bool = True,
    coached: Marks = (),
    picked: Square | None = None,
) -> Scene:
    shifts = latest_shifts(state)
    grounds = dict.fromkeys(arrivals(state), _MOVED)
    vacated = {event.origin: clans[event.piece[0]] for event in shifts if event.origin and event.piece}
    tiles = [table.sign(), *clanlines_tray.tray(state, clans, marks)]
    if coached:
        grounds = {at: _COACHED[mark] for at, mark in layered(coached) if mark in _COACHED}
    elif picked:
        grounds[picked] = _ROLLED
    elif marks:
        grounds |= dict.fromkeys(state.targets(), _BESIDE) | dict.fromkeys(state.rolled_squares, _ROLLED)
    if picked:
        tiles += [table.header(at, lit=True) for at in (Square(0, picked.column), Square(picked.row, 0))]
    elif marks and state.roll:
        tiles += [table.header(at, lit=True) for die in state.roll for at in (Square(0, die), Square(die, 0))]
    grounds |= dict.fromkeys(state.winning_line, _WON)
    pieces = {at: (clans[seat], LETTERS[piece]) for at, (seat, piece) in state.occupants.items()}
    for at in sorted({*grounds, *vacated, *pieces}):
        tiles.append(_square(at, grounds.get(at), pieces.get(at), vacated.get(at)))
    links = chain([table.corner(at) for at in state.winning_line], CELL, clearance=_PIECE / 2 + 1)
    return Scene(_BACKDROP, tiles, links)


def warm_up() -> None:
    """Draws the table and the pieces, so that the first players don't wait for them."""
    for seats in range(2, len(ARMS) + 1):
        draw(State.new(seats, DECK), list(ARMS)[:seats])
    prepare(sprite(SQUARE, _paint_piece, clan, letter) for clan in ARMS for letter in LETTERS)


@lru_cache(maxsize=2000)
def _square(at: Square, ground: _Ground | None, piece: tuple[str, str] | None, left_by: str | None) -> Tile:
    """`piece` is its clan and letter."""
    floor = sprite(SQUARE, _paint_marked, ground) if ground else _plain(at)
    if piece:
        return tile(table.corner(at), floor, sprite(SQUARE, _paint_piece, *piece))
    trace = [sprite(SQUARE, _paint_trace, left_by)] if left_by and not ground else []
    return tile(table.corner(at), floor, *trace, _number(at))


def _plain(at: Square) -> Sprite:
    return sprite(SQUARE, _paint_plain, _OAT if (at.row + at.column) % 2 else CREAM)


def _number(at: Square) -> Sprite:
    return label(NUMBER, str(product(at)), 29 if product(at) < 100 else 27, INK, "Semibold")


def _paint_plain(pen: Pen, colour: Colour) -> None:
    pen.fill(square((0, 0), CELL), colour)


def _paint_marked(pen: Pen, ground: _Ground) -> None:
    colour, border = ground
    pen.fill(square((0, 0), CELL), border)
    pen.fill(square((0, 0), CELL - 5, 3), colour)


def _paint_trace(pen: Pen, clan: str) -> None:
    """The outline of a piece that has just gone from here."""
    outline = placed(ARMS[clan].brooch, (0, 0), _PIECE - 3)
    pen.fill(outline, ARMS[clan].pale)
    pen.stroke(closed(outline), ARMS[clan].colour, 2)


def _paint_piece(pen: Pen, clan: str, letter: str) -> None:
    heraldry.brooch(pen, _PIECE_CENTRE, _PIECE, ARMS[clan])
    pen.text((_PIECE_CENTRE[0], 2), letter, 36, ARMS[clan].lettering, "Black")


_BACKDROP = Backdrop(
    (table.SIDE, table.SIDE + clanlines_tray.HEIGHT),
    Palette(
        NIGHT,
        WHITE,
        _OAT,
        GREEN,
        RED,
        *_BESIDE,
        *_MOVED,
        *table.HEADER_COLOURS,
        *clanlines_tray.COLOURS,
        *(colour for arms in ARMS.values() for colour in (arms.colour, arms.dark, arms.pale)),
    ),
    [*table.headers(), *(Tile(table.corner(at), (_plain(at), _number(at))) for at in SQUARES)],
    range(table.MARGIN + CELL, table.SIDE, CELL),
)
