"""The gold chain that joins the pieces of a winning line."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bot.pictures.art.colours import GOLD, INK
from bot.pictures.art.pen import Pen
from bot.pictures.scene import Pixel, Tile, sprite, tile


def chain(corners: Sequence[Pixel], cell: int, clearance: float) -> list[Tile]:
    """A link between each two cells of a line, which stops `clearance` short of their centres."""
    links = []
    for (x, y), (next_x, next_y) in pairwise(corners):
        link = sprite((cell, cell), _paint_link, next_x - x, next_y - y, clearance, cell * 0.13)
        links.append(tile(((x + next_x) // 2, (y + next_y) // 2), link))
    return links


def _paint_link(pen: Pen, across: int, down: int, clearance: float, width: float) -> None:
    reach = 0.5 - clearance / math.hypot(across, down)
    ends = [(-across * reach, -down * reach), (across * reach, down * reach)]
    pen.stroke(ends, INK, width + 3)
    pen.stroke(ends, GOLD, width)
