"""A `Pen` that draws in pixels."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.art.pen import HALF_CAP_HEIGHT, Align, Colour, Point, Weight, font_file

_ANCHORS = {"left": "ls", "centre": "ms", "right": "rs"}
_MEASURING_SIZE = 100


@lru_cache(maxsize=24)
def _font(weight: Weight, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every host; Raqm's needs libraries that only some have.
    return ImageFont.truetype(font_file(weight), size, layout_engine=ImageFont.Layout.BASIC)


def size_that_fits(words: str, size: float, weight: Weight, room: float) -> float:
    """The font size, reduced if at that size the words would be wider than the room."""
    width = _font(weight, _MEASURING_SIZE).getlength(words) * size / _MEASURING_SIZE
    return size if width <= room else size * room / width


class RasterPen:
    """Pillow's shapes have jagged edges, so they are drawn `zoom` times too large and then reduced."""

    def __init__(self, image: Image.Image, zoom: int, origin: Point = (0, 0)) -> None:
        self._draw = ImageDraw.Draw(image)
        self._zoom = zoom
        self._origin = origin

    def _pixel(self, point: Point) -> Point:
        return (point[0] + self._origin[0]) * self._zoom, (point[1] + self._origin[1]) * self._zoom

    def fill(self, outline: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon([self._pixel(point) for point in outline], colour)

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._draw.line([self._pixel(point) for point in points], colour, round(width * self._zoom))
        for point in points:
            self.disc(point, width / 2, colour)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._draw.circle(self._pixel(centre), max(radius * self._zoom - 0.5, 0), colour)

    def text(
        self,
        at: Point,
        words: str,
        size: float,
        colour: Colour,
        weight: Weight = "Bold",
        align: Align = "centre",
    ) -> None:
        baseline = self._pixel((at[0], at[1] + size * HALF_CAP_HEIGHT))
        self._draw.text(baseline, words, colour, _font(weight, round(size * self._zoom)), _ANCHORS[align])
