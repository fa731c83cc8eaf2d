"""A fact as rows of dots, in two parts that each have their own fact beside them."""

from collections.abc import Sequence

from PIL import Image

from bot.locales import _, listing, ngettext
from bot.pictures import Picture
from bot.pictures.art.colours import GOLD, MIST, NIGHT, SLATE
from bot.pictures.art.pen import Colour, Pen, Point, rgb
from bot.pictures.art.shapes import box
from bot.pictures.palette import Palette
from bot.pictures.png import Canvas
from bot.pictures.raster import RasterPen, size_that_fits

_WIDTH, _LEAST_HEIGHT, _ZOOM = 660, 220, 2
_MARGIN, _PADDING, _GAP = 14, 12, 10
_ROOM_FOR_DOTS, _WIDEST_PITCH = 372, 50
_SKY = rgb("7fd4ff")
_PALETTE = Palette(NIGHT, SLATE, GOLD, _SKY, MIST)


def draw(each: int, first: int, second: int, facts: Sequence[str]) -> Picture:
    """`first` rows of `each` dots, and `second` more. A negative `second` crosses out the last of them."""
    room = _ROOM_FOR_DOTS if second else _WIDTH - 2 * (_MARGIN + _PADDING)
    rows = first + max(second, 0)
    pitch = min(_WIDEST_PITCH, room // max(each, rows))
    tall = rows * pitch + 2 * _PADDING + (2 * _PADDING + _GAP if second > 0 else 0)
    height = max(tall + 2 * _MARGIN, _LEAST_HEIGHT)
    image = Image.new("RGB", (_WIDTH * _ZOOM, height * _ZOOM), NIGHT)
    pen, top = RasterPen(image, _ZOOM), (height - tall) / 2
    if not second:
        _paint_dots(pen, ((_WIDTH - each * pitch) / 2, top + _PADDING), each, 1, pitch, GOLD)
        alt = ngettext("One row of {count} dot.", "One row of {count} dots.", each)
    else:
        below = _paint_part(pen, top, each, first, pitch, GOLD, facts[0])
        if second > 0:
            _paint_part(pen, below + _GAP, each, second, pitch, _SKY, facts[1])
        else:
            _cross_out(pen, below - _PADDING + second * pitch, each, -second, pitch, facts[1])
        alt = _("Rows of dots, in two parts: {facts}.", facts=listing(facts))
    return Picture(Canvas(_PALETTE.index(image.reduce(_ZOOM))).png(), "dots.png", alt)


def _paint_part(pen: Pen, top: float, each: int, rows: int, pitch: int, colour: Colour, fact: str) -> float:
    """Gives its foot."""
    height = rows * pitch + 2 * _PADDING
    pen.fill(box(_MARGIN, top, _WIDTH - 2 * _MARGIN, height, 14), SLATE)
    _paint_dots(pen, (_MARGIN + _PADDING, top + _PADDING), each, rows, pitch, colour)
    _paint_fact(pen, top + height / 2, each * pitch, fact, colour)
    return top + height


def _cross_out(pen: Pen, top: float, each: int, rows: int, pitch: int, fact: str) -> None:
    left = _MARGIN + _PADDING
    _paint_dots(pen, (left, top), each, rows, pitch, SLATE, radius=0.27)
    for middle in (top + (row + 0.5) * pitch for row in range(rows)):
        pen.stroke([(left, middle), (left + each * pitch, middle)], _SKY, 5)
    _paint_fact(pen, top + rows * pitch / 2, each * pitch, fact, _SKY)


def _paint_dots(
    pen: Pen, corner: Point, each: int, rows: int, pitch: int, colour: Colour, radius: float = 0.36
) -> None:
    for row in range(rows):
        for column in range(each):
            centre = corner[0] + (column + 0.5) * pitch, corner[1] + (row + 0.5) * pitch
            pen.disc(centre, radius * pitch, colour)


def _paint_fact(pen: Pen, middle: float, dots_width: int, fact: str, colour: Colour) -> None:
    left = _MARGIN + _PADDING + dots_width + 18
    size = size_that_fits(fact, 46, "Bold", _WIDTH - _MARGIN - _PADDING - left)
    pen.text((left, middle), fact, size, colour, "Bold", "left")
