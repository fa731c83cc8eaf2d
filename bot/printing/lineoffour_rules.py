"""The printed rules of Line of Four and Line of Six."""

from bot.locales import N_, _
from bot.pictures.art import checkers
from bot.pictures.art.checkers import BLACK_CHECKER, MARKER, WHITE_CHECKER
from bot.pictures.art.shapes import arc
from bot.printing import leaflet
from bot.printing.booklet import Page
from bot.printing.leaflet import COLUMN, RIGHT_COLUMN, Sections
from bot.printing.lineoffour_board import rows_of, squares, track
from rules.lineoffour import Cover, State
from rules.lineoffour.board import BLACK, FREE, SIDE

_GAME: Sections = {
    N_("Set up"): [
        N_(
            "One side takes the 18 black checkers and the other the 18 white. The two red markers belong to "
            "both sides and live on the octagons. Black starts."
        ),
    ],
    N_("Taking turns"): [
        N_(
            "**The first turn.** Put both markers on the octagons, multiply their numbers, and cover the "
            "answer with one of your checkers."
        ),
        N_(
            "**Every turn after that.** Move just one marker to another octagon. Multiply the two numbers "
            "and cover the answer. You may only choose a move whose answer is still uncovered."
        ),
        N_("The markers may share an octagon: both on 5 make 25."),
    ],
    N_("Win"): [
        N_("Be first to have **four checkers in a row**: across, down or diagonally. A longer row wins too."),
        N_("If the side to move can reach no free square, or the board is full, the game is a draw."),
    ],
}
_VARIANTS: Sections = {
    N_("Fairer openings"): [
        N_("Going first is a big help. To even things out, agree on one of these."),
        N_(
            "**Split.** The first player sets only one marker and covers nothing. The second player sets the "
            "other and covers the answer."
        ),
        N_(
            "**Swap.** After the usual first turn, the second player may take over that checker and its "
            "colour instead of moving. Either way, the first player goes next."
        ),
    ],
    N_("A scrambled board"): [
        N_(
            "The same 36 numbers in another order, so that lines you have learnt by heart no longer help. "
            "The rules don’t change."
        ),
    ],
    N_("Line of Six"): [
        N_(
            "Use the two-faced checkers, your colour up. Now it takes **six in a row** to win, and four "
            "count for nothing."
        ),
        N_(
            "When your new checker and another of yours trap an unbroken straight run of the other colour, "
            "turn that run over. Look in all eight directions. Turned checkers trap nothing more, and a move "
            "doesn’t have to turn any. Look for six in a row after turning."
        ),
    ],
    N_("With a whole class"): [
        N_(
            "Put the poster on the wall and play one half of the room against the other, with sticky notes "
            "in two colours for checkers. Have each side say its multiplication aloud."
        ),
    ],
    N_("Tips"): [
        N_(
            "The markers that you leave are the ones your opponent gets, so check what each of them can "
            "reach."
        ),
        N_(
            "In Line of Four, go for the centre. In Line of Six, go for the edges, where checkers are harder "
            "to turn."
        ),
    ],
}
_EXAMPLE = ((3, 3), (3, 8), (2, 8), (2, 5), (3, 5), (4, 5), (1, 4), (4, 7))


def rules(page: Page) -> None:
    leaflet.masthead(page, "Line of Four", _("Two players or two teams · grades 5 to 9 · about ten minutes"))
    for index in range(4):
        checkers.checker(page, (142 + 14 * index, 9), 6, (BLACK_CHECKER, WHITE_CHECKER)[index % 2])
    _example(page, leaflet.column(page, (0, 29), _GAME))
    leaflet.column(page, (RIGHT_COLUMN, 29), _VARIANTS)
    leaflet.credit(
        page,
        _(
            "Line of Four comes from “Making Math Meaningful: Fun with Puzzles, Games and More!” (Jamie York "
            "Press). Teachers also know it as the Product Game."
        ),
    )


def _example(page: Page, top: float) -> None:
    state = State()
    for pair in _EXAMPLE:
        state = state.apply(Cover(*pair))
    cell = 11.5
    left = (COLUMN - SIDE * cell) / 2
    squares(page, (left, top), cell, rows_of(state.board))
    for index, colour in enumerate(state.cells):
        if colour != FREE:
            centre = (left + (index % SIDE + 0.5) * cell, top + (index // SIDE + 0.5) * cell)
            finish = BLACK_CHECKER if colour == BLACK else WHITE_CHECKER
            checkers.checker(page, centre, cell * 0.42, finish)
            page.stroke(arc(centre, cell * 0.42), BLACK_CHECKER.edge, 0.35)
            page.text(centre, str(state.board[index]), cell * 0.42, finish.lettering)
    for digit, centre in track(page, (left, top + SIDE * cell + 1.5), cell).items():
        if digit in state.markers:
            checkers.checker(page, centre, cell * 0.29, MARKER)
            page.text(centre, str(digit), cell * 0.38, MARKER.lettering)
    caption = _(
        "White moved a marker from 1 to 7, and covered **4 × 7 = 28**. Black must keep the 4 or the 7."
    )
    page.paragraph((left, top + SIDE * cell + 11), SIDE * cell, caption, 3.4, centred=True)
