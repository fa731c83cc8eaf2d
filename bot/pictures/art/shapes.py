"""Outlines, as lists of points. Angles are in degrees, clockwise from the right."""

import math
import re
from collections.abc import Sequence

from bot.pictures.art.pen import Point

Shape = list[Point]

_CURVE_STEPS = 12


def placed(shape: Sequence[Point], centre: Point, size: float, turn: float = 0) -> Shape:
    """A shape that was drawn 100 wide about the origin, at another place, size and angle."""
    cos, sin = (size / 100 * part(math.radians(turn)) for part in (math.cos, math.sin))
    return [(centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos) for x, y in shape]


def mirrored(shape: Sequence[Point]) -> Shape:
    return [(-x, y) for x, y in shape]


def symmetric(half: Sequence[Point]) -> Shape:
    return [*half, *reversed(mirrored(half))]


def closed(shape: Sequence[Point]) -> Shape:
    return [*shape, shape[0]]


def towards(centre: Point, distance: float, angle: float) -> Point:
    radians = math.radians(angle)
    return centre[0] + distance * math.cos(radians), centre[1] + distance * math.sin(radians)


def arc(centre: Point, radius: float, start: float = 0, end: float = 360) -> Shape:
    steps = math.ceil(abs(end - start) / 6)
    return [towards(centre, radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def octagon(centre: Point, width: float) -> Shape:
    radius = width / 2 / math.cos(math.pi / 8)
    return [towards(centre, radius, 22.5 + 45 * corner) for corner in range(8)]


def star(centre: Point, radius: float) -> Shape:
    return [towards(centre, radius * (0.48 if tip % 2 else 1), 36 * tip - 90) for tip in range(10)]


def arrowhead(centre: Point, size: float, angle: float) -> Shape:
    return placed([(-40, -50), (50, 0), (-40, 50)], centre, size, angle)


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> Shape:
    if not radius:
        return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    corners = ((right, bottom), (left, bottom), (left, top), (right, top))
    return [point for i, corner in enumerate(corners) for point in arc(corner, radius, 90 * i, 90 * i + 90)]


def square(centre: Point, side: float, radius: float = 0) -> Shape:
    return box(centre[0] - side / 2, centre[1] - side / 2, side, side, radius)


def path(description: str) -> Shape:
    """One stroke in SVG's notation, with the absolute commands M, L, Q and C.

    >>> path("M0 0 L10 -5")
    [(0.0, 0.0), (10.0, -5.0)]
    """
    points: Shape = []
    for command, operands in re.findall(r"([MLQC])([^MLQC]+)", description):
        numbers = [float(number) for number in operands.split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command in "ML":
            points += given
        else:
            controls = [points[-1], *given]
            points += [_bezier(controls, step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS + 1)]
    return points


def _bezier(controls: Sequence[Point], along: float) -> Point:
    degree = len(controls) - 1
    weights = [math.comb(degree, i) * along**i * (1 - along) ** (degree - i) for i in range(degree + 1)]
    x, y = (math.fsum(w * point[axis] for w, point in zip(weights, controls, strict=True)) for axis in (0, 1))
    return x, y
