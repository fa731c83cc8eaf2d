"""The 12×12 multiplication table with tartan headers, which Clan Lines and the heat map share."""

from functools import cache

from bot.locales.signs import times_sign
from bot.pictures.art.colours import CREAM, GOLD, INK
from bot.pictures.art.heraldry import HIGHLAND_SETT, tartan, tartan_colours
from bot.pictures.art.pen import Pen
from bot.pictures.art.shapes import square
from bot.pictures.scene import Pixel, Tile, label, sprite, tile
from rules.grid import Square

NUMBERS = range(1, 13)
CELL = 54
MARGIN = 6
SIDE = CELL * (len(NUMBERS) + 1) + 2 * MARGIN
SQUARE = (CELL, CELL)
NUMBER = (CELL - 4, 28)
"""The room that a square's number needs."""
SQUARES = [Square(row, column) for row in NUMBERS for column in NUMBERS]
HEADER_COLOURS = (CREAM, GOLD, INK, *tartan_colours(HIGHLAND_SETT))


@cache
def corner(at: Square) -> Pixel:
    """Row and column 0 hold the headers."""
    return MARGIN + at.column * CELL, MARGIN + at.row * CELL


def headers() -> list[Tile]:
    return [header(at) for number in NUMBERS for at in (Square(0, number), Square(number, 0))]


def sign() -> Tile:
    """The top left corner. It differs by language, so it can't be part of a backdrop."""
    return header(Square(0, 0))


def header(at: Square, *, lit: bool = False) -> Tile:
    return _header(at, str(at.row or at.column or times_sign()), lit)


@cache
def _header(at: Square, words: str, lit: bool) -> Tile:
    return tile(
        corner(at), sprite(SQUARE, _paint_header, lit), label(NUMBER, words, 31, INK if lit else CREAM)
    )


def _paint_header(pen: Pen, lit: bool) -> None:
    tartan(pen, (-CELL / 2, -CELL / 2), CELL, HIGHLAND_SETT)
    if lit:
        pen.fill(square((0, 0), CELL - 10, 10), GOLD)
