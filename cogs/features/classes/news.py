"""The news of classes, in words."""

from bot.features.classes.homework import Task
from bot.features.classes.news import HomeworkDue, OpenHomework
from bot.locales import _
from bot.matches.match_news import Dealt
from bot.matches.model import Match
from cogs.delivery.wording import Listing, news_text, section_text
from cogs.features.classes.words import about, due, task_line, title
from cogs.ui.words import game_with


@news_text(HomeworkDue)
def _homework_due(fact: HomeworkDue, task: Task, reader: int | None) -> str:
    """A group may read it, so it says nothing of how far anyone has got."""
    reminder = _("📝 A reminder of the homework for **{name}**.", name=title(task.group))
    return f"{reminder} {about(task.homework)}. {due(task)}"


@news_text(Dealt)
def _dealt(fact: Dealt, match: Match, reader: int | None) -> str:
    assert reader is not None
    return _("🎓 Your class game has begun: {game}.", game=game_with(match, reader))


@section_text(OpenHomework)
def _open_homework(section: OpenHomework, reader: int) -> Listing:
    return Listing(_("Homework"), [task_line(task) for task in section.tasks])
