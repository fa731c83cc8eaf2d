"""The tutorials: a scripted game of each kind, in which the learner finds the moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.pictures import Picture
from cogs.clanlines import presenter as clan_presenter
from cogs.lineoffour import presenter as line_presenter
from rules import clanlines, lineoffour
from rules.clanlines.parts import DECK


@dataclass(frozen=True, slots=True)
class Lesson:
    moves: str
    """What has been played since the last lesson."""
    text: str
    choices: Sequence[str] = ()
    right: str = ""
    retry: str = ""


_LINE_OF_FOUR = (
    Lesson(
        "",
        "You are ⚫ Black, and you want **four in a row**. Two red markers pick the numbers to multiply. "
        "Put them on **4** and **7**.",
        ("3×5=15", "4×7=28", "6×6=36"),
        "4×7=28",
        "Look for the button with a 4 and a 7.",
    ),
    Lesson(
        "4x7 1x4",
        "You covered 28. White moved one marker, from 7 to 1, and covered 4.\n"
        "A turn moves **just one marker**. Keep the 4, and cover **32**.",
        ("4×6=24", "4×8=32", "4×9=36"),
        "4×8=32",
        "That covers another square. Which number times 4 makes 32?",
    ),
    Lesson(
        "4x8 3x8",
        "The markers are now on 3 and 8, and the marked squares are within reach. "
        "Which move adds to your row, with 28 and 32?",
        ("3×3=9", "8×7=56", "3×9=27"),
        "3×9=27",
        "That one is far from your checkers. Look just left of 28.",
    ),
    Lesson(
        "3x9 5x9",
        "White left a marker on 5, which is a mistake. **Find the winning move!**",
        ("5×5=25", "5×6=30", "5×7=35"),
        "5×6=30",
        "Close! Look for the gap between 28 and 32.",
    ),
    Lesson(
        "5x6",
        "🎉 **Four in a row!** In a real game, watch where you leave the markers: "
        "the other side uses them next.",
    ),
)

_DICE = ("Low + low", "High + low", "High + high")
_CLAN_LINES = (
    Lesson(
        "",
        "You are 🟥 Stag, and you want your **five pieces in a row**. Each turn you pick two dice. "
        "Low dice show 1 to 6, and high dice 7 to 12. Roll **one of each**.",
        _DICE,
        "High + low",
        "Pick the button with one high die and one low die.",
    ),
    Lesson(
        "roll:high:low:9x4",
        "You rolled **9 × 4 = 36**. That gives two squares, since 4 × 9 is 36 too. Put a piece in **row 9**.",
        ("Row 4, column 9", "Row 9, column 4"),
        "Row 9, column 4",
        "Rows run across the board. That square is in row 4.",
    ),
    Lesson(
        "place:9x4:A roll:high:low:9x5 place:9x5:A roll:high:low:9x5",
        "🟣 Thistle landed beside you, but you rolled **9 × 5 = 45** as well. "
        "Land on their piece to **send it off**.",
        ("Row 5, column 9", "Row 9, column 5"),
        "Row 9, column 5",
        "That square is free. Look for the one with Thistle's piece.",
    ),
    Lesson(
        "place:9x5:B roll:low:low:2x3 place:2x3:A roll:high:low:9x5",
        "You rolled **your own piece**. Then you may put another on any free square next to it. "
        "Make a **row of three**.",
        ("Row 8, column 5", "Row 9, column 6"),
        "Row 9, column 6",
        "That isn't in line with both of your pieces. Stay in row 9.",
    ),
    Lesson(
        "place:9x6:C roll:low:low:3x3 place:3x3:B roll:high:low:9x3 place:9x3:D "
        "roll:high:low:11x2 place:11x2:C",
        "A new row of three or four wins a secret **power card**, to play once all your pieces are on. "
        "One turn later you have four in a row! Which dice can reach **row 9, column 7**?",
        _DICE,
        "High + high",
        "A low die stops at 6, and you need a 9 and a 7.",
    ),
    Lesson(
        "roll:high:high:9x7 place:9x7:E",
        "🎉 **9 × 7 = 63, and five in a row!** "
        "If all five are on the board without a line, you move one each turn.",
    ),
)

LESSONS = {"lineoffour": _LINE_OF_FOUR, "clanlines": _CLAN_LINES}
EASIEST = {"lineoffour": "beginner", "clanlines": "easy"}


def position(game: str, index: int) -> Any:
    rules: Any = lineoffour if game == "lineoffour" else clanlines
    state: Any = lineoffour.State() if game == "lineoffour" else clanlines.State.new(2, DECK)
    for lesson in LESSONS[game][: index + 1]:
        for notation in lesson.moves.split():
            state = state.apply(rules.read_move(notation))
    return state


def board(game: str, index: int, *, picture: bool) -> Picture | str:
    state = position(game, index)
    if game == "lineoffour":
        return line_presenter.board(state, picture=picture)
    return clan_presenter.board(state, ("stag", "thistle"), picture=picture)
