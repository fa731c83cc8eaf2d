"""Resigning, and what needs everyone's consent: draws and takebacks."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.locales import _
from bot.matches import lobby, remarks, teams, turns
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
        return teams.remove(match, user)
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
    earliest = max((other.left_at + 1 for other in match.seats if other.left_at is not None), default=0)
    mine = [index for index in range(earliest, len(states)) if states[index].to_move == seat]
    if not mine:
        raise Refusal(
            _("You haven't made a move yet, so there is nothing to take back. Play on."),
            code="nothing-to-take-back",
        )
    return next(index for index in mine if states[index].turn == states[mine[-1]].turn)


def propose(tx: Transaction, match: Match, user: int, kind: str) -> Match:
    """Proposing what is already on offer agrees to it."""
    seat = _spokesperson(match, user)
    if match.proposal and match.proposal.kind == kind:
        return agree(tx, match, user, match.proposal.serial)
    if kind == TAKEBACK:
        _takeback_point(match, seat)
    elif all(match.seats[other].level for other in match.playing if other != seat):
        raise Refusal(
            _("The computer always plays on. To stop, use `/{game} resign`.", game=match.game),
            code="computer-plays-on",
        )
    return _carry_out_if_agreed(tx, replace(match, proposal=Proposal(kind, match.revision, (seat,))))


def _open_proposal(match: Match, serial: int) -> Proposal:
    if match.proposal is None or match.proposal.serial != serial:
        raise Refusal(_("That offer is no longer open. Carry on from the newest board."), code="offer-closed")
    return match.proposal


def agree(tx: Transaction, match: Match, user: int, serial: int) -> Match:
    seat, proposal = _spokesperson(match, user), _open_proposal(match, serial)
    if seat in proposal.agreed:
        raise Refusal(
            _("You've already asked for this draw. Wait for an answer, or play on.")
            if proposal.kind == DRAW
            else _("You've already asked for this takeback. Wait for an answer, or play on."),
            code="already-asked",
        )
    agreed = replace(proposal, agreed=(*proposal.agreed, seat))
    return _carry_out_if_agreed(tx, replace(match, proposal=agreed))


def turn_down(tx: Transaction, match: Match, user: int, serial: int) -> Match:
    seat, proposal = _spokesperson(match, user), _open_proposal(match, serial)
    fate = remarks.OfferWithdrawn if seat == proposal.agreed[0] else remarks.OfferDeclined
    return replace(match, proposal=None, remark=fate(proposal.kind))


def _carry_out_if_agreed(tx: Transaction, match: Match) -> Match:
    proposal = match.proposal
    assert proposal is not None
    if any(seat not in proposal.agreed and not match.seats[seat].level for seat in match.playing):
        return match
    if proposal.kind == DRAW:
        return turns.finish(match, Result(None, Ending.AGREED))
    rewound = replace(
        match,
        play=match.started.with_log(match.log[: _takeback_point(match, proposal.agreed[0])]),
        version=match.version + 1,
        proposal=None,
        took_back=True,
        remark=remarks.TakenBack(),
    )
    return turns.begin_turn(tx, rewound)
