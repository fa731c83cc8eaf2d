"""The colours that all the pictures share."""

from bot.pictures.art.pen import rgb

NIGHT = rgb("14303a")
SLATE = rgb("244a56")
MIST = rgb("9dbcc0")
INK = rgb("1b1f24")
CREAM = rgb("fbf3df")
WHITE = rgb("ffffff")
GOLD = rgb("ffd24a")
RED = rgb("e03a32")
DARK_RED = rgb("94201f")
