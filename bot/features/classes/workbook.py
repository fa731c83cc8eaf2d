"""The markbook as an `.xlsx` file. Each cell has its type, so no country's settings can misread it."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any

from bot.features.classes import columns
from bot.features.classes.markbook import Markbook, Result
from bot.features.classes.measures import Fluency
from bot.features.classes.model import HomeworkStatus
from bot.features.classes.words import fluency_in_words, standing_in_words
from bot.learning.facts import FACTS
from bot.locales import _
from bot.locales.signs import fact
from bot.people.downloads import File
from bot.people.sheets import Cell

Rows = Iterator[Sequence[Cell]]

_SHORT_DATE = 14
"""The built-in format that follows the reader's country."""
_WIDTHS = range(13, 46)
_HEADING_HEIGHT = 64
_NAME_ROOM = 31


def _learners(book: Markbook) -> Rows:
    yield [*columns.first_headings(), *columns.later_headings()]
    for marks in book.learners:
        yield [*columns.first_figures(book, marks), *columns.later_figures(book, marks)]


def _secure(book: Markbook) -> Rows:
    mondays = sorted(
        {*book.secure_by_week, *(week.monday for marks in book.learners for week in marks.weeks)}
    )
    yield [_("Learner"), *mondays]
    for marks in book.learners:
        yield [marks.name, *map(marks.secure_by_week.get, mondays)]


def _homework(book: Markbook) -> Rows:
    standings = {each: standing_in_words(each) for each in HomeworkStatus}

    def cells(result: Result | None) -> Iterable[Cell]:
        if result is None:
            return None, None
        tries = result.hand_in.first_tries
        return standings[result.standing], 100 * result.hand_in.correct / tries if tries else None

    headings = [columns.homework_heading(book, number, work) for number, work in enumerate(book.homework, 1)]
    yield [_("Learner"), *(cell for each in headings for cell in (each, _("Right first time (%)")))]
    for marks in book.learners:
        yield [marks.name, *(cell for work in book.homework for cell in cells(marks.results.get(work.id)))]


def _fact_headings() -> list[Cell]:
    return [_("Learner"), *(fact(*each, conceal=True) for each in FACTS)]


def _shares(book: Markbook) -> Rows:
    yield _fact_headings()
    for marks in book.learners:
        scores = map(marks.scores.get, FACTS)
        yield [marks.name, *(100 * each[0] / each[1] if each else None for each in scores)]


def _fluency(book: Markbook) -> Rows:
    words = {each: fluency_in_words(each) for each in Fluency}
    yield _fact_headings()
    for marks in book.learners:
        known = marks.pace.by_fact if marks.pace else {}
        yield [marks.name, *(words[known[each]] if each in known else None for each in FACTS)]


def _fill(file: Any, name: str, rows: Rows) -> None:
    sheet, widths = file.add_worksheet(name[:_NAME_ROOM]), dict[int, int]()
    heading = {"bold": True, "text_wrap": True, "valign": "top", "bottom": 1}
    texts = file.add_format(heading), file.add_format({"num_format": "@"})
    dates = (
        file.add_format(heading | {"num_format": _SHORT_DATE}),
        file.add_format({"num_format": _SHORT_DATE}),
    )
    decimal = file.add_format({"num_format": "0.0"})
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            widths.setdefault(column, _WIDTHS[0])
            if isinstance(cell, str) and cell:
                sheet.write_string(row, column, cell, texts[row > 0])
                widths[column] = max(widths[column], len(cell) + 2 if row else len(cell) // 3 + 2)
            elif isinstance(cell, date):
                sheet.write_datetime(row, column, cell, dates[row > 0])
            elif isinstance(cell, int | float):
                sheet.write_number(row, column, cell, decimal if isinstance(cell, float) else None)
    for column, width in widths.items():
        sheet.set_column(column, column, min(width, _WIDTHS[-1]))
    sheet.set_row(0, _HEADING_HEIGHT)
    sheet.freeze_panes(1, 1)


def workbook(book: Markbook) -> File:
    # Imported late: most runs of the bot never make one.
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as file:
        _fill(file, _("Learners"), _learners(book))
        _fill(file, _("Facts secure, of 78"), _secure(book))
        _fill(file, _("Homework"), _homework(book))
        _fill(file, _("Right first time (%)"), _shares(book))
        _fill(file, _("Fluency (rough)"), _fluency(book))
    return File(columns.file_name(book, "xlsx"), data.getvalue())
