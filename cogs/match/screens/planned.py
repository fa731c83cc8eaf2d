"""Says that a reply was planned, once it has been played: on the board, and as news for its planner."""

from collections.abc import Iterable

from bot.locales import _, listing, ngettext
from bot.matches.model import Match
from bot.matches.replying import PlanPlayed
from cogs.match.presenter import MatchView
from cogs.match.wording import news_text
from cogs.ui.words import link, opponents

_LISTED = 4
"""The latest, so that the board still fits a phone."""


def _label(match: Match, index: int) -> str:
    return match.kind.label(match.started.rules.read_move(match.log[index]), conceal=True)


def _reply(match: Match, index: int) -> str:
    return _("**{reply}** after {move}", reply=_label(match, index), move=_label(match, index - 1))


def _latest(replies: Iterable[str]) -> list[str]:
    return list(replies)[-_LISTED:]


def planned_replies(view: MatchView, match: Match) -> str | None:
    in_order = sorted((index, seat) for seat, indexes in match.planned.items() for index in indexes)
    replies = _latest(f"{view.badge(seat)} {_reply(match, index)}" for index, seat in in_order)
    if not replies:
        return None
    return ngettext(
        "📋 Planned reply: {replies}.",
        "📋 Planned replies: {replies}.",
        len(replies),
        replies=listing(replies),
    )


@news_text(PlanPlayed)
def _plan_played(piece: PlanPlayed, match: Match, reader: int | None) -> str:
    own = (
        index for seat, each in match.planned.items() if match.seats[seat].user == reader for index in each
    )
    return _(
        "📋 Your plan was played in {game} with {opponents}: {replies}.",
        game=link(match, match.title),
        opponents=opponents(match, reader),
        replies=listing(_latest(_reply(match, index) for index in own)),
    )
