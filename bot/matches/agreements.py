"""Resigning, and what needs everyone's consent: draws and takebacks."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.matches import lobby, teams, turns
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


def propose(tx: Transaction, match: Match, user: int, kind: str) -> Match:
    """Proposing what is already on offer agrees to it."""
    seat = _spokesperson(match, user)
    if match.proposal and match.proposal.kind == kind:
        return agree(tx, match, user, match.proposal.serial)
    if kind == TAKEBACK:
        if not match.kind.takebacks:
            raise Refusal("Moves can't be taken back once dice or cards have been seen. Play on.")
        if len(match.log) <= seat:
            raise Refusal("You haven't made a move yet, so there is nothing to take back. Play on.")
    elif all(match.seats[other].level for other in match.playing if other != seat):
        raise Refusal(f"The computer always plays on. To stop, use `/{match.game} resign`.")
    return _carry_out_if_agreed(tx, replace(match, proposal=Proposal(kind, match.revision, (seat,))))


def _open_proposal(match: Match, serial: int) -> Proposal:
    if match.proposal is None or match.proposal.serial != serial:
        raise Refusal("That offer is no longer open. Carry on from the newest board.")
    return match.proposal


def agree(tx: Transaction, match: Match, user: int, serial: int) -> Match:
    seat, proposal = _spokesperson(match, user), _open_proposal(match, serial)
    if seat in proposal.agreed:
        raise Refusal(f"You've already asked for this {proposal.kind}. Wait for an answer, or play on.")
    agreed = replace(proposal, agreed=(*proposal.agreed, seat))
    return _carry_out_if_agreed(tx, replace(match, proposal=agreed))


def turn_down(match: Match, user: int, serial: int) -> Match:
    seat, proposal = _spokesperson(match, user), _open_proposal(match, serial)
    fate = "withdrawn" if seat == proposal.agreed[0] else "turned down"
    return replace(match, proposal=None, remark=f"The {proposal.kind} was {fate}. Play on!")


def _carry_out_if_agreed(tx: Transaction, match: Match) -> Match:
    proposal = match.proposal
    assert proposal is not None
    if any(seat not in proposal.agreed and not match.seats[seat].level for seat in match.playing):
        return match
    if proposal.kind == DRAW:
        return turns.finish(match, Result(None, Ending.AGREED.value))
    undone = 2 if match.state.to_move == proposal.agreed[0] else 1
    rewound = replace(
        match,
        log=match.log[:-undone],
        version=match.version + 1,
        proposal=None,
        took_back=True,
        remark="↩️ The move was taken back.",
    )
    return turns.begin_turn(tx, rewound)
