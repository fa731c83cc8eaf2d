"""Resigning, and what needs everyone's consent: draws and takebacks."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.locales import _
from bot.matches import remarks, turns
from bot.matches.actions import lobby, teams, voting
from bot.matches.model import Ending, Match, Proposal, Result, Status
from bot.store.transaction import Transaction

DRAW = "draw"
TAKEBACK = "takeback"


def _spokesperson(match: Match, user: int) -> int:
    turns.require_active(match)
    seat = turns.require_seat(match, user)
    teams.require_captain(match, seat, user)
    return seat


def resign(tx: Transaction, match: Match, user: int) -> Match:
    """A team's member only steps out, unless they are its last."""
    seat = match.seat_of(user)
    if match.status is Status.WAITING:
        in_team = match.has_teams and user != match.host and seat is not None
        return teams.remove(match, user) if in_team else lobby.back_out(tx, match, user)
    turns.require_active(match)
    seat = turns.require_seat(match, user)
    team = match.seats[seat].team
    if team and (len(team.members) > 1 or team.role):
        return voting.step_out(tx, match, user)
    return turns.drop_out(tx, match, seat, Ending.RESIGNED)


def concede(tx: Transaction, match: Match, user: int) -> Match:
    """Resigns for the whole side."""
    return turns.drop_out(tx, match, _spokesperson(match, user), Ending.RESIGNED)


def _takeback_point(match: Match, seat: int) -> int:
    """The length of the log when this seat's latest turn began."""
    if not match.kind.takebacks:
        raise Refusal(
            _("Moves can't be taken back in {title}. Play on.", title=match.title), code="no-takebacks"
        )
    states = match.started.states()[:-1]
    # A seat that has left can't be brought back, so nothing before its leaving can be undone.
    departures = (other.left_at + 1 for other in match.seats if other.left_at is not None)
    earliest = max([match.head_start, *departures])
    mine = [index for index in range(earliest, len(states)) if states[index].to_move == seat]
    if not mine:
        raise Refusal(
            _("You haven't made a move yet, so there is nothing to take back. Play on."),
            code="nothing-to-take-back",
        )
    return next(index for index in mine if states[index].turn == states[mine[-1]].turn)


def moves_undone(match: Match, seat: int) -> int:
    """By a takeback for this seat: its own latest move, and any reply."""
    return len(match.log) - _takeback_point(match, seat)


def on_offer(match: Match, kind: str) -> Proposal | None:
    return next((proposal for proposal in match.proposals if proposal.kind == kind), None)


def awaiting(match: Match, user: int) -> list[Proposal]:
    """The offers that this user can answer, and has not. A team's captain answers for it."""
    if (seat := match.seat_led_by(user)) is None:
        return []
    return [proposal for proposal in match.proposals if seat not in proposal.agreed]


def propose(tx: Transaction, match: Match, user: int, kind: str) -> Match:
    """Proposing what is already on offer agrees to it."""
    seat = _spokesperson(match, user)
    if offered := on_offer(match, kind):
        return agree(tx, match, user, offered.serial)
    if kind == TAKEBACK:
        _takeback_point(match, seat)
    elif all(match.seats[other].level for other in match.playing if other != seat):
        raise Refusal(
            _("The computer always plays on. To stop, use `/{game} resign`.", game=match.game),
            code="computer-plays-on",
        )
    if isinstance(match.remark, remarks.OfferWithdrawn | remarks.OfferDeclined | remarks.OffersLapsed):
        match = replace(match, remark=None)
    return _carry_out_if_agreed(tx, match, Proposal(kind, match.revision, (seat,)))


def _open_proposal(match: Match, serial: int) -> Proposal:
    for proposal in match.proposals:
        if proposal.serial == serial:
            return proposal
    raise Refusal(_("That offer is no longer open. Carry on from the newest board."), code="offer-closed")


def _without(match: Match, kind: str) -> Match:
    return replace(match, proposals=tuple(each for each in match.proposals if each.kind != kind))


def consider(match: Match, user: int, serial: int) -> Proposal:
    """The offer, if this user could agree to it."""
    seat, proposal = _spokesperson(match, user), _open_proposal(match, serial)
    if seat in proposal.agreed:
        raise Refusal(
            _("You've already asked for this draw. Wait for an answer, or play on.")
            if proposal.kind == DRAW
            else _("You've already asked for this takeback. Wait for an answer, or play on."),
            code="already-asked",
        )
    return proposal


def agree(tx: Transaction, match: Match, user: int, serial: int) -> Match:
    proposal = consider(match, user, serial)
    agreed = (*proposal.agreed, _spokesperson(match, user))
    return _carry_out_if_agreed(tx, match, replace(proposal, agreed=agreed))


def turn_down(tx: Transaction, match: Match, user: int, serial: int) -> Match:
    seat, proposal = _spokesperson(match, user), _open_proposal(match, serial)
    fate = remarks.OfferWithdrawn if seat == proposal.agreed[0] else remarks.OfferDeclined
    return replace(_without(match, proposal.kind), remark=fate(proposal.kind))


def _carry_out_if_agreed(tx: Transaction, match: Match, proposal: Proposal) -> Match:
    match = _without(match, proposal.kind)
    if any(seat not in proposal.agreed and not match.seats[seat].level for seat in match.playing):
        return replace(match, proposals=(*match.proposals, proposal))
    if proposal.kind == DRAW:
        return turns.finish(match, Result(None, Ending.AGREED))
    undone = moves_undone(match, proposal.agreed[0])
    rewound = replace(
        match,
        play=match.started.with_log(match.log[:-undone]),
        version=match.version + 1,
        took_back=True,
        remark=remarks.TakenBack(undone),
    )
    return turns.begin_turn(tx, rewound)
