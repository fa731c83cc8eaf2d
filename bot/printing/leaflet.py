"""The layout of a page of rules."""

from collections.abc import Mapping, Sequence

from bot.locales import _
from bot.pictures.art.colours import NIGHT
from bot.pictures.art.pen import Point, rgb
from bot.printing.booklet import GREY, HEIGHT, WIDTH, Page

Sections = Mapping[str, Sequence[str]]
"""Paragraphs under their headings, all marked with `N_`. `column` translates them."""

COLUMN = 90
RIGHT_COLUMN = WIDTH - COLUMN
ACCENT = rgb("1f6970")

_TEXT = 3.9


def masthead(page: Page, title: str, summary: str) -> None:
    """Takes the top 28 mm of the page."""
    page.text((0, 7), title, 16, NIGHT, align="left")
    page.text((0, 19), summary, 4.6, GREY, "Regular", "left")
    page.stroke([(0, 25), (WIDTH, 25)], ACCENT, 0.8)


def column(page: Page, corner: Point, sections: Sections) -> float:
    """Returns where the column ends down the page."""
    x, y = corner
    for heading, paragraphs in sections.items():
        page.text((x, y + 3), _(heading), 5.4, ACCENT, align="left")
        y += 7
        for paragraph in paragraphs:
            y = page.paragraph((x, y), COLUMN, _(paragraph), _TEXT) + 1.6
        y += 2.4
    return y


def credit(page: Page, source: str) -> None:
    ours = _(
        "The words and artwork of this kit are Factorline’s own. "
        "Factorline is not affiliated with the game’s authors."
    )
    page.stroke([(0, HEIGHT - 15), (WIDTH, HEIGHT - 15)], GREY, 0.2)
    page.paragraph((0, HEIGHT - 13.5), WIDTH, f"{source} {ours}", 3.2)
