"""Clan Lines' tutorial."""

from collections.abc import Sequence

from bot.games.clanlines.words import capitalised, dice, spot
from bot.games.parts import Lesson, Tutorial
from bot.locales import _
from rules.clanlines import State
from rules.clanlines.parts import DECK
from rules.clanlines.state import ROLLS
from rules.grid import Square


def _squares(*squares: tuple[int, int]) -> list[str]:
    return [capitalised(spot(Square(*square))) for square in squares]


class ClanTutorial(Tutorial[State]):
    start = State.new(2, DECK)
    emblems = ("stag", "thistle")

    def lessons(self) -> Sequence[Lesson]:
        rolls = [capitalised(dice(roll)) for roll in ROLLS]
        return (
            Lesson(
                "",
                _(
                    "You are 🟥 Stag, and you want your **five pieces in a row**. Each turn you pick two "
                    "dice. Low dice show 1 to 6, and high dice 7 to 12. Roll **one of each**."
                ),
                rolls,
                1,
                _("Pick the button with one high die and one low die."),
            ),
            Lesson(
                "roll:high:low:9x4",
                _(
                    "You rolled **9 × 4 = 36**. That gives two squares, since 4 × 9 is 36 too. "
                    "Put a piece in **row 9**."
                ),
                _squares((4, 9), (9, 4)),
                1,
                _("Rows run across the board. That square is in row 4."),
            ),
            Lesson(
                "place:9x4:A roll:high:low:9x5 place:9x5:A roll:high:low:9x5",
                _(
                    "🟣 Thistle landed beside you, but you rolled **9 × 5 = 45** as well. "
                    "Land on their piece to **send it off**."
                ),
                _squares((5, 9), (9, 5)),
                1,
                _("That square is free. Look for the one with Thistle's piece."),
            ),
            Lesson(
                "place:9x5:B roll:low:low:2x3 place:2x3:A roll:high:low:9x5",
                _(
                    "You rolled **your own piece**. Then you may put another on any free square next to it. "
                    "Make a **row of three**."
                ),
                _squares((8, 5), (9, 6)),
                1,
                _("That isn't in line with both of your pieces. Stay in row 9."),
            ),
            Lesson(
                "place:9x6:C roll:low:low:3x3 place:3x3:B roll:high:low:9x3 place:9x3:D "
                "roll:high:low:11x2 place:11x2:C",
                _(
                    "A new row of three or four wins a secret **power card**, to play once all your pieces "
                    "are on. One turn later you have four in a row! Which dice can reach **row 9, column 7**?"
                ),
                rolls,
                2,
                _("A low die stops at 6, and you need a 9 and a 7."),
            ),
            Lesson(
                "roll:high:high:9x7 place:9x7:E",
                _(
                    "🎉 **9 × 7 = 63, and five in a row!** "
                    "If all five are on the board without a line, you move one each turn."
                ),
            ),
        )
