"""How a match ended, and what else a board remarks on, in words."""

from typing import assert_never

from bot.locales import N_, _, ngettext
from bot.locales.signs import separator
from bot.matches import remarks
from bot.matches.actions.agreements import DRAW, TAKEBACK
from bot.matches.model import Ending, Match
from cogs.match.presenter import MatchView
from cogs.match.screens.planned import orders_stopped
from cogs.ui.place import permission_name
from cogs.ui.screen import Style, lines, small
from cogs.ui.words import game_with, link, name, opponents

_CANCELLED = {
    Ending.DECLINED: N_("{player} declined this time."),
    Ending.WITHDRAWN: N_("The invitation was withdrawn."),
    Ending.EXPIRED: N_("The invitation has expired."),
    Ending.NO_SHOW: N_("Time ran out before everyone had moved, so the game is cancelled. Nobody loses."),
    Ending.LEFT_SERVER: N_("{player} left the server before the game got going, so it is cancelled."),
    Ending.UNWARNED: N_(
        "Time ran out, but I couldn't deliver a warning. The game is cancelled: nobody loses."
    ),
    Ending.IDLE: N_("Nobody moved for 60 days, so the game is closed. Nobody loses."),
    Ending.CHANNEL_GONE: N_("The game's channel was deleted, so it is cancelled. Nobody loses."),
    Ending.CALLED_OFF: N_("The tournament was called off, so this game is cancelled."),
    Ending.RETIRED: N_("Both players are out of the tournament, so this game is cancelled."),
    Ending.CLASS_OVER: N_("The tutor ended this round. Nobody loses."),
    Ending.MODERATOR: N_("A moderator ended this game. Nobody loses."),
    Ending.DAMAGED: N_("Sorry, this game's record is damaged, so it is set aside. Nobody loses."),
}
_HOW = {
    Ending.RESIGNED: N_("{player} resigned."),
    Ending.TIME: N_("{player} ran out of time."),
    Ending.LEFT_SERVER: N_("{player} left the server."),
    Ending.RETIRED: N_("{player} is out of the tournament."),
    Ending.AGREED: N_("Everyone agreed."),
}
_LAPSED = {
    DRAW: N_("The game went on, so the draw is no longer on offer."),
    TAKEBACK: N_("The game went on, so the takeback has lapsed."),
}


def how_it_ended(match: Match) -> str:
    result = match.result
    assert result is not None
    if result.reason is Ending.PLAYED_OUT:
        return "" if match.is_damaged else MatchView(match).outcome()
    template = (_CANCELLED if result.cancelled else _HOW)[result.reason]
    return _(template, player="" if result.cause is None else name(match, result.cause))


def ending(match: Match, style: Style = Style.PICTURE) -> str:
    result, how = match.result, how_it_ended(match)
    assert result is not None
    if result.cancelled:
        return how
    if result.winner is None:
        return _("🤝 **It's a draw.**") + f" {how}"
    badge = "" if match.is_damaged else MatchView(match, style).badge(result.winner)
    return _("🏆 {badge} **{player} wins!**", badge=badge, player=name(match, result.winner)) + f" {how}"


def rating_changes(match: Match) -> str:
    changes = (
        _(
            "{player} is now rated {rating} ({change:+})",
            player=name(match, seat),
            rating=new,
            change=new - old,
        )
        for seat, (old, new) in (match.result.ratings.items() if match.result else ())
    )
    return lines(*map(small, changes))


def remarked(match: Match) -> str | None:
    remark = match.remark
    match remark:
        case None:
            return None
        case remarks.OfferWithdrawn(kind):
            return (
                _("The draw was withdrawn. Play on!")
                if kind == DRAW
                else _("The takeback was withdrawn. Play on!")
            )
        case remarks.OfferDeclined(kind):
            if kind == DRAW:
                return _("The draw was turned down. Play on!")
            return _("The takeback was turned down. Play on!")
        case remarks.OffersLapsed(kinds):
            return lines(*(_(_LAPSED[kind]) for kind in kinds))
        case remarks.TakenBack(moves):
            return ngettext("↩️ {count} move was taken back.", "↩️ {count} moves were taken back.", moves)
        case remarks.VoteTied(moves):
            if moves is None:
                return _("🎲 The vote was a tie, so this move was drawn by lot.")
            return ngettext(
                "🎲 The vote was a tie between {count} move, so this one was drawn by lot.",
                "🎲 The vote was a tie between {count} moves, so this one was drawn by lot.",
                moves,
            )
        case remarks.VoteWon(votes, total):
            return ngettext(
                "🗳️ That move won {votes} of {count} vote.",
                "🗳️ That move won {votes} of {count} votes.",
                total,
                votes=votes,
            )
        case remarks.NoThread(lacking):
            if lacking is None:
                return small(_("I couldn't open a thread, so the game is here."))
            return small(
                _(
                    "I need the {permission} permission to open a thread, so the game is here.",
                    permission=permission_name(lacking),
                )
            )
        case remarks.Foreseen(computer_wins):
            if computer_wins is None:
                return _("🔭 I've looked to the end: with best play it's a draw. Can you hold it?")
            if computer_wins:
                return _("🔭 I've looked to the end: I can win this. See how long you can hold out!")
            return _("🔭 I've looked to the end: you can win this! Can you find the way?")
        case remarks.OrdersStopped(reason):
            return f"📋 {orders_stopped(match.kind, reason)}"
        case remarks.ThreadLocked():
            return _("Its thread was locked, so the game carries on here.")
        case _:
            assert_never(remark)


def _result_in_brief(match: Match, user: int) -> str:
    assert match.result is not None
    seat = match.seat_of(user)
    about = {"game": link(match, match.title), "opponents": opponents(match, user, briefly=True)}
    if match.result.cancelled or seat is None:
        return f"{_('**Closed**')}{separator()}{game_with(match, user, briefly=True)}"
    if match.result.winner == seat:
        return _("🏆 **Won** {game} against {opponents}", **about)
    if match.result.winner is None and seat in match.playing:
        return _("🤝 **Drew** {game} with {opponents}", **about)
    return _("**Lost** {game} to {opponents}", **about)


def result_text(match: Match, user: int, when: str | None = None) -> str:
    assert match.result is not None
    seat, details = match.seat_of(user), [how_it_ended(match)]
    if seat is not None and seat in match.result.ratings:
        old, new = match.result.ratings[seat]
        details.append(_("Your rating is now {rating} ({change:+}).", rating=new, change=new - old))
    return lines(
        _result_in_brief(match, user), small(separator().join(filter(None, (when, " ".join(details)))))
    )
