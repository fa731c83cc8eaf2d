"""A player's rating, or level, after each game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from bot.locales import _, ngettext, whole_number
from bot.pictures import Picture
from bot.pictures.art.colours import CREAM, GOLD, INK, MIST, NIGHT, SLATE
from bot.pictures.art.pen import Pen, Point, mix
from bot.pictures.art.shapes import box
from bot.pictures.palette import Palette
from bot.pictures.png import Canvas
from bot.pictures.raster import RasterPen, size_that_fits

_SIZE = (660, 440)
_ZOOM = 3
_LEFT, _TOP, _RIGHT, _BOTTOM = 88, 104, 618, 382
_MOST_POINTS = 240
_MOST_DOTS = 30
_LEAST_SPAN = 40
_AREA = mix(NIGHT, SLATE, 0.7)
_GRID_LINE = mix(SLATE, MIST, 0.18)
_PALETTE = Palette(NIGHT, _AREA, _GRID_LINE, MIST, CREAM, GOLD, INK)


@dataclass(frozen=True)
class _Axes:
    games: int
    levels: range
    """The ratings that get a line across the chart."""

    def x(self, game: int) -> float:
        share = (game - 1) / (self.games - 1) if self.games > 1 else 0.5
        return _LEFT + share * (_RIGHT - _LEFT)

    def y(self, rating: int) -> float:
        return _BOTTOM - (rating - self.levels[0]) / (self.levels[-1] - self.levels[0]) * (_BOTTOM - _TOP)


def draw(ratings: Sequence[int]) -> Picture:
    """`ratings` holds at least one, the oldest first."""
    if not ratings:
        raise ValueError("a chart needs at least one rating")
    alt = ngettext(
        "Rating over {games} game: first {first}, now {now}, best {best}, lowest {lowest}.",
        "Rating over {games} games: first {first}, now {now}, best {best}, lowest {lowest}.",
        len(ratings),
        games=whole_number(len(ratings)),
        first=ratings[0],
        now=ratings[-1],
        best=max(ratings),
        lowest=min(ratings),
    )
    return Picture(_png(ratings, _levels(ratings)), "rating.png", alt)


def draw_levels(history: Sequence[int]) -> Picture:
    """A level against the computer. Its axis starts at nought, and grows with the player."""
    alt = ngettext(
        "Level over {games} game: now {now}, best {best}.",
        "Level over {games} games: now {now}, best {best}.",
        len(history),
        games=whole_number(len(history)),
        now=history[-1],
        best=max(history),
    )
    top = max(*history, _LEAST_SPAN)
    step = _round_step(top, 5)
    return Picture(_png(history, range(0, top + step, step)), "level.png", alt)


def _png(ratings: Sequence[int], levels: range) -> bytes:
    image = Image.new("RGB", (_SIZE[0] * _ZOOM, _SIZE[1] * _ZOOM), NIGHT)
    _paint(RasterPen(image, _ZOOM), ratings, _Axes(len(ratings), levels))
    return Canvas(_PALETTE.index(image.reduce(_ZOOM))).png()


def _round_step(span: float, most_steps: int) -> int:
    """The least of 1, 2, 5, 10, 20… that crosses the span in so many steps."""
    for step in (1, 2, 5):
        if step * most_steps >= span:
            return step
    return 10 * _round_step(span / 10, most_steps)


def _levels(ratings: Sequence[int]) -> range:
    padding = max(_LEAST_SPAN - (max(ratings) - min(ratings)), 2) / 2
    low, high = min(ratings) - padding, max(ratings) + padding
    step = _round_step(high - low, 5)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def _games_to_plot(ratings: Sequence[int]) -> list[int]:
    """A long history keeps the best and the worst game of each stretch, so that no peak is lost."""
    games = range(1, len(ratings) + 1)
    stretch = math.ceil(2 * len(games) / _MOST_POINTS)
    extremes = {
        extreme(games[start : start + stretch], key=lambda game: ratings[game - 1])
        for start in range(0, len(games), stretch)
        for extreme in (min, max)
    }
    return list(games) if len(games) <= _MOST_POINTS else sorted({games[0], games[-1], *extremes})


def _paint(pen: Pen, ratings: Sequence[int], axes: _Axes) -> None:
    line = [(axes.x(game), axes.y(ratings[game - 1])) for game in _games_to_plot(ratings)]
    pen.fill([(line[0][0], _BOTTOM), *line, (line[-1][0], _BOTTOM)], _AREA)
    _paint_axes(pen, axes)
    _paint_line(pen, line)
    pen.fill(box(22, 20, 132, 56, 12), GOLD)
    pen.text((88, 48), str(ratings[-1]), 44, INK)
    games = ngettext(
        "after {games} game", "after {games} games", len(ratings), games=whole_number(len(ratings))
    )
    best = _("best {rating}", rating=max(ratings))
    pen.text((170, 48), games, size_that_fits(games, 30, "Semibold", 270), CREAM, "Semibold", "left")
    pen.text((_SIZE[0] - 22, 48), best, size_that_fits(best, 30, "Semibold", 185), MIST, "Semibold", "right")


def _paint_axes(pen: Pen, axes: _Axes) -> None:
    for level in axes.levels:
        pen.stroke([(_LEFT, axes.y(level)), (_RIGHT, axes.y(level))], _GRID_LINE, 1.5)
        pen.text((_LEFT - 14, axes.y(level)), str(level), 26, MIST, "Semibold", "right")
    step = _round_step(axes.games, 5)
    for game in {1, *range(step, axes.games + 1, step)}:
        pen.stroke([(axes.x(game), _BOTTOM), (axes.x(game), _BOTTOM + 8)], _GRID_LINE, 1.5)
        pen.text((axes.x(game), _BOTTOM + 30), whole_number(game), 26, MIST, "Semibold")


def _paint_line(pen: Pen, line: Sequence[Point]) -> None:
    few = len(line) <= _MOST_DOTS
    pen.stroke(line, GOLD, 5 if few else 3.5)
    for point in line if few else ():
        pen.disc(point, 6, GOLD)
    pen.disc(line[-1], 11, GOLD)
    pen.disc(line[-1], 6, NIGHT)
