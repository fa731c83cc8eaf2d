"""Plays planned replies, in the transaction of the move that they answer.

So a crash can't part the two. A planned reply ends a draw or takeback offer as a move by hand would. Plans
are in no export of the match, only in their owner's `/mydata`.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.matches import turns
from bot.matches.lines import Lines, remaining
from bot.matches.match_news import MatchNews
from bot.matches.model import Match, Status
from bot.matches.remarks import OffersLapsed
from bot.matches.rows import plans
from bot.matches.timing import grace
from bot.people import news, preferences
from bot.store.transaction import Transaction


class PlanPlayed(MatchNews, frozen=True, tag="plan-played"):
    def holds(self, match: Match, user: int) -> bool:
        return match.seat_of(user) in match.planned


def follow(tx: Transaction, old: Match, new: Match) -> Match:
    """The changed match with the replies that it sets off. Plans that did not foresee it are dropped."""
    if old.status is not Status.ACTIVE or new.kind.planner is None or (new.log == old.log and not new.result):
        return new
    stored = plans.in_match(tx.db, new.id)
    left: dict[int, Lines] = {}
    if new.log[: len(old.log)] != old.log:
        new = replace(new, planned={})
    elif played := new.log[len(old.log) :]:
        by_hand = old.state.to_move
        new = replace(new, planned={seat: moves for seat, moves in new.planned.items() if seat != by_hand})
        new, left = _play_out(tx, new, {user: remaining(lines, played) for user, lines in stored.items()})
    for user in stored:
        plans.save(tx.db, new, user, () if new.result else left.get(user, ()))
    return new


def _play_out(tx: Transaction, match: Match, waiting: Mapping[int, Lines]) -> tuple[Match, dict[int, Lines]]:
    """Each reply may set off the other side's. Every one shortens the lines, so this ends."""
    left = dict(waiting)
    while match.mover and isinstance(user := match.mover.user, int) and left.get(user):
        # They have turned to practice since, and so work out each move themselves.
        if preferences.player(tx.db, user).practice:
            del left[user]
            break
        reply = left[user][0][0]
        match = _reply(tx, match, reply)
        left = {planner: remaining(lines, [reply]) for planner, lines in left.items()}
        # Someone who plays the computer is at the board, which says it.
        if not match.is_solo:
            news.post(tx, PlanPlayed(match.id), [user], match.guild, grace(match.clock_seconds))
    return match, left


def _reply(tx: Transaction, match: Match, notation: str) -> Match:
    seat = match.state.to_move
    planned = {**match.planned, seat: (*match.planned.get(seat, ()), len(match.log))}
    played = turns.play(tx, match, match.started.rules.read_move(notation))
    # Nobody has seen the board in between, so an offer that lapsed there would go without a word.
    unsaid = match.remark if isinstance(match.remark, OffersLapsed) else None
    return replace(played, planned=planned, remark=played.remark or unsaid)
