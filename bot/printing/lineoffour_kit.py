"""The pages of the Line of Four kit."""

from collections.abc import Sequence
from itertools import product
from random import Random

from bot.locales import N_, _, pgettext
from bot.locales.signs import times_sign
from bot.pictures.art import checkers
from bot.pictures.art.checkers import BLACK_CHECKER, MARKER, WHITE_CHECKER, Finish
from bot.pictures.art.colours import NIGHT
from bot.pictures.art.pen import Point
from bot.pictures.art.shapes import arc, box, towards
from bot.printing.booklet import GREY, WIDTH, Booklet, Page
from bot.printing.leaflet import ACCENT
from bot.printing.lineoffour_board import rows_of, squares, stop_pitch, track
from bot.printing.lineoffour_rules import rules
from rules import lineoffour
from rules.lineoffour.board import CELLS, DIGITS, SIDE, STANDARD_BOARD

_CELL = 31.5
_CHECKER = 11.4
_MARKER = 8.5

# A poster square takes a common 76 mm sticky note, and no seam crosses a number.
_POSTER_CELL = 78
_SHEET_ROWS, _SHEET_COLUMNS = 3, 2
_SHEETS_DOWN, _SHEETS_ACROSS = SIDE // _SHEET_ROWS, SIDE // _SHEET_COLUMNS
_POSTER_WIDTH = _SHEET_COLUMNS * _POSTER_CELL
_POSTER_TOP = 13
_TAB = 8
_SHEET_PLACES = (
    (N_("top left"), N_("top middle"), N_("top right")),
    (N_("bottom left"), N_("bottom middle"), N_("bottom right")),
)


def make_scrambled(paper: str, seed: int | None) -> bytes:
    return make(paper, lineoffour.start(lineoffour.deal({"board": "scrambled"}, 2, Random(seed))).board)


def make(paper: str, board: Sequence[int] = STANDARD_BOARD) -> bytes:
    booklet = Booklet("Line of Four", paper)
    with booklet.page(_("Rules")) as page:
        rules(page)
    with booklet.page(_("Board") if tuple(board) == STANDARD_BOARD else _("Scrambled board")) as page:
        _board(page, board)
    with booklet.page(_("Checkers")) as page:
        _checkers(page)
    with booklet.page(_("Two-faced checkers")) as page:
        _two_faced_checkers(page)
    for number, (down, across) in enumerate(product(range(_SHEETS_DOWN), range(_SHEETS_ACROSS)), start=1):
        with booklet.page(_("Poster, sheet {number}", number=number)) as page:
            _poster_sheet(page, board, down, across)
    with booklet.page(_("Poster, octagons")) as page:
        _poster_track(page)
    return booklet.finish()


def _board(page: Page, board: Sequence[int]) -> None:
    left = (WIDTH - SIDE * _CELL) / 2
    page.text((WIDTH / 2, 9), "Line of Four", 16, NIGHT)
    squares(page, (left, 22), _CELL, rows_of(board))
    track(page, (left, 28 + SIDE * _CELL), _CELL)
    page.text((WIDTH / 2, 247), _("Move one marker. Multiply. Cover the answer."), 5.4, ACCENT, "Regular")


def _cut_out(page: Page, centre: Point, radius: float, finish: Finish) -> None:
    checkers.checker(page, centre, radius, finish)
    page.cut(arc(centre, radius))


def _marker(page: Page, centre: Point, radius: float) -> None:
    """Its sign tells it from a black checker where there is no red ink."""
    _cut_out(page, centre, radius, MARKER)
    page.text(centre, times_sign(), radius * 1.6, MARKER.lettering)


def _checkers(page: Page) -> None:
    page.heading(
        0, _("Checkers and markers"), _("Glue this sheet to card, then cut out 18 black, 18 white and 2 red.")
    )
    for index in range(CELLS):
        row, column = divmod(index, SIDE)
        finish = BLACK_CHECKER if index < CELLS // 2 else WHITE_CHECKER
        _cut_out(page, (WIDTH / SIDE * (column + 0.5), 38 + 31 * row), _CHECKER, finish)
    for side in (-1, 1):
        _marker(page, (WIDTH / 2 + side * WIDTH / SIDE / 2, 226), _MARKER)


def _two_faced_checkers(page: Page) -> None:
    advice = _(
        "Cut out each pair in one piece, fold it on the dashes and glue it back to back. There are 36."
    )
    page.heading(0, _("Two-faced checkers for Line of Six"), advice)
    # The discs overlap a little, which leaves a hinge.
    hinge = 14
    offset, half_hinge = towards((0, 0), _CHECKER, hinge)
    for index in range(CELLS):
        row, column = divmod(index, 4)
        x, y = WIDTH / 4 * (column + 0.5), 33 + 26 * row
        black, white = (x - offset, y), (x + offset, y)
        checkers.checker(page, black, _CHECKER, BLACK_CHECKER)
        checkers.checker(page, white, _CHECKER, WHITE_CHECKER)
        page.cut(arc(black, _CHECKER, hinge, 360 - hinge) + arc(white, _CHECKER, hinge - 180, 180 - hinge))
        page.fold((x, y - half_hinge - 7), (x, y + half_hinge + 7))


def _poster_sheet(page: Page, board: Sequence[int], down: int, across: int) -> None:
    rows = rows_of(board)[down * _SHEET_ROWS :][:_SHEET_ROWS]
    numbers = [row[across * _SHEET_COLUMNS :][:_SHEET_COLUMNS] for row in rows]
    advice = _(
        "**Poster: {place}.** Cut along the solid line, then glue the next sheets on its tabs.",
        place=_(_SHEET_PLACES[down][across]),
    )
    page.paragraph((0, 2), WIDTH, advice, 4)
    squares(page, (0, _POSTER_TOP), _POSTER_CELL, numbers)
    _poster_edges(page, _POSTER_TOP, _SHEET_ROWS * _POSTER_CELL, across < _SHEETS_ACROSS - 1, tab_below=True)
    for row, column in product(range(_SHEETS_DOWN), range(_SHEETS_ACROSS)):
        sheet = box(WIDTH - 18 + 6 * column, _POSTER_TOP + 9 * row, 6, 9)
        if (row, column) == (down, across):
            page.fill(sheet, ACCENT)
        page.cut(sheet)


def _poster_track(page: Page) -> None:
    advice = _("**Poster: the octagons.** Join the three strips and glue them under the bottom sheets.")
    page.paragraph((0, 2), WIDTH, advice, 4)
    height, stops = stop_pitch(_POSTER_CELL), len(DIGITS) // _SHEETS_ACROSS
    for strip in range(_SHEETS_ACROSS):
        top = _POSTER_TOP + strip * (height + 8)
        track(page, (0, top), _POSTER_CELL, DIGITS[strip * stops :][:stops])
        _poster_edges(page, top, height, strip < _SHEETS_ACROSS - 1, tab_below=False)
    for x in (height, 2 * height):
        _marker(page, (x, 222), 17)


def _poster_edges(page: Page, top: float, height: float, tab_beside: bool, *, tab_below: bool) -> None:
    right, bottom = _POSTER_WIDTH, top + height
    glue = pgettext("printed on a flap: put glue here", "glue")
    page.cut(box(0, top, right + _TAB * tab_beside, height + _TAB * tab_below))
    if tab_beside:
        page.fold((right, top), (right, bottom))
        page.text((right + _TAB / 2, top + height / 2), glue, 3, GREY, "Regular")
    if tab_below:
        page.fold((0, bottom), (right, bottom))
        page.text((right / 2, bottom + _TAB / 2), glue, 3, GREY, "Regular")
