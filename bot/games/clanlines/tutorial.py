"""Clan Lines' tutorial."""

from collections.abc import Sequence

from bot.games.clanlines.words import capitalised, dice_button, label, spot
from bot.locales import _, worded
from bot.matches.game.parts import Lesson, Tutorial
from rules.clanlines import State
from rules.clanlines.moves import Pass, Place
from rules.clanlines.parts import DECK, LETTERS
from rules.clanlines.state import ROLLS
from rules.grid import Direction, Square

_WAYS = (("⬅️", Direction.LEFT), ("⬆️", Direction.UP), ("➡️", Direction.RIGHT))


def _squares(*squares: tuple[int, int]) -> list[str]:
    return [capitalised(spot(Square(*square))) for square in squares]


class ClanTutorial(Tutorial[State]):
    """Stag's line is where only high dice reach, so that no other answer is as good as the right one."""

    start = State.new(2, DECK)
    emblems = ("stag", "thistle")

    def lessons(self) -> Sequence[Lesson]:
        return (
            Lesson(
                "",
                _(
                    "You are 🟥 Stag, and you want your **five pieces in a row**. Each turn you pick two "
                    "dice. Low dice show 1 to 6, and high dice 7 to 12. Roll **one of each**."
                ),
                [dice_button(roll) for roll in ROLLS],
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
                "place:9x4:A roll:high:low:9x4 place:9x4:A roll:high:high:9x8",
                _(
                    "🟣 Thistle landed on your piece and sent it off! It **comes back** on your next roll: "
                    "**9 × 8 = 72**. Bring it back in row 9."
                ),
                _squares((9, 8), (8, 9)),
                0,
                _("The row comes first. That square is in row 8."),
            ),
            Lesson(
                "place:9x8:A roll:high:high:9x10 place:9x10:B roll:high:high:9x10",
                _(
                    "Now you rolled **9 × 10 = 90**, just as Thistle did. "
                    "Land on their piece to **send it off**."
                ),
                _squares((9, 10), (10, 9)),
                0,
                _("That square is free. Look for the one with Thistle's piece."),
            ),
            Lesson(
                "place:9x10:B roll:low:low:2x3 place:2x3:B roll:high:high:9x8",
                _(
                    "You rolled **your own piece**. Then you may put another on any free square next to it. "
                    "Make a **row of three**."
                ),
                _squares((8, 8), (9, 9)),
                1,
                _("That isn't in line with both of your pieces. Stay in row 9."),
            ),
            Lesson(
                "place:9x9:C roll:low:low:5x6 place:5x6:C roll:high:high:10x11 place:10x11:D "
                "roll:high:low:11x2 place:11x2:D roll:high:high:10x11",
                _(
                    "A new row of three or four wins a secret **power card**. Two turns on, you rolled your "
                    "own piece D. You may also **nudge** it one step. Which way makes four in a row?"
                ),
                [f"{arrow} {capitalised(worded(way.label))}" for arrow, way in _WAYS],
                1,
                _("D is in row 10, just under the end of your row."),
            ),
            Lesson(
                "nudge:10x11:up roll:high:low:8x3 place:3x8:E roll:low:low:2x5 place:2x5:E "
                "roll:low:low:1x1 pass roll:high:low:7x2",
                _(
                    "All five are on now, so each turn you **move one, or pass**. You rolled **7 × 2 = 14**, "
                    "far from your row. Keep your four together."
                ),
                [label(Place(Square(7, 2), 0)), label(Pass())],
                1,
                _("That would break up your row. You don't have to move."),
            ),
            Lesson(
                "pass roll:low:low:1x4 pass",
                _("With all five on, you may also **play a card**. Only you can see yours. Have a look!"),
                [dice_button(ROLLS[1]), _("My cards")],
                1,
                _("Some cards go before the roll, so look at them first."),
            ),
            Lesson(
                "",
                _(
                    "You hold *Choose a multiplier*: roll one die, and pick the other number. "
                    "Which die can give you **9 × 7** or **9 × 12**?"
                ),
                [_("Low (1 to 6)"), _("High (7 to 12)")],
                1,
                _("A low die stops at 6, and you need a 7, a 9 or a 12."),
            ),
            Lesson(
                "card:multiplier:high:7",
                _("The die shows **7**. Choose the number that lets E **finish your row**."),
                ["6", "9", "12"],
                1,
                _("Your pieces are in row 9, and the gap is in column 7."),
            ),
            Lesson(
                "choose:9",
                _(
                    "**7 × 9 = 63** reaches row 9, column 7. Each piece has a letter. "
                    "**Which one moves** there?"
                ),
                list(LETTERS),
                LETTERS.index("E"),
                _("That one is in your row already. Move the one that is far away."),
            ),
            Lesson(
                "place:9x7:E",
                _(
                    "🎉 **7 × 9 = 63, and five in a row!** "
                    "The other cards remove a piece, nudge any piece, or let you roll again."
                ),
            ),
        )
