"""Says what a plan or standing orders have played: on the board, and as news for their player."""

from collections.abc import Iterable
from itertools import takewhile

from bot.locales import _, listing, ngettext
from bot.matches.game.game import Game
from bot.matches.model import Match
from bot.matches.replying import OFFER_WAITS, OrdersEnded, PlanPlayed
from cogs.match.presenter import MatchView
from cogs.match.wording import news_text
from cogs.ui.screen import lines, small
from cogs.ui.words import link, opponents

_LISTED = 4
"""The latest, so that the board still fits a phone."""


def _label(match: Match, index: int) -> str:
    return match.kind.label(match.started.rules.read_move(match.log[index]), conceal=True)


def _reply(match: Match, index: int) -> str:
    return _("**{reply}** after {move}", reply=_label(match, index), move=_label(match, index - 1))


def _latest(replies: Iterable[str]) -> list[str]:
    return list(replies)[-_LISTED:]


def _by_orders(match: Match, seat: int | None) -> str | None:
    steward, indexes = match.kind.steward, () if seat is None else match.planned.get(seat, ())
    if steward is None or not indexes:
        return None
    return steward.report([match.started.rules.read_move(match.log[index]) for index in indexes])


def why_stopped(game: Game, stop: str) -> str:
    assert game.steward is not None
    return _("A draw was offered.") if stop == OFFER_WAITS else game.steward.reason(stop)


def orders_stopped(game: Game, stop: str) -> str:
    return _("Standing orders have stopped. {reason}", reason=why_stopped(game, stop))


def orders_obeyed(view: MatchView, match: Match) -> str | None:
    """What each side's orders have done since it last moved by hand."""
    seats = match.planned if match.kind.steward else ()
    return lines(*(small(f"📋 {view.badge(seat)} {_by_orders(match, seat)}") for seat in seats))


def planned_replies(view: MatchView, match: Match) -> str | None:
    """Those since a person last moved by hand. The computer answers before one could be read."""
    if match.kind.steward:
        return None
    seats = {index: seat for seat, indexes in match.planned.items() for index in indexes}
    run = sorted(seats if match.is_solo else takewhile(seats.__contains__, reversed(range(len(match.log)))))
    if not run:
        return None
    replies = _latest(f"{view.badge(seats[index])} {_reply(match, index)}" for index in run)
    return small(
        ngettext(
            "📋 Planned reply: {replies}.",
            "📋 Planned replies: {replies}.",
            len(replies),
            replies=listing(replies),
        )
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


@news_text(OrdersEnded)
def _orders_ended(piece: OrdersEnded, match: Match, reader: int | None) -> str:
    done = _by_orders(match, None if reader is None else match.seat_of(reader))
    what = " ".join(filter(None, (done, piece.stop and orders_stopped(match.kind, piece.stop))))
    about = {"game": link(match, match.title), "opponents": opponents(match, reader)}
    return "📋 " + _("{game} with {opponents}: {what}", what=what, **about)
