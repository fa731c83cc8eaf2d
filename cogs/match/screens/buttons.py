"""The ways into a private board or a review, for any message to carry."""

from discord import ButtonStyle

from bot.locales import _
from bot.matches.game.reviewing import FEWEST_MOVES
from bot.matches.model import Match, Status
from bot.people.person import FormerPlayer
from cogs.ui.screen import Button, route
from cogs.ui.words import level_name

FIRST_LESSON = -1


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


def rematch_buttons(match: Match, style: ButtonStyle = ButtonStyle.primary) -> list[Button]:
    """None in a tournament, nor once a player has erased their data."""
    if match.tournament or any(isinstance(person, FormerPlayer) for person in match.people):
        return []
    return [Button(_("Rematch"), route("rematch", match.id), style)]


def review_buttons(match: Match, label: str | None = None) -> list[Button]:
    """The button that opens the match's review from any screen, or none if it can't be reviewed."""
    if match.kind.reviewer is None or match.result is None or len(match.log) < FEWEST_MOVES:
        return []
    return [Button(label or _("Review"), route("review", match.id, FIRST_LESSON))]


def analysis_buttons(match: Match) -> list[Button]:
    """The way in, if the game has one."""
    if match.kind.planner is None or match.status is not Status.ACTIVE:
        return []
    return [Button(_("Analysis board"), route("analysis", match.id), emoji="🔍")]


def orders_buttons(match: Match) -> list[Button]:
    """For a player, if this match can have standing orders."""
    steward = match.kind.steward
    if match.has_teams or match.options.practice or not (steward and steward.serves(match.game_options)):
        return []
    return [Button(_("Standing orders"), route("orders", match.id), emoji="📋")]
