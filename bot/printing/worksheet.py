"""A page of questions to answer in pencil, and a page of their answers."""

import math
from collections.abc import Callable, Sequence

from bot.learning.facts import Problem
from bot.learning.hints import asked, solved
from bot.locales import _
from bot.pictures.art.colours import INK
from bot.printing.booklet import GREY, HEIGHT, WIDTH, Booklet, Page

_TOP = 36
_MOST_ROWS = 25
_MOST_PITCH = 18


def _list(page: Page, problems: Sequence[Problem], words: Callable[[Problem], str]) -> None:
    columns = max(2, math.ceil(len(problems) / _MOST_ROWS))
    rows, size = math.ceil(len(problems) / columns), {2: 7, 3: 5.4}.get(columns, 4.2)
    pitch = min(_MOST_PITCH, (HEIGHT - 8 - _TOP) / rows)
    for index, problem in enumerate(problems):
        column, row = divmod(index, rows)
        x, y = column * WIDTH / columns + 1.3 * size, _TOP + row * pitch
        page.text((x, y), f"{index + 1}.", 0.6 * size, GREY, "Regular", "right")
        page.text((x + 0.5 * size, y), words(problem), size, INK, "Regular", "left")


def make(topic: str, problems: Sequence[Problem], paper: str) -> bytes:
    booklet = Booklet(topic, paper, title=topic)
    with booklet.page(_("Worksheet")) as page:
        page.heading(0, _("Worksheet"), topic)
        page.text((0, 22), _("Name:") + " " + "_" * 40, 4.2, INK, "Regular", "left")
        _list(page, problems, lambda problem: asked(problem).replace("?", "_____"))
    with booklet.page(_("Answers")) as page:
        page.heading(0, _("Answers"), topic)
        _list(page, problems, solved)
    return booklet.finish()
