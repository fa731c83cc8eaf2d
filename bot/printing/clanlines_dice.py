"""Paper dice, and the table that lets ordinary dice stand in for them."""

from bot.locales import _, pgettext
from bot.pictures.art.colours import INK, NIGHT, WHITE
from bot.pictures.art.dice import die_colours
from bot.pictures.art.pen import Colour, Point, rgb
from bot.pictures.art.shapes import Shape, closed, square
from bot.printing.booklet import GREY, Page
from rules.clanlines.parts import Die

_FACE = 21
_FLAP = 6
NET_WIDTH = 4 * _FACE + _FLAP
NET_HEIGHT = 3 * _FACE + 2 * _FLAP

# The column and row of each face, the lowest first, so that opposite faces add up as on a real die.
_FACES = ((0, 1), (1, 1), (1, 0), (1, 2), (3, 1), (2, 1))
# The corners of the net, clockwise. Of the two edges that meet in each seam, the one that starts at a
# corner marked True has the flap.
_RIM = (
    ((0, 1), False),
    ((1, 1), True),
    ((1, 0), True),
    ((2, 0), True),
    ((2, 1), False),
    ((3, 1), False),
    ((4, 1), True),
    ((4, 2), False),
    ((3, 2), False),
    ((2, 2), True),
    ((2, 3), True),
    ((1, 3), True),
    ((1, 2), False),
    ((0, 2), False),
)
_CREASES = (((1, 1), (2, 1)), ((1, 2), (2, 2)), ((1, 1), (1, 2)), ((2, 1), (2, 2)), ((3, 1), (3, 2)))
_FLAP_TINT = rgb("eeeeee")
_PIP_PAIRS = {2: (1, -1), 4: (1, 1), 6: (1, 0)}
"""The pair of opposite pips that each face from this value up has."""


def net(page: Page, corner: Point, die: Die) -> None:
    def at(column: float, row: float) -> Point:
        return corner[0] + column * _FACE, corner[1] + _FLAP + row * _FACE

    for value, (column, row) in zip(die.faces, _FACES, strict=True):
        _face(page, at(column + 0.5, row + 0.5), _FACE * 0.86, value)
    outline: Shape = []
    for (start, has_flap), (end, _next_has_flap) in zip(_RIM, (*_RIM[1:], _RIM[0]), strict=True):
        outline += _flap(page, at(*start), at(*end)) if has_flap else [at(*start)]
    for start, end in _CREASES:
        page.fold(at(*start), at(*end))
    page.cut(outline)
    page.text(at(3.3, 0.5), _("Low die") if die is Die.LOW else _("High die"), 4.6, NIGHT)


def converter(page: Page, corner: Point) -> None:
    """Takes 110 × 38 mm."""
    left, top = corner
    for row, name in enumerate((_("Ordinary die"), _("As a low die"), _("As a high die"))):
        page.text((left, top + 6 + 13 * row), name, 4.4, NIGHT, align="left")
    for column, (low, high) in enumerate(zip(Die.LOW.faces, Die.HIGH.faces, strict=True)):
        x = left + 38 + 13.2 * column
        _pips(page, (x, top + 6), 11, low)
        _face(page, (x, top + 19), 11, low)
        _face(page, (x, top + 32), 11, high)


def _flap(page: Page, start: Point, end: Point) -> Shape:
    """Draws a flap outside this edge, and returns its rim up to the edge's end."""
    across, down = ((b - a) / _FACE * _FLAP for a, b in zip(start, end, strict=True))
    rim = [
        start,
        (start[0] + across + down, start[1] + down - across),
        (end[0] - across + down, end[1] - down - across),
    ]
    page.fill([*rim, end], _FLAP_TINT)
    page.fold(start, end)
    middle = ((start[0] + end[0] + down) / 2, (start[1] + end[1] - across) / 2)
    page.text(middle, pgettext("printed on a flap: put glue here", "glue"), 2.4, GREY, "Regular")
    return rim


def _face(page: Page, centre: Point, side: float, value: int) -> None:
    colour, lettering = die_colours(value)
    _blank_face(page, centre, side, colour)
    page.text(centre, str(value), side * 0.62, lettering)
    if value in (6, 9):
        y = centre[1] + side * 0.32
        page.stroke([(centre[0] - side * 0.14, y), (centre[0] + side * 0.14, y)], lettering, side * 0.045)


def _pips(page: Page, centre: Point, side: float, value: int) -> None:
    _blank_face(page, centre, side, WHITE)
    pairs = [pair for least, pair in _PIP_PAIRS.items() if value >= least]
    for across, down in [*pairs, *((-x, -y) for x, y in pairs), *[(0, 0)] * (value % 2)]:
        page.disc((centre[0] + across * side * 0.25, centre[1] + down * side * 0.25), side * 0.085, INK)


def _blank_face(page: Page, centre: Point, side: float, colour: Colour) -> None:
    outline = square(centre, side, side * 0.18)
    page.fill(outline, colour)
    page.stroke(closed(outline), GREY, 0.3)
