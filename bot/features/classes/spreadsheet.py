"""The markbook as a CSV file, with a row for each learner.

No cell is written as `8/10` or `6-8`, which spreadsheets take for dates.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from bot.calendar.words import plain
from bot.features.classes.markbook import Markbook, Marks
from bot.features.classes.model import HomeworkStatus
from bot.features.classes.words import concerns_in_words, standing_in_words
from bot.learning.facts import Week, topic
from bot.locales import _, series
from bot.locales.signs import fact
from bot.people.downloads import File
from bot.people.sheets import Cell, Dialect


def _headings(book: Markbook, mondays: list[date]) -> Iterator[Cell]:
    yield from (_("Learner"), _("Needs help"), _("Joined"), _("Last answered"))
    yield from (_("Questions"), _("Right first time"), _("Right first time (%)"))
    yield from (
        _("Change from first to latest week (points)"),
        _("Weakest facts"),
        _("Read off a game's board"),
    )
    yield from (_("Homework set"), _("Homework done"), _("Of which late"), _("Homework overdue"))
    for monday in mondays:
        yield _("Week of {day}: questions", day=monday)
        yield _("Week of {day}: right first time", day=monday)
    for number, work in enumerate(book.homework, 1):
        about = topic(work.tables, work.kind)
        yield _(
            "Homework {number}, due {day}: {topic}", number=number, day=book.day_at(work.due), topic=about
        )
        yield _("Homework {number}: answered, of {questions}", number=number, questions=work.questions)
        yield _("Homework {number}: right first time", number=number)


def _figures(
    book: Markbook, marks: Marks, mondays: list[date], standings: dict[HomeworkStatus, str]
) -> Iterator[Cell]:
    shares, weeks = marks.weekly_shares, {week.monday: week for week in marks.weeks}
    yield series(concerns_in_words(marks.concerns))
    yield book.day_at(marks.joined)
    yield None if marks.last_answered is None else book.day_at(marks.last_answered)
    yield from (marks.asked, marks.correct, None if marks.share is None else 100 * marks.share)
    yield 100 * (shares[-1] - shares[0]) if len(shares) > 1 else None
    yield series(fact(*each, conceal=True) for each in marks.weakest)
    yield from (marks.practised, len(marks.standings), marks.count(HomeworkStatus.DONE, HomeworkStatus.LATE))
    yield from (marks.count(HomeworkStatus.LATE), marks.count(HomeworkStatus.OVERDUE))
    for monday in mondays:
        week = weeks.get(monday) or Week(monday, 0, 0, 0)
        yield from (week.asked, week.correct)
    for work in book.homework:
        if work.id in marks.standings:
            hand_in = marks.hand_ins[work.id]
            yield from (standings[marks.standings[work.id]], hand_in.asked, hand_in.correct)
        else:
            yield from (None, None, None)


def _names(book: Markbook) -> dict[int, str]:
    """Namesakes are numbered in the order in which they joined."""
    names, seen = {}, Counter[str]()
    for marks in sorted(book.learners, key=lambda each: (each.joined, each.user)):
        name = marks.name or str(marks.user)
        seen[name] += 1
        names[marks.user] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def spreadsheet(book: Markbook) -> File:
    dialect, text, names = Dialect.of_reader(), io.StringIO(), _names(book)
    mondays = sorted({week.monday for marks in book.learners for week in marks.weeks})
    standings = {each: standing_in_words(each) for each in HomeworkStatus}
    # Most cells repeat, and a large class has over 100,000.
    written = lru_cache(maxsize=None, typed=True)(dialect.written)
    writer = csv.writer(text, delimiter=dialect.separator)
    writer.writerow(map(written, _headings(book, mondays)))
    for marks in book.learners:
        writer.writerow(map(written, (names[marks.user], *_figures(book, marks, mondays, standings))))
    stem = "-".join(re.findall(r"[a-z0-9]+", plain(book.group.name)))
    # Without the byte order mark, Excel reads accents in the wrong code page.
    return File(f"marks-{stem or 'class'}-{book.day_at(book.now)}.csv", text.getvalue().encode("utf-8-sig"))
