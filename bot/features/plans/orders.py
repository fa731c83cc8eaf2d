"""Giving, showing and dropping one player's standing orders."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.locales import _
from bot.matches import turns
from bot.matches.actions import finding, moves
from bot.matches.actions.finding import ById
from bot.matches.game.parts import Instruction, Orders
from bot.matches.model import Match
from bot.matches.rows import plans
from bot.matches.rows.plans import Prepared
from bot.people.actor import Actor
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Standing:
    """For its owner's eyes alone."""

    match: Match
    seat: int
    orders: Orders | None


def _require_orders_allowed(tx: Transaction, match: Match, user: int) -> None:
    steward = match.kind.steward
    if match.has_teams:
        raise Refusal(
            _("A team game has no standing orders, since your side decides together. Play on the board."),
            code="no-plans-in-teams",
        )
    if moves.practises(tx, match, user):
        raise Refusal(
            _("Quiz mode has no standing orders, since you work out each roll. Play on the board."),
            code="no-plans-in-practice",
        )
    if steward is None or not steward.serves(match.game_options):
        raise Refusal(
            _("I don't roll the dice in this game, so it has no standing orders. Play on the board."),
            code="no-orders",
        )


def look(tx: Transaction, actor: Actor, ref: ById) -> Standing:
    match = finding.find(tx, ref)
    turns.require_active(match)
    _require_orders_allowed(tx, match, actor.user)
    seat = turns.require_seat(match, actor.user)
    return Standing(match, seat, plans.of_player(tx.db, match.id, actor.user).orders)


def give(tx: Transaction, actor: Actor, ref: ById, instruction: Instruction) -> Standing:
    """The match is left as it is, so nobody else can tell. Orders begin with their player's next turn."""
    now = look(tx, actor, ref)
    orders = instruction.orders(now.orders, now.match.state.view(now.seat), now.seat)
    plans.save(tx.db, now.match, actor.user, Prepared(orders=orders))
    return Standing(now.match, now.seat, orders)


def drop(tx: Transaction, actor: Actor, ref: ById) -> Standing:
    now = look(tx, actor, ref)
    plans.save(tx.db, now.match, actor.user, plans.NOTHING)
    return Standing(now.match, now.seat, None)
