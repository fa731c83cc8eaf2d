"""A finished match in a line or two, as one of its players sees it."""

from bot.locales import _
from bot.matches.model import Match
from cogs.match.screens.endings import how_it_ended
from cogs.ui.screen import lines, small
from cogs.ui.words import game_with


def _verdict(match: Match, seat: int | None) -> str:
    assert match.result is not None
    if match.result.cancelled or seat is None:
        return _("**Closed**")
    if match.result.winner == seat:
        return _("🏆 **Won**")
    return _("🤝 **Drawn**") if match.result.winner is None and seat in match.playing else _("**Lost**")


def result_text(match: Match, user: int, when: str | None = None) -> str:
    assert match.result is not None
    seat, details = match.seat_of(user), [how_it_ended(match)]
    if seat is not None and seat in match.result.ratings:
        old, new = match.result.ratings[seat]
        details.append(_("Your rating is now {rating} ({change:+}).", rating=new, change=new - old))
    heading = f"{_verdict(match, seat)} · {game_with(match, user)}"
    return lines(heading, small(" · ".join(filter(None, (when, " ".join(details))))))
