"""The dice of Clan Lines. Low ones are light and high ones dark, so they differ without colour too."""

from bot.pictures.art.colours import INK, WHITE
from bot.pictures.art.pen import Colour, rgb
from rules.clanlines.parts import Die

HIGH_DIE = rgb("17755a")


def die_colours(value: int) -> tuple[Colour, Colour]:
    """The colours of the face that shows this value, and of its number."""
    return (WHITE, INK) if value in Die.LOW.faces else (HIGH_DIE, WHITE)
