"""The coach's marks on a board. Each has a shape of its own, so none depends on its colour."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum

from bot.pictures.art.colours import CREAM, GOLD, NIGHT, RED
from bot.pictures.art.pen import Pen, rgb
from bot.pictures.art.shapes import closed, placed, square
from bot.pictures.scene import Pixel, Scene, sprite, tile
from rules.grid import Square

GREEN = rgb("1f9d55")


class Mark(Enum):
    """The values stand for them in text."""

    LINE = "🔶"
    PLAYED = "❌"
    BETTER = "✅"


Marks = Sequence[tuple[Square, Mark]]
"""Squares are counted as the game's rules count them. Later marks go on top."""

_SIGNS = {
    Mark.PLAYED: (RED, 1, [[(-22, -22), (22, 22)], [(-22, 22), (22, -22)]]),
    Mark.BETTER: (GREEN, -1, [[(-26, 2), (-8, 20), (26, -18)]]),
}
"""A colour, whether the badge is below or above, and the badge's strokes."""


def marked(scene: Scene, marks: Marks, corner: Callable[[Square], Pixel], cell: int) -> Scene:
    overlays = [tile(corner(at), sprite((cell, cell), _paint, mark, cell)) for at, mark in marks]
    return replace(scene, overlays=[*scene.overlays, *overlays])


def _paint(pen: Pen, mark: Mark, cell: int) -> None:
    width = cell / 14
    frame = closed(square((0, 0), cell - width - 4, cell / 8))
    if mark is Mark.LINE:
        pen.stroke(frame, NIGHT, width + 1)
        pen.stroke(frame, GOLD, width - 1)
        return
    colour, side, strokes = _SIGNS[mark]
    radius = max(cell / 5.5, 12)
    centre = (cell / 2 - radius, side * (cell / 2 - radius))
    # The pale rim keeps it apart from a square or a piece of its own colour.
    pen.stroke(frame, CREAM, width + 4)
    pen.stroke(frame, colour, width)
    pen.disc(centre, radius, CREAM)
    pen.disc(centre, radius - 1.5, colour)
    for stroke in strokes:
        pen.stroke(placed(stroke, centre, 1.8 * radius), CREAM, radius / 4)
