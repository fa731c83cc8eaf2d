"""Plays planned replies and standing orders, in the transaction of the move that sets them off.

So a crash can't part the two. A planned reply ends a draw or takeback offer as a move by hand would, while
orders stop for one. Neither is in any export of the match, only in its owner's `/mydata`.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from bot import limits
from bot.matches import turns
from bot.matches.game.parts import Orders
from bot.matches.lines import remaining
from bot.matches.match_news import MatchNews
from bot.matches.model import Match, Status
from bot.matches.remarks import OffersLapsed, OrdersStopped
from bot.matches.rows import plans
from bot.matches.rows.plans import NOTHING, Prepared
from bot.matches.timing import grace, is_slow
from bot.people import news, preferences
from bot.store.transaction import Transaction

OFFER_WAITS = "offer"
"""The one reason to stop that all games' orders have."""


class PlanPlayed(MatchNews, frozen=True, tag="plan-played"):
    def holds(self, match: Match, user: int) -> bool:
        return match.seat_of(user) in match.planned


class OrdersEnded(MatchNews, frozen=True, tag="orders-ended"):
    """They hand the turn to their player. It goes with that turn's notice, so a pass calls nobody back."""

    stop: str | None = None

    def holds(self, match: Match, user: int) -> bool:
        return match.waits_on == user


def follow(tx: Transaction, old: Match, new: Match) -> Match:
    """The changed match with the moves that it sets off. Plans that did not foresee it are dropped."""
    prepares = new.kind.planner or new.kind.steward
    if old.status is not Status.ACTIVE or not prepares or (new.log == old.log and not new.result):
        return new
    stored = plans.in_match(tx.db, new.id)
    left: dict[int, Prepared] = {}
    if new.log[: len(old.log)] != old.log:
        new = replace(new, planned={})
    elif new.log != old.log:
        by_hand = old.state.to_move
        new = replace(new, planned={seat: moves for seat, moves in new.planned.items() if seat != by_hand})
        new, left = _play_out(tx, old, new, stored)
    for user, before in stored.items():
        after = left.get(user, NOTHING) if new.status_for(user) is Status.ACTIVE else NOTHING
        if after != before:
            plans.save(tx.db, new, user, after)
    return new


def _play_out(
    tx: Transaction, before: Match, match: Match, stored: Mapping[int, Prepared]
) -> tuple[Match, dict[int, Prepared]]:
    """Each turn may set off the next side's. Every one shortens the lines or uses up a pass, so this ends."""
    left = {user: _after(each, user, before, match) for user, each in stored.items()}
    while match.mover and isinstance(user := match.mover.user, int) and left.get(user, NOTHING) != NOTHING:
        # They have turned to practice since, and so work out each move themselves.
        if preferences.player(tx.db, user).practice:
            del left[user]
            break
        if match.state.turn == before.state.turn:
            break
        before, own = match, left[user]
        if own.orders:
            match, orders = _obey(tx, match, user, own.orders)
            own = Prepared(orders=orders)
        else:
            match = _play(tx, match, match.started.rules.read_move(own.lines[0][0]))
            own = _after(own, user, before, match)
            _tell(tx, match, user, PlanPlayed(match.id))
        left = {other: _after(each, other, before, match) for other, each in left.items()} | {user: own}
    return match, left


def _after(prepared: Prepared, user: int, before: Match, match: Match) -> Prepared:
    played, steward, seat = match.log[len(before.log) :], match.kind.steward, match.seat_of(user)
    if prepared.orders is None or steward is None or seat is None:
        return Prepared(remaining(prepared.lines, played))
    moves = list(map(match.started.rules.read_move, played))
    return Prepared(orders=steward.follow(prepared.orders, seat, before.state, moves, match.state))


def _obey(tx: Transaction, match: Match, user: int, orders: Orders) -> tuple[Match, Orders]:
    """For a turn that has just begun."""
    steward, seat = match.kind.steward, match.state.to_move
    assert steward is not None
    # Each turn that they have played since the player's last was a roll and a pass.
    passes = len(match.planned.get(seat, ())) // 2
    offer = OFFER_WAITS if any(seat not in each.agreed for each in match.proposals) else None
    stop = orders.stop or offer or steward.obstacle(orders, match.state.view(seat))
    if stop is None:
        match = _play(tx, match, match.started.rules.read_move(orders.roll))
        may_pass = orders.passing and passes < limits.PASSES_BY_ORDERS
        if may_pass and (idle := steward.passing_move(match.state.view(seat))) is not None:
            return _play(tx, match, idle), replace(orders, told=None)
    untold = None if stop == orders.told else stop
    if untold and match.remark is None:
        match = replace(match, remark=OrdersStopped(untold))
    if untold or passes:
        _tell(tx, match, user, OrdersEnded(match.id, untold))
    return match, replace(orders, stop=stop, told=stop)


def _play(tx: Transaction, match: Match, move: object) -> Match:
    seat = match.state.to_move
    planned = {**match.planned, seat: (*match.planned.get(seat, ()), len(match.log))}
    played = turns.play(tx, match, move)
    # Nobody has seen the board in between, so an offer that lapsed there would go without a word.
    unsaid = match.remark if isinstance(match.remark, OffersLapsed) else None
    return replace(played, planned=planned, remark=played.remark or unsaid)


def _tell(tx: Transaction, match: Match, user: int, piece: MatchNews) -> None:
    # Someone who plays the computer is at the board, which says it.
    if not match.is_solo:
        news.post(tx, piece, [user], match.guild, grace(match.clock_seconds), slow=is_slow(match))
