"""Small pieces of text about a class."""

from bot.features.classes import limits
from bot.features.classes.homework import Task
from bot.features.classes.model import Class, Homework, Standing
from bot.learning.words import topic
from bot.locales import _, ngettext
from cogs.ui.names import as_text
from cogs.ui.words import on, soon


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
    if task.standing is Standing.OVERDUE:
        return _("It was due {when}, and late work still counts.", when=soon(task.homework.due))
    return _("Due {when}.", when=on(task.homework.due))


def task_line(task: Task) -> str:
    done = _("You've done {asked}.", asked=task.hand_in.asked) if task.hand_in.asked else ""
    return f"**{title(task.group)}** · {about(task.homework)}. {due(task)} {done}".rstrip()
