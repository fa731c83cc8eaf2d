"""The checkers, markers and octagons of Line of Four."""

from typing import NamedTuple

from bot.pictures.art.colours import CREAM, DARK_RED, INK, RED, WHITE
from bot.pictures.art.pen import Colour, Pen, Point, rgb
from bot.pictures.art.shapes import octagon, towards


class Finish(NamedTuple):
    edge: Colour
    face: Colour
    groove: Colour
    lettering: Colour


BLACK_CHECKER = Finish(rgb("07090b"), INK, rgb("4b545e"), WHITE)
WHITE_CHECKER = Finish(rgb("a9a394"), WHITE, rgb("d5d0c2"), INK)
MARKER = Finish(DARK_RED, RED, rgb("f58b7f"), WHITE)
OCTAGON_RIM = rgb("c9b483")

_NOTCHES = 28


def checker(pen: Pen, centre: Point, radius: float, finish: Finish) -> None:
    """A turned wooden disc with a milled rim, from above."""
    pen.disc(centre, radius, finish.edge)
    pen.disc(centre, radius * 0.96, finish.face)
    for notch in range(_NOTCHES):
        ends = [towards(centre, radius * reach, 360 * notch / _NOTCHES) for reach in (0.83, 0.9)]
        pen.stroke(ends, finish.groove, radius * 0.04)
    pen.disc(centre, radius * 0.76, finish.groove)
    pen.disc(centre, radius * 0.72, finish.face)


def track_stop(pen: Pen, centre: Point, width: float, digit: int) -> None:
    pen.fill(octagon(centre, width), OCTAGON_RIM)
    pen.fill(octagon(centre, width * 0.9), CREAM)
    pen.text(centre, str(digit), width * 0.6, INK)
