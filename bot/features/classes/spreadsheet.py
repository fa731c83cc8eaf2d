"""The markbook as a CSV file, with a row for each learner.

No cell is written as `8/10` or `6-8`, which spreadsheets take for dates.
"""

from collections.abc import Iterator
from datetime import date

from bot.features.classes import columns
from bot.features.classes.markbook import Markbook, Marks
from bot.features.classes.model import HomeworkStatus
from bot.features.classes.words import standing_in_words
from bot.learning.facts import Week
from bot.locales import _
from bot.people.downloads import File
from bot.people.sheets import Cell, csv_file


def _headings(book: Markbook, mondays: list[date]) -> Iterator[Cell]:
    """In the order of release 0.2.0, with all that came later at the end."""
    yield from columns.first_headings()
    for monday in mondays:
        yield _("Week of {day}: questions", day=monday)
        yield _("Week of {day}: right first time", day=monday)
    for number, work in enumerate(book.homework, 1):
        yield columns.homework_heading(book, number, work)
        yield _("Homework {number}: answered, of {questions}", number=number, questions=work.questions)
        yield _("Homework {number}: right first time", number=number)
    yield from columns.later_headings()
    yield from (_("Homework {number}: first tries", number=index + 1) for index in range(len(book.homework)))


def _figures(
    book: Markbook, marks: Marks, mondays: list[date], standings: dict[HomeworkStatus, str]
) -> Iterator[Cell]:
    weeks, results = (
        {week.monday: week for week in marks.weeks},
        [marks.results.get(work.id) for work in book.homework],
    )
    yield from columns.first_figures(book, marks)
    for monday in mondays:
        week = weeks.get(monday) or Week(monday, 0, 0, 0)
        yield from (week.asked, week.correct)
    for each in results:
        yield from (
            (standings[each.standing], each.hand_in.asked, each.hand_in.correct) if each else [None] * 3
        )
    yield from columns.later_figures(book, marks)
    yield from (each.hand_in.first_tries if each else None for each in results)


def spreadsheet(book: Markbook, locale: str) -> File:
    mondays = sorted({week.monday for marks in book.learners for week in marks.weeks})
    standings = {each: standing_in_words(each) for each in HomeworkStatus}
    rows = (_figures(book, marks, mondays, standings) for marks in book.learners)
    return File(columns.file_name(book, "csv"), csv_file([_headings(book, mondays), *rows], locale))
