"""The coach's marks on a board. Each has a shape of its own, so none depends on its colour."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from itertools import pairwise

from bot.locales import _
from bot.pictures.art.colours import CREAM, GOLD, NIGHT, RED
from bot.pictures.art.pen import Colour, Pen, Point, rgb
from bot.pictures.art.shapes import arc, arrowhead, closed, placed, square, star, towards
from bot.pictures.scene import Pixel, Scene, Tile, sprite, tile
from rules.grid import Square

GREEN = rgb("1f9d55")
ORANGE = rgb("ff8a1e")
BLUE = rgb("3d9bff")


class Mark(Enum):
    """The values stand for them in text. Later ones are drawn on top."""

    LINE = "🟨"
    TARGET = "🟩"
    """A square that would help."""
    ROLLED = "🎲"
    """The player's own piece on a rolled square, which lets them go beside it."""
    SOURCE = "🟢"
    """A piece that is to move. A trail leads from it to the mark that is listed next."""
    TURNED = "🔄"
    WINS = "⭐"
    REPLY = "⚠️"
    PLAYED = "❌"
    BETTER = "✅"

    def on(self, words: str) -> str:
        return f"{self.value}\N{NO-BREAK SPACE}{words}"


Marks = Sequence[tuple[Square, Mark]]
"""Squares are counted as the game's rules count them."""

_SIGNS = re.compile(rf"(?:{'|'.join(mark.value for mark in Mark)})\s?")
_CROSS = [[(-22, -22), (22, 22)], [(-22, 22), (22, -22)]]
_TICK = [[(-26, 2), (-8, 20), (26, -18)]]
_BADGED = (Mark.ROLLED, Mark.WINS, Mark.REPLY, Mark.PLAYED, Mark.BETTER)
_OVERHANG = 6
"""How far a badge or a ring reaches past its square, to leave the number clear. Boards have such a margin."""
_DOTS_IN_A_CELL = 3


def unsigned(text: str) -> str:
    """For a reader who hears the board, and to whom the signs point at nothing."""
    return _SIGNS.sub("", text)


def caption(marks: Marks, named: Callable[[list[Square]], str], length: int = 5) -> list[str]:
    """Names the squares that the coach's sentences leave to the picture. A line has at most `length`."""

    def squares(wanted: Mark) -> list[Square]:
        return [at for at, mark in marks if mark is wanted]

    line, targets = squares(Mark.LINE), squares(Mark.TARGET)
    return [
        *(
            _("The line: {squares}.", squares=named(line[i : i + length]))
            for i in range(0, len(line), length)
        ),
        *([_("The marked squares: {squares}.", squares=named(targets))] if targets else []),
    ]


def layered(marks: Marks) -> Marks:
    return sorted(marks, key=lambda each: list(Mark).index(each[1]))


def marked(scene: Scene, marks: Marks, corner: Callable[[Square], Pixel], cell: int) -> Scene:
    trails = (
        dot
        for (start, mark), (end, _next) in pairwise(marks)
        if mark is Mark.SOURCE
        for dot in _trail(corner(start), corner(end), cell)
    )
    # Two frames on one square would hide each other, so all the badges go over all the frames.
    ordered, wide = layered(marks), cell + 2 * _OVERHANG

    def over(at: Square, paint: Callable[[Pen, Mark, int], None], mark: Mark) -> Tile:
        x, y = corner(at)
        return tile((x - _OVERHANG, y - _OVERHANG), sprite((wide, wide), paint, mark, cell))

    frames = [over(at, _paint_frame, mark) for at, mark in ordered if mark is not Mark.ROLLED]
    badges = [over(at, _paint_badge, mark) for at, mark in ordered if mark in _BADGED]
    return replace(scene, overlays=[*scene.overlays, *trails, *frames, *badges])


def _trail(start: Pixel, end: Pixel, cell: int) -> Iterator[Tile]:
    steps, size = round(math.dist(start, end) / cell * _DOTS_IN_A_CELL), cell // 4
    for step in range(2, steps - 1):
        x, y = (a + (b - a) * step // steps + (cell - size) // 2 for a, b in zip(start, end, strict=True))
        yield tile((x, y), sprite((size, size), _paint_dot, size))


def _paint_dot(pen: Pen, size: int) -> None:
    pen.disc((0, 0), size / 2, CREAM)
    pen.disc((0, 0), size / 2 - 1.5, GREEN)


def _paint_frame(pen: Pen, mark: Mark, cell: int) -> None:
    width = cell / 14
    frame = closed(square((0, 0), cell - width - 4, cell / 8))
    if mark in (Mark.LINE, Mark.WINS):
        pen.stroke(frame, NIGHT, width + 4)
        pen.stroke(frame, GOLD, width + 1)
    elif mark is Mark.TURNED:
        _paint_arrows(pen, cell * 0.39, cell / 11)
    else:
        outline = arc((0, 0), cell / 2 + 1) if mark is Mark.SOURCE else frame
        # The pale rim keeps it apart from a square or a piece of its own colour.
        pen.stroke(outline, CREAM, width + 4)
        pen.stroke(outline, {Mark.PLAYED: RED, Mark.REPLY: ORANGE}.get(mark, GREEN), width + 1)


def _paint_arrows(pen: Pen, radius: float, width: float) -> None:
    for start, end in ((-170, -50), (10, 130)):
        pen.stroke(arc((0, 0), radius, start, end), BLUE, width)
        pen.fill(arrowhead(towards((0, 0), radius, end + 5), 3 * width, end + 100), BLUE)


def _paint_badge(pen: Pen, mark: Mark, cell: int) -> None:
    """Each kind that a game uses has a corner of its own."""
    radius = max(cell / 4.6, 13)
    far = cell / 2 + _OVERHANG - radius
    if mark is Mark.PLAYED:
        _paint_disc(pen, (far, far), radius, RED, _CROSS)
    elif mark is Mark.BETTER:
        _paint_disc(pen, (far, -far), radius, GREEN, _TICK)
    elif mark is Mark.WINS:
        pen.disc((-far, far), radius, NIGHT)
        pen.fill(star((-far, far), radius - 1), GOLD)
    elif mark is Mark.ROLLED:
        pen.fill(square((-far, -far), 2 * radius, 6), NIGHT)
        pen.fill(square((-far, -far), 2 * radius - 5, 4), CREAM)
        for offset in (-0.42 * radius, 0, 0.42 * radius):
            pen.disc((offset - far, -offset - far), radius / 5, NIGHT)
    elif mark is Mark.REPLY:
        triangle = placed([(0, -44), (46, 38), (-46, 38)], (-far, -far), 2 * radius)
        pen.stroke(closed(triangle), NIGHT, 5)
        pen.fill(triangle, GOLD)
        pen.text((-far, radius / 5 - far), "!", 1.4 * radius, NIGHT, "Black")


def _paint_disc(
    pen: Pen, centre: Point, radius: float, colour: Colour, strokes: Sequence[Sequence[Point]]
) -> None:
    pen.disc(centre, radius, CREAM)
    pen.disc(centre, radius - 1.5, colour)
    for stroke in strokes:
        pen.stroke(placed(stroke, centre, 1.8 * radius), CREAM, radius / 4)
