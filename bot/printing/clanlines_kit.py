"""The pages of the Clan Lines kit."""

from itertools import product

from bot.locales import N_, _, worded
from bot.locales.signs import times_sign
from bot.pictures.art import heraldry
from bot.pictures.art.colours import CREAM, INK, NIGHT, WHITE
from bot.pictures.art.heraldry import ARMS, HIGHLAND_SETT
from bot.pictures.art.pen import rgb
from bot.pictures.art.shapes import box, closed, square
from bot.pictures.clans import CLANS
from bot.printing.booklet import WIDTH, Booklet, Page
from bot.printing.clanlines_cards import cards
from bot.printing.clanlines_dice import NET_HEIGHT, NET_WIDTH, converter, net
from bot.printing.clanlines_rules import rules
from rules.clanlines.parts import LETTERS, NUMBERS, Die

_CELL = WIDTH / (len(NUMBERS) + 1)
_PIECE = _CELL - 1
_BOARD_TOP = 19
_SEAM = rgb("a89b7c")
_REMINDER = N_(
    "**Five in a row wins.**\n"
    "Choose two dice and roll. Multiply, find where the two numbers cross, and put a piece there. "
    "A new row of three or four earns a power card."
)


def make(paper: str) -> bytes:
    booklet = Booklet("Clan Lines", paper)
    pages = {
        _("Rules"): rules,
        _("Board"): _board,
        _("Pieces and dice"): _pieces_and_dice,
        _("Power cards"): cards,
    }
    for name, draw in pages.items():
        with booklet.page(name) as page:
            draw(page)
    return booklet.finish()


def _board(page: Page) -> None:
    page.text((WIDTH / 2, 8), "Clan Lines", 15, NIGHT)
    for x, arms in zip((7.5, 25, WIDTH - 25, WIDTH - 7.5), ARMS.values(), strict=True):
        heraldry.crest(page, (x, 8), 14, arms)
    for row, column in product(range(len(NUMBERS) + 1), repeat=2):
        corner = (column * _CELL, _BOARD_TOP + row * _CELL)
        centre = (corner[0] + _CELL / 2, corner[1] + _CELL / 2)
        if row and column:
            page.fill(square(centre, _CELL), CREAM if (row + column) % 2 else WHITE)
            page.stroke(closed(square(centre, _CELL)), _SEAM, 0.2)
            page.text(centre, str(row * column), 6.4, INK, "Regular")
        else:
            heraldry.tartan(page, corner, _CELL, HIGHLAND_SETT)
            page.text(centre, str(row or column or times_sign()), 8, WHITE)
    page.stroke(closed(box(0, _BOARD_TOP, WIDTH, WIDTH)), NIGHT, 0.6)
    below = _BOARD_TOP + WIDTH + 5
    converter(page, (0, below))
    page.paragraph((122, below + 3), WIDTH - 122, _(_REMINDER), 4.2)


def _pieces_and_dice(page: Page) -> None:
    page.heading(
        0, _("Clan pieces"), _("Glue them to thick card, then cut along the lines. Each fits one square.")
    )
    for index, (key, arms) in enumerate(ARMS.items()):
        row, column = divmod(index, 2)
        left, y = column * (WIDTH - NET_WIDTH), 28 + 21 * row
        page.text((left, y), worded(CLANS[key].name), 5, NIGHT, align="left")
        for piece in range(len(LETTERS)):
            centre = (left + NET_WIDTH - (piece + 0.5) * _PIECE, y)
            heraldry.crest(page, centre, _PIECE * 0.88, arms)
            page.cut(square(centre, _PIECE))
    page.heading(
        68, _("Dice"), _("Cut along the solid lines, fold on the dashes, and glue the grey flaps inside.")
    )
    for (row, die), column in product(enumerate(Die), range(2)):
        net(page, (column * (WIDTH - NET_WIDTH), 90 + row * (NET_HEIGHT + 8)), die)
