"""Line of Four's tutorial."""

from collections.abc import Sequence

from bot.locales import _
from bot.locales.signs import tight_fact
from bot.matches.game.parts import Lesson, Tutorial
from rules.lineoffour import State


def _keys(*facts: tuple[int, int]) -> list[str]:
    return [tight_fact(*each) for each in facts]


class LineTutorial(Tutorial[State]):
    start = State()

    def lessons(self) -> Sequence[Lesson]:
        return (
            Lesson(
                "",
                _(
                    "You are 🌚 Black, and you want **four in a row**. Two red markers pick the numbers to "
                    "multiply. Put them on **4** and **7**."
                ),
                _keys((3, 5), (4, 7), (6, 6)),
                1,
                _("Look for the button with a 4 and a 7."),
            ),
            Lesson(
                "4x7 1x4",
                _(
                    "You covered 28. White moved one marker, from 7 to 1, and covered 4.\n"
                    "A turn moves **just one marker**. Keep the 4, and cover **32**."
                ),
                _keys((4, 6), (4, 8), (4, 9)),
                1,
                _("That covers another square. Which number times 4 makes 32?"),
            ),
            Lesson(
                "4x8 3x8",
                _(
                    "The markers are now on 3 and 8, and the marked squares are within reach. "
                    "Which move adds to your row, with 28 and 32?"
                ),
                _keys((3, 3), (8, 7), (3, 9)),
                2,
                _("That one is far from your checkers. Look just left of 28."),
            ),
            Lesson(
                "3x9 5x9",
                _("White left a marker on 5, which is a mistake. **Find the winning move!**"),
                _keys((5, 5), (5, 6), (5, 7)),
                1,
                _("Close! Look for the gap between 28 and 32."),
            ),
            Lesson(
                "5x6",
                _(
                    "🎉 **Four in a row!** In a real game, watch where you leave the markers: "
                    "the other side uses them next."
                ),
            ),
        )
