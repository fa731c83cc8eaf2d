"""What artwork is drawn with, on a screen or on paper."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Protocol

import font_source_sans_pro

Colour = tuple[int, int, int]
Point = tuple[float, float]
Weight = Literal["Regular", "Semibold", "Bold", "Black"]
Align = Literal["left", "centre", "right"]

HALF_CAP_HEIGHT = 0.325
"""How far the baseline lies below the middle of a digit, for a font size of 1."""


class Pen(Protocol):
    """The y axis points down. Every colour is opaque."""

    def fill(self, outline: Sequence[Point], colour: Colour) -> None: ...

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A line with round ends and corners."""

    def disc(self, centre: Point, radius: float, colour: Colour) -> None: ...

    def text(
        self, at: Point, words: str, size: float, colour: Colour, weight: Weight = ..., align: Align = ...
    ) -> None:
        """One line, with `at` level with the middle of its digits and capitals."""


def font_file(weight: Weight) -> Path:
    return Path(font_source_sans_pro.font_directory, f"SourceSansPro-{weight}.ttf")


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def mix(start: Colour, end: Colour, share: float = 0.5) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
