"""The ways into a private board, for any message to carry."""

from discord import ButtonStyle

from bot.locales import _
from cogs.ui.screen import Button, route


def play_my_turns(waiting: int | None = None) -> Button:
    """It carries no state, so it suits a notice or a digest however old."""
    label = _("Play my turns ({count})", count=waiting) if waiting else _("Play my turns")
    return Button(label, route("turns"), ButtonStyle.success)
