"""The ways into a private board, for any message to carry."""

from discord import ButtonStyle

from bot.locales import _
from bot.matches.model import Match
from cogs.ui.screen import Button, route
from cogs.ui.words import level_name


def play_my_turns(waiting: int | None = None) -> Button:
    """It carries no state, so it suits a notice or a digest however old."""
    label = _("Play my turns ({count})", count=waiting) if waiting else _("Play my turns")
    return Button(label, route("turns"), ButtonStyle.success)


def play() -> Button:
    """Opens `/play` for whoever taps it."""
    return Button(_("Play"), route("door"), ButtonStyle.success)


def menu() -> Button:
    """Back to `/play`."""
    return Button(_("Menu"), route("door"))


def resume(match: Match) -> Button:
    """Says enough to tell a player's private games apart."""
    level = next(level_name(match.kind, seat.level) for seat in match.seats if seat.level)
    label = _(
        "Resume {title} ({level}, move {number})", title=match.title, level=level, number=len(match.log) + 1
    )
    return Button(label, route("resume", match.id), ButtonStyle.primary)
