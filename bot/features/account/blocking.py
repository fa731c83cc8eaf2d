"""Blocking someone's challenges, and taking that back. They are never told."""

from functools import partial

from bot import limits
from bot.errors import Refusal
from bot.features.feature import SETTINGS_CHANGED
from bot.locales import _
from bot.matches import changes
from bot.matches.actions import lobby
from bot.matches.model import Status
from bot.matches.rows import matches
from bot.people import pestering
from bot.people.person import Person
from bot.store.transaction import Transaction


def block(tx: Transaction, user: int, sender: int) -> list[Person]:
    """Gives all whom they have blocked. The sender's unanswered invitations are declined."""
    if sender == user:
        raise Refusal(_("You can't block yourself. Pick someone else."), code="blocked-self")
    pestering.block(tx.db, user, sender)
    if len(blocked := pestering.blocked_by(tx.db, user)) > limits.BLOCKS:
        raise Refusal(
            _(
                "You can block up to {most} people. In `/settings`, unblock someone or choose who may "
                "challenge you.",
                most=limits.BLOCKS,
            ),
            code="too-many-blocks",
        )
    for match in matches.open_for(tx.db, user, [Status.WAITING]):
        if match.host == sender and any(seat.user == user and not seat.accepted for seat in match.seats):
            changes.change(tx, match.id, partial(lobby.back_out, user=user), redraw=True)
    return blocked


def unblock(tx: Transaction, user: int, sender: Person) -> list[Person]:
    pestering.unblock(tx.db, user, sender)
    SETTINGS_CHANGED(tx, user)
    return pestering.blocked_by(tx.db, user)
