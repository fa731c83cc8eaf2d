"""The sheet of power cards."""

from collections.abc import Callable
from typing import NamedTuple

from bot.locales import N_, _, worded
from bot.locales.signs import times_sign
from bot.pictures.art import heraldry
from bot.pictures.art.colours import CREAM, GOLD, INK, NIGHT, WHITE
from bot.pictures.art.dice import HIGH_DIE
from bot.pictures.art.heraldry import ARMS, HIGHLAND_SETT
from bot.pictures.art.pen import Point
from bot.pictures.art.shapes import arc, arrowhead, box, closed, square, towards
from bot.printing.booklet import WIDTH, Page
from bot.printing.leaflet import ACCENT
from rules.clanlines.parts import DECK, Card

_ACROSS = 4
_WIDTH = WIDTH / _ACROSS
_HEIGHT = 59
_TOP = 18
_INSET = 2.5
_TARTAN_REPEATS = 5


def _multiplier(page: Page, centre: Point) -> None:
    x, y = centre
    page.fill(square((x - 10, y), 13, 2.4), HIGH_DIE)
    page.text((x - 10, y), "8", 8.5, WHITE)
    page.text(centre, times_sign(), 7, INK)
    page.fill(square((x + 10, y), 13, 2.4), GOLD)
    page.text((x + 10, y), "?", 9, INK)


def _remove(page: Page, centre: Point) -> None:
    x, y = centre
    page.stroke(closed(square((x - 11, y + 2.5), 11, 1)), INK, 0.4)
    page.stroke(arc((x - 2, y + 4), 9, 190, 265), INK, 0.9)
    page.fill(arrowhead((x - 1.8, y - 5), 3.6, 0), INK)
    heraldry.crest(page, (x + 9, y - 1), 14, ARMS["stag"])


def _nudge(page: Page, centre: Point) -> None:
    heraldry.crest(page, centre, 11, ARMS["thistle"])
    for angle in range(0, 360, 45):
        page.fill(arrowhead(towards(centre, 8, angle), 2.8, angle), INK)


def _again(page: Page, centre: Point) -> None:
    for start in (-160, 20):
        page.stroke(arc(centre, 8.2, start, start + 135), INK, 0.9)
        page.fill(arrowhead(towards(centre, 8.2, start + 140), 3.6, start + 232), INK)
    page.fill(square(centre, 9, 1.7), HIGH_DIE)
    page.text(centre, "12", 5.6, WHITE)


class _Design(NamedTuple):
    when: str
    effect: str
    illustrate: Callable[[Page, Point], None]


_DESIGNS = {
    Card.MULTIPLIER: _Design(
        N_("Before rolling"),
        N_("Roll one die, high or low. Then pick the other number, from 1 to 12."),
        _multiplier,
    ),
    Card.REMOVE: _Design(
        N_("Before or after rolling"), N_("Send one of an opponent’s pieces off the board."), _remove
    ),
    Card.NUDGE: _Design(
        N_("Before or after rolling"),
        N_("Slide anyone’s piece one step, to a free square or off the edge."),
        _nudge,
    ),
    Card.AGAIN: _Design(
        N_("After rolling"), N_("Act or pass on this roll. Then choose dice and roll once more."), _again
    ),
}


def cards(page: Page) -> None:
    page.heading(
        0,
        _("Power cards"),
        _("Glue this sheet to card so that nothing shows through, then cut along the lines."),
    )
    for index, card in enumerate(DECK):
        row, column = divmod(index, _ACROSS)
        _card(page, (column * _WIDTH, _TOP + row * _HEIGHT), card)


def _card(page: Page, corner: Point, card: Card) -> None:
    design = _DESIGNS[card]
    left, top, width = corner[0] + _INSET, corner[1] + _INSET, _WIDTH - 2 * _INSET
    middle, band = left + width / 2, width / _TARTAN_REPEATS
    frame = box(left, top, width, _HEIGHT - 2 * _INSET)
    page.cut(box(*corner, _WIDTH, _HEIGHT))
    page.fill(box(left, top + band, width, 22), CREAM)
    for repeat in range(_TARTAN_REPEATS):
        heraldry.tartan(page, (left + repeat * band, top), band, HIGHLAND_SETT)
    page.stroke(closed(frame), NIGHT, 0.4)
    page.text((middle, top + band / 2), worded(card.heading), 4.3, WHITE)
    design.illustrate(page, (middle, top + band + 11))
    page.text((middle, top + 35), _(design.when), 3.5, ACCENT)
    page.paragraph((left + 2, top + 38.5), width - 4, _(design.effect), 3.4, centred=True)
