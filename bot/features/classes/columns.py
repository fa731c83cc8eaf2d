"""What the CSV file and the workbook both say of a learner. A figure that can't be worked out is None."""

import re
from collections.abc import Iterator
from datetime import date

from bot.calendar.words import plain
from bot.features.classes import topics
from bot.features.classes.markbook import Markbook, Marks
from bot.features.classes.model import Homework
from bot.features.classes.words import concerns_in_words, fluency_in_words, trend_in_words
from bot.locales import _, series
from bot.locales.signs import fact
from bot.people.sheets import Cell


def file_name(book: Markbook, extension: str) -> str:
    stem = "-".join(re.findall(r"[a-z0-9]+", plain(book.group.name)))
    return f"marks-{stem or 'class'}-{book.day_at(book.now)}.{extension}"


def homework_heading(book: Markbook, number: int, work: Homework) -> str:
    day, topic = book.day_at(work.due), topics.in_words(work)
    return _("Homework {number}, due {day}: {topic}", number=number, day=day, topic=topic)


def percentage(share: float | None) -> float | None:
    return None if share is None else 100 * share


def _day(book: Markbook, moment: float | None) -> date | None:
    return None if moment is None else book.day_at(moment)


def first_headings() -> Iterator[Cell]:
    yield from (_("Learner"), _("Needs help"), _("Joined"), _("Last answered"))
    yield from (_("Questions"), _("Right first time"), _("Right first time (%)"))
    yield _("Change from first to latest week (points)")
    yield from (_("Weakest facts"), _("Read off a game's board"))
    yield from (_("Homework set"), _("Homework done"), _("Of which late"), _("Homework overdue"))


def first_figures(book: Markbook, marks: Marks) -> Iterator[Cell]:
    yield from (marks.name, series(concerns_in_words(marks.concerns)))
    yield from (_day(book, marks.joined), _day(book, marks.last_answered))
    yield from (marks.asked, marks.correct, percentage(marks.share))
    yield marks.change.points if marks.change else None
    yield from (series(fact(*each, conceal=True) for each in marks.weakest), marks.practised)
    yield from (marks.homework.owed, marks.homework.done, marks.homework.late, marks.homework.overdue)


def later_headings() -> Iterator[Cell]:
    yield from (_("Homework right first time (%)"), _("Facts secure, of 78"), _("Trend"))
    yield from (_("Fluency (rough)"), _("Seconds a question (rough)"), _("Away until"))


def later_figures(book: Markbook, marks: Marks) -> Iterator[Cell]:
    yield from (percentage(marks.homework.share), marks.secure)
    yield trend_in_words(marks.change.trend) if marks.change else None
    yield from (
        (fluency_in_words(marks.pace.overall), round(marks.pace.seconds)) if marks.pace else (None, None)
    )
    yield _day(book, marks.away_until)
