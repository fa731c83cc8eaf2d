"""Small pieces of text about a class."""

from collections.abc import Sequence
from itertools import accumulate

from discord import ButtonStyle

from bot.features.classes import limits, topics
from bot.features.classes.homework import Task
from bot.features.classes.markbook import Summary, Tally
from bot.features.classes.model import Class, Homework, HomeworkStatus, Register, Role
from bot.features.classes.news import (
    ClassClosed,
    HomeworkDue,
    HomeworkSet,
    HomeworkSummary,
    NewTutor,
    OpenHomework,
)
from bot.locales import _, listing, ngettext, percent
from bot.locales.signs import separator
from bot.matches.match_news import Dealt
from bot.matches.model import Match
from bot.people.person import mention
from cogs.match.wording import Listing, news_text, section_text
from cogs.ui.names import as_text
from cogs.ui.screen import Button, lines, route
from cogs.ui.words import game_with, on, soon

_LABEL_ROOM = 70
_MOST_NAMED, _ROOM_FOR_NAMES = 6, 70
"""Fewer are named if their names are long, so that a summary fits a phone."""


def title(group: Class) -> str:
    return as_text(group.name, limits.NAME_LENGTH)


def label(name: str) -> str:
    """A member, as the service labels them."""
    return as_text(name, _LABEL_ROOM)


def some_of(names: Sequence[str]) -> str:
    named = max(sum(length <= _ROOM_FOR_NAMES for length in accumulate(map(len, names[:_MOST_NAMED]))), 1)
    more = len(names) - named
    rest = [ngettext("{count} more", "{count} more", more)] if more > 0 else []
    return listing([*map(label, names[:named]), *rest])


def tutors_line(roll: Register) -> str:
    tutors = roll.having(Role.TUTOR)
    return ngettext("Tutor: {names}", "Tutors: {names}", len(tutors), names=listing(map(mention, tutors)))


def learners_count(learners: int) -> str:
    return ngettext("{count} learner", "{count} learners", learners)


def about(work: Homework, *, public: bool = False) -> str:
    return ngettext(
        "{topic} ({count} question)",
        "{topic} ({count} questions)",
        work.questions,
        topic=topics.in_words(work, public=public),
    )


def tally_in_words(tally: Tally) -> str:
    """Homework's own mark, apart from all other work."""
    words = [_("{done} of {set} done", done=tally.done, set=tally.owed)]
    if tally.late:
        words.append(_("{late} late", late=tally.late))
    if tally.share is not None:
        words.append(_("{share} of {asked} right", share=percent(tally.share), asked=tally.first_tries))
    return separator().join(words)


def summary_in_words(summary: Summary) -> str:
    waived = [name for _user, name, result in summary.learners if result.standing.is_waived]
    return lines(
        f"**{tally_in_words(summary.tally)}**",
        _("Not done: {names}", names=some_of(summary.missing)) if summary.missing else None,
        _("Found it hard: {names}", names=some_of(summary.found_it_hard)) if summary.found_it_hard else None,
        _("Away or excused: {names}", names=some_of(waived)) if waived else None,
    )


def kept_until(group: Class) -> str:
    assert group.closed is not None
    return _(
        "**{name}** is closed. Until {when}, a tutor can reopen it or save its marks with `/class marks`.",
        name=title(group),
        when=on(group.closed + limits.KEPT),
    )


def due(task: Task) -> str:
    if task.standing is HomeworkStatus.OVERDUE:
        return _("It was due {when}, and late work still counts.", when=soon(task.homework.due))
    return _("Due {when}.", when=on(task.homework.due))


def task_line(task: Task) -> str:
    done = _("You've done {asked}.", asked=task.hand_in.asked) if task.hand_in.asked else ""
    return f"**{title(task.group)}**{separator()}{about(task.homework)}. {due(task)} {done}".rstrip()


def my_homework(waiting: int = 0) -> Button:
    label = _("My homework ({number})", number=waiting) if waiting else _("My homework")
    return Button(label, route("homework-list"), ButtonStyle.success, "📝")


def my_class() -> Button:
    return Button(_("My class"), route("class-mine", 0), emoji="🎓")


def reminder(group: Class, work: Homework, *, public: bool) -> str:
    opening = _("📝 A reminder of the homework for **{name}**.", name=title(group))
    return f"{opening} {about(work, public=public)}. " + _("Due {when}.", when=on(work.due))


@news_text(HomeworkDue, my_homework)
def _homework_due(piece: HomeworkDue, task: Task, reader: int | None) -> str:
    return reminder(task.group, task.homework, public=False)


@news_text(HomeworkSet, my_homework)
def _homework_set(piece: HomeworkSet, task: Task, reader: int | None) -> str:
    return _("📝 You have new homework.") + f" {task_line(task)}"


@news_text(HomeworkSummary)
def _homework_summary(piece: HomeworkSummary, summary: Summary, reader: int | None) -> str:
    opening = _("📝 Homework for **{name}** has fallen due.", name=title(summary.group))
    return lines(f"{opening} {about(summary.homework)}.", summary_in_words(summary))


@news_text(NewTutor, my_class)
def _new_tutor(piece: NewTutor, roll: Register, reader: int | None) -> str:
    opening = _("🎓 **{name}** has a new tutor, who can see your marks.", name=title(roll.group))
    return f"{opening} {tutors_line(roll)}"


@news_text(ClassClosed)
def _class_closed(piece: ClassClosed, group: Class, reader: int | None) -> str:
    return f"🎓 {kept_until(group)}"


@news_text(Dealt)
def _dealt(piece: Dealt, match: Match, reader: int | None) -> str:
    assert reader is not None
    return _("🎓 Your class game has begun: {game}.", game=game_with(match, reader))


@section_text(OpenHomework)
def _open_homework(section: OpenHomework, reader: int) -> Listing:
    return Listing(_("Homework"), [task_line(task) for task in section.tasks], my_homework())
