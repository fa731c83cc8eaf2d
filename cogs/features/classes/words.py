"""Small pieces of text about a class."""

from discord import ButtonStyle

from bot.features.classes import limits
from bot.features.classes.homework import Task
from bot.features.classes.model import Class, Homework, HomeworkStatus
from bot.features.classes.news import HomeworkDue, OpenHomework
from bot.learning.facts import topic
from bot.locales import _, ngettext
from bot.matches.match_news import Dealt
from bot.matches.model import Match
from cogs.match.wording import Listing, news_text, section_text
from cogs.ui.names import as_text
from cogs.ui.screen import Button, route
from cogs.ui.words import game_with, on, soon


def title(group: Class) -> str:
    return as_text(group.name, limits.NAME_LENGTH)


def about(work: Homework) -> str:
    return ngettext(
        "{topic}: {count} question",
        "{topic}: {count} questions",
        work.questions,
        topic=topic(work.tables, work.kind),
    )


def due(task: Task) -> str:
    if task.standing is HomeworkStatus.OVERDUE:
        return _("It was due {when}, and late work still counts.", when=soon(task.homework.due))
    return _("Due {when}.", when=on(task.homework.due))


def task_line(task: Task) -> str:
    done = _("You've done {asked}.", asked=task.hand_in.asked) if task.hand_in.asked else ""
    return f"**{title(task.group)}** · {about(task.homework)}. {due(task)} {done}".rstrip()


def my_homework(waiting: int = 0) -> Button:
    label = _("My homework ({number})", number=waiting) if waiting else _("My homework")
    return Button(label, route("homework-list"), ButtonStyle.success, "📝")


@news_text(HomeworkDue, my_homework)
def _homework_due(piece: HomeworkDue, task: Task, reader: int | None) -> str:
    """A group may read it, so it says nothing of how far anyone has got."""
    reminder = _("📝 A reminder of the homework for **{name}**.", name=title(task.group))
    return f"{reminder} {about(task.homework)}. {due(task)}"


@news_text(Dealt)
def _dealt(piece: Dealt, match: Match, reader: int | None) -> str:
    assert reader is not None
    return _("🎓 Your class game has begun: {game}.", game=game_with(match, reader))


@section_text(OpenHomework)
def _open_homework(section: OpenHomework, reader: int) -> Listing:
    return Listing(_("Homework"), [task_line(task) for task in section.tasks], my_homework())
