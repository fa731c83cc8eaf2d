"""The way to a learner's homework, for other messages to carry."""

from discord import ButtonStyle

from bot.locales import _
from cogs.ui.screen import Button, route


def my_homework(waiting: int = 0) -> Button:
    label = _("My homework ({number})", number=waiting) if waiting else _("My homework")
    return Button(label, route("homework-list"), ButtonStyle.success, "📝")
