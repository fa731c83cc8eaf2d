"""Each clan's brooch, colours, emblem and tartan."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bot.pictures.art.colours import INK, WHITE
from bot.pictures.art.pen import Colour, Pen, Point, mix, rgb
from bot.pictures.art.shapes import Shape, arc, box, mirrored, path, placed, square, symmetric

Sett = Sequence[tuple[Colour, float]]
"""The stripes of a tartan, each with its share of the width. They are the same down as across."""


@dataclass(frozen=True)
class Emblem:
    """A silhouette, 100 wide about the origin."""

    solids: Sequence[Shape]
    lines: Sequence[Shape] = ()
    cuts: Sequence[Shape] = ()
    """Details in the colour of the ground."""


@dataclass(frozen=True)
class Arms:
    brooch: Shape
    colour: Colour
    lettering: Colour
    emblem: Emblem
    emblem_size: float
    """The share of the brooch that the emblem can take without crossing its rim."""

    @property
    def dark(self) -> Colour:
        return mix(self.colour, INK, 0.55)

    @property
    def pale(self) -> Colour:
        return mix(self.colour, WHITE, 0.78)


def _pair(*descriptions: str) -> list[Shape]:
    shapes = [path(description) for description in descriptions]
    return shapes + [mirrored(shape) for shape in shapes]


_STAG = Emblem(
    solids=[
        symmetric(path("M0 -6 Q10 -7 14 0 Q17 12 11 25 Q8 33 8 41 Q7 49 0 49")),
        *_pair("M12 4 Q20 -8 36 -5 Q30 11 13 11"),
    ],
    lines=_pair(
        "M7 -4 Q12 -15 25 -19 Q42 -26 40 -46",
        "M13 -12 Q6 -20 8 -30",
        "M24 -19 Q17 -29 20 -41",
        "M36 -27 Q29 -35 30 -46",
        "M33 -23 Q44 -22 48 -31",
    ),
    cuts=[*_pair("M5 16 Q6 11 12 10 Q11 16 5 16"), symmetric(path("M0 38 L4.5 38 Q4 44 0 44.5"))],
)
_THISTLE = Emblem(
    solids=[
        symmetric(path("M0 -50 L4 -37 L12 -48 L12 -35 L23 -44 L19 -31 L31 -36 Q15 -24 10 -16 L0 -16")),
        symmetric(path("M0 -12 L10 -12 C25 -2 19 19 3 20 L3 50 L0 50")),
        *_pair("M2 46 Q9 30 17 22 L21 28 L27 13 L32 19 L47 3 L43 22 L50 24 L36 33 L41 38 L24 40 L26 46"),
    ],
    cuts=[placed(square((0, 0), 100), at, 5, 45) for at in ((0, -4), (-7, 3), (7, 3), (0, 10))],
)
_EAGLE = Emblem(
    solids=[
        path(
            "M-22 -24 C-12 -44 22 -42 33 -22 Q38 -12 48 -6 L39 -5 Q42 6 49 14 L38 12 Q39 24 43 33 L30 27"
            " Q28 37 25 45 L14 33 Q9 43 2 49 L-3 35 Q-11 41 -19 42 Q-9 20 -17 6"
            " L-4 -2 L-19 -6 Q-17 -15 -22 -24"
        ),
        path("M-25 -23 C-46 -22 -55 -6 -45 12 Q-43 0 -34 -1 L-13 -2 L-22 -4 Q-20 -14 -25 -23"),
        path("M-37 2 L-14 1 L-20 5 Q-30 7 -37 2"),
    ],
    cuts=[path("M-13 -22 L8 -24 Q4 -12 -4 -13 Q-10 -15 -13 -22")],
)
_SALMON = Emblem(
    solids=[
        path(
            "M-50 -7 C-46 -18 -28 -27 -8 -25 C12 -23 27 -8 34 8 Q43 11 52 20 Q42 24 37 26 Q32 31 26 37"
            " Q23 26 24 15 C8 2 -20 12 -47 0 L-48 -3 L-39 -5"
        ),
        path("M-12 -24 Q-8 -33 0 -33 Q7 -30 10 -19"),
        arc((24, -10), 3.4),
        path("M-26 3 Q-24 13 -15 14 Q-14 9 -16 3"),
        path("M4 5 Q4 15 12 18 Q16 14 16 8"),
    ],
    cuts=[
        arc((-37, -12), 2.8),
        path("M-30 -20 Q-17 -9 -29 3 Q-23 -9 -30 -20"),
        *(
            arc(spot, 1.8)
            for spot in ((-14, -16), (-5, -19), (-8, -9), (2, -13), (9, -5), (12, -12), (19, 0))
        ),
    ],
)

_LOZENGE = symmetric(path("M0 -53 Q3 -53 7 -50 Q33 -33 51 -7 Q56 0 51 7 Q33 33 7 50 Q3 53 0 53"))
_LUCKENBOOTH_HEART = symmetric(path("M0 -35 C14 -54 52 -49 52 -12 C52 18 22 38 0 53"))

ARMS = {
    "stag": Arms(square((0, 0), 92, 14), rgb("c62f35"), WHITE, _STAG, 0.7),
    "thistle": Arms(arc((0, 0), 50), rgb("8445b5"), WHITE, _THISTLE, 0.66),
    "eagle": Arms(_LOZENGE, rgb("f7941e"), INK, _EAGLE, 0.57),
    "salmon": Arms(_LUCKENBOOTH_HEART, rgb("1d72cf"), WHITE, _SALMON, 0.72),
}

_HEATHER, _PINE, _LOCH = rgb("5a4a80"), rgb("1c5a48"), rgb("173a5e")
HIGHLAND_SETT: Sett = (
    (_HEATHER, 0.04),
    (_LOCH, 0.16),
    (_PINE, 0.6),
    (_LOCH, 0.16),
    (_HEATHER, 0.04),
)


def brooch(pen: Pen, centre: Point, size: float, arms: Arms) -> None:
    pen.fill(placed(arms.brooch, centre, size), arms.dark)
    pen.fill(placed(arms.brooch, centre, size * 0.92), arms.colour)


def emblem(pen: Pen, centre: Point, size: float, design: Emblem, colour: Colour, ground: Colour) -> None:
    for solid in design.solids:
        pen.fill(placed(solid, centre, size), colour)
    for line in design.lines:
        pen.stroke(placed(line, centre, size), colour, size * 0.055)
    for cut in design.cuts:
        pen.fill(placed(cut, centre, size), ground)


def crest(pen: Pen, centre: Point, size: float, arms: Arms) -> None:
    """The brooch with its clan's emblem on it."""
    brooch(pen, centre, size, arms)
    emblem(pen, centre, size * arms.emblem_size, arms.emblem, arms.lettering, arms.colour)


def tartan(pen: Pen, corner: Point, side: float, sett: Sett) -> None:
    """One square repeat. Where two stripes cross, their threads mix."""
    starts = accumulate((share * side for _, share in sett), initial=0.0)
    stripes = [(colour, start) for (colour, _), start in zip(sett, starts, strict=False)]
    # Each patch runs on under the later ones, which leaves no seams between them.
    for weft, y in stripes:
        for warp, x in stripes:
            pen.fill(box(corner[0] + x, corner[1] + y, side - x, side - y), mix(warp, weft))


def tartan_colours(sett: Sett) -> list[Colour]:
    return [mix(warp, weft) for warp, _ in sett for weft, _ in sett]
