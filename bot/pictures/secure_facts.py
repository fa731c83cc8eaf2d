"""How many of the 78 facts are secure, week by week."""

from collections.abc import Mapping
from datetime import date

from PIL import Image

from bot.locales import _, series, short_day
from bot.pictures import Picture
from bot.pictures.art.colours import CREAM, GOLD, INK, MIST, NIGHT, SLATE
from bot.pictures.art.pen import Pen, mix
from bot.pictures.art.shapes import box
from bot.pictures.palette import Palette
from bot.pictures.png import Canvas
from bot.pictures.raster import RasterPen, size_that_fits

_SIZE = (660, 340)
_ZOOM = 2
_LEFT, _TOP, _RIGHT, _BOTTOM = 66, 104, 638, 290
_ALL = 78
_MOST_WEEKS = 26
_MOST_NUMBERED = 13
_LEAST_SLOTS = 6
_EARLIER = mix(GOLD, NIGHT, 0.4)
_GRID_LINE = mix(SLATE, MIST, 0.18)
_PALETTE = Palette(NIGHT, _EARLIER, _GRID_LINE, MIST, CREAM, GOLD, INK)


def draw(weeks: Mapping[date, float], caption: str) -> Picture:
    """`weeks` has at least one, by its Monday. It shows the latest half-year."""
    shown = [(monday, round(count)) for monday, count in sorted(weeks.items())[-_MOST_WEEKS:]]
    image = Image.new("RGB", (_SIZE[0] * _ZOOM, _SIZE[1] * _ZOOM), NIGHT)
    _paint(RasterPen(image, _ZOOM), shown, caption)
    alt = _(
        "Facts secure, of 78, week by week from {day}: {counts}.",
        day=short_day(shown[0][0]),
        counts=series(count for _monday, count in shown),
    )
    return Picture(Canvas(_PALETTE.index(image.reduce(_ZOOM))).png(), "secure.png", alt)


def _y(count: int) -> float:
    return _BOTTOM - count / _ALL * (_BOTTOM - _TOP)


def _paint(pen: Pen, weeks: list[tuple[date, int]], caption: str) -> None:
    pen.fill(box(22, 16, 84, 52, 12), GOLD)
    pen.text((64, 42), str(weeks[-1][1]), 42, INK)
    pen.text((122, 42), caption, size_that_fits(caption, 30, "Semibold", 516), CREAM, "Semibold", "left")
    for level in (0, _ALL // 2, _ALL):
        pen.stroke([(_LEFT, _y(level)), (_RIGHT, _y(level))], _GRID_LINE, 1.5)
        pen.text((_LEFT - 12, _y(level)), str(level), 26, MIST, "Semibold", "right")
    slot = (_RIGHT - _LEFT) / max(len(weeks), _LEAST_SLOTS)
    for index, (_monday, count) in enumerate(weeks):
        left, right, top = _LEFT + (index + 0.14) * slot, _LEFT + (index + 0.86) * slot, _y(count) - 1
        bar = [(left, _BOTTOM), (left, top), (right, top), (right, _BOTTOM)]
        pen.fill(bar, GOLD if index == len(weeks) - 1 else _EARLIER)
        if len(weeks) <= _MOST_NUMBERED:
            pen.text(((left + right) / 2, top - 15), str(count), 26, CREAM, "Semibold")
    pen.text((_LEFT + 0.14 * slot, _BOTTOM + 25), short_day(weeks[0][0]), 26, MIST, "Semibold", "left")
    if len(weeks) > 2:
        end = _LEFT + (len(weeks) - 0.14) * slot
        pen.text((end, _BOTTOM + 25), short_day(weeks[-1][0]), 26, MIST, "Semibold", "right")
