"""Line of Four's own options."""

from bot.locales import N_
from bot.matches.game.game import GameOptions

LINE_OF_SIX = "lineofsix"
"""The ladder of the variant `six`."""

OPENINGS = {
    "standard": N_("standard: the first player sets both markers"),
    "split": N_("split: each player sets one marker"),
    "swap": N_("swap: the second player may take the first checker"),
}
OPENING_NAMES = {"standard": N_("standard opening"), "split": N_("split opening"), "swap": N_("swap opening")}
BOARDS = {"standard": N_("numbers in order"), "scrambled": N_("numbers scrambled")}


class LineOptions(GameOptions, frozen=True):
    variant: str = "four"
    opening: str = "standard"
    board: str = "standard"
