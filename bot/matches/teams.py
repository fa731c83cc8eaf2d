"""One half of a class against the other: sides and their votes."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import TypeVar

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.locales import N_, _, listing
from bot.matches import lobby, remarks, turns
from bot.matches.model import Ballot, Match, Status
from bot.people.person import Person, mention
from bot.store import presence
from bot.store.jobs import Kind
from bot.store.transaction import Transaction
from rules.game import applied

T = TypeVar("T")

REDRAW_DELAY = 2.0
"""Votes and joins within this many seconds share one edit of the board."""

KEYS = (N_("Team Fox"), N_("Team Owl"))
"""Stored, exported and carried by controls. `team_name` gives what players see."""


def team_name(key: str) -> str:
    return _(key)


def _one_side_only() -> Refusal:
    return Refusal(
        _("Nobody plays on both sides, and you started on the other one. Play for that team."),
        code="one-side",
    )


def without(by_user: Mapping[int, T], user: int) -> dict[int, T]:
    return {other: value for other, value in by_user.items() if other != user}


def redraw(tx: Transaction, match: Match, *, merged: bool = True) -> None:
    """A team game's board waits a moment for more taps. Any other is redrawn at once."""
    tx.schedule(Kind.BOARD, match.id, tx.now + (REDRAW_DELAY if merged and match.has_teams else 0))


def _set_members(match: Match, seat: int, members: tuple[Person, ...]) -> Match:
    team = match.seats[seat].team
    assert team is not None
    return turns.with_seat(match, seat, team=replace(team, members=members))


def remove(match: Match, user: int) -> Match:
    seat = match.seat_of(user)
    if seat is None:
        return match
    match = _set_members(match, seat, tuple(member for member in match.seats[seat].people if member != user))
    if match.ballot:
        match = replace(match, ballot=replace(match.ballot, votes=without(match.ballot.votes, user)))
    departed = {**match.departed, user: seat} if match.status is Status.ACTIVE else {}
    return replace(match, questions=without(match.questions, user), departed=departed)


def _enrol(tx: Transaction, match: Match, user: int, seat: int) -> Match:
    if match.departed.get(user, seat) != seat:
        raise _one_side_only()
    if len(match.seats[seat].people) >= limits.TEAM_MEMBERS:
        raise Refusal(
            _("That side is full: it takes up to {most}. You can still watch.", most=limits.TEAM_MEMBERS),
            code="side-full",
        )
    lobby.check_room(tx, user)
    redraw(tx, match)
    match = _set_members(remove(match, user), seat, (*match.seats[seat].people, user))
    return replace(match, departed=without(match.departed, user))


def join(tx: Transaction, match: Match, user: int, key: str) -> Match:
    """Sides can be changed until the game starts."""
    if match.status is Status.FINISHED:
        turns.require_active(match)
    seat = next(index for index, seat in enumerate(match.seats) if seat.team and seat.team.key == key)
    current = match.seat_of(user)
    if current == seat:
        raise Refusal(
            _("You're already in {team}. Watch the board for your side's turn.", team=team_name(key)),
            code="already-in",
        )
    if current is not None and match.status is Status.ACTIVE:
        raise _one_side_only()
    return _enrol(tx, match, user, seat)


def _sides_by_role(match: Match, roles: Collection[int]) -> list[int]:
    return [index for index, seat in enumerate(match.seats) if seat.team and seat.team.role in roles]


def _role_refusal(match: Match) -> Refusal:
    wanted = listing(f"<@&{seat.team.role}>" for seat in match.seats if seat.team)
    return Refusal(
        _("This game is for {roles}. To play, you need one of those roles.", roles=wanted), code="role-needed"
    )


def _goes_by_role(match: Match) -> bool:
    return any(seat.team and seat.team.role for seat in match.seats)


def admit(tx: Transaction, match: Match, user: int, roles: Collection[int]) -> Match:
    """Checks a member of sides that are named by role. Whoever has both roles keeps their first side."""
    if not _goes_by_role(match) or match.status is not Status.ACTIVE:
        return match
    sides, current = _sides_by_role(match, roles), match.seat_of(user)
    if current in sides:
        return match
    if current is not None:
        raise Refusal(
            _("You no longer have the role of the side that you play for. Ask the host for it."),
            code="role-lost",
        )
    if sides:
        either = match.departed.get(user, match.state.to_move)
        return _enrol(tx, match, user, either if len(sides) == 2 else sides[0])
    # A teacher runs the game without being on a side.
    if user == match.host:
        return match
    raise _role_refusal(match)


def require_role(match: Match, user: int) -> None:
    """Stops a host whom `admit` let through from playing."""
    if _goes_by_role(match) and match.status is Status.ACTIVE and match.seat_of(user) is None:
        raise _role_refusal(match)


def require_captain(match: Match, seat: int, user: int) -> None:
    captain = match.seats[seat].people[0]
    if user != captain:
        raise Refusal(
            _(
                "Your captain, {captain}, does that for your side. Tell them what you'd pick.",
                captain=mention(captain),
            ),
            code="captain-only",
        )


def hand_over(tx: Transaction, match: Match, user: int, successor: int, roles: Collection[int]) -> Match:
    """`roles` are the successor's, who on a side named by role need not have tapped yet."""
    if not match.has_teams:
        raise Refusal(
            _("Only team games have captains. Start one with `/{game} teams`.", game=match.game),
            code="no-teams",
        )
    if match.seat_of(successor) is None and (sides := _sides_by_role(match, roles)):
        match = _enrol(tx, match, successor, sides[0])
    seat = match.seat_of(successor)
    if seat is None:
        raise Refusal(_("That person isn't on a side. Pick someone who is."), code="not-on-a-side")
    if user not in (match.host, match.seats[seat].people[0]):
        raise Refusal(
            _("Only the host or that side's captain can choose its captain. Ask one of them."),
            code="captain-only",
        )
    others = (member for member in match.seats[seat].people if member != successor)
    return _set_members(match, seat, (successor, *others))


def vote(tx: Transaction, match: Match, user: int, move: object) -> Match:
    assert match.ballot is not None
    # An illegal move is refused now, and not when the votes are counted.
    applied(match.state, move)
    closes = match.ballot.closes or tx.now + turns.vote_length(match)
    ballot = replace(match.ballot, votes={**match.ballot.votes, user: str(move)}, closes=closes)
    match = replace(match, ballot=ballot)
    team = match.seats[match.state.to_move].team
    if team and team.role is None and len(ballot.votes) == len(team.members):
        return count_votes(tx, match)
    redraw(tx, match)
    return match


def count_votes(tx: Transaction, match: Match) -> Match:
    assert match.ballot is not None
    tally = Counter(match.ballot.votes.values())
    most = max(tally.values())
    leaders = sorted(move for move, count in tally.items() if count == most)
    remark = remarks.VoteTied(len(leaders)) if len(leaders) > 1 else remarks.VoteWon(most, tally.total())
    tx.schedule(Kind.BOARD, match.id)
    return replace(
        turns.play(tx, match, match.started.rules.read_move(tx.rng.choice(leaders))), remark=remark
    )


def close_by_host(tx: Transaction, match: Match, user: int, version: int | None) -> Match:
    turns.require_active(match, version)
    lobby.require_host(match, user)
    if not (match.ballot and match.ballot.votes):
        raise Refusal(_("Nobody has voted yet. Close the vote once at least one is in."), code="no-votes")
    return count_votes(tx, match)


def close_when_due(tx: Transaction, match: Match) -> Match:
    ballot = match.ballot
    if ballot is None or ballot.closes is None or ballot.closes > tx.now:
        return match
    if any(
        began < ballot.closes for began, _ended in presence.outages_since(tx.db, match.guild, ballot.closes)
    ):
        # Its time ran out while nobody could reach the bot.
        return replace(match, ballot=replace(ballot, closes=tx.now + turns.vote_length(match)))
    if ballot.votes:
        return count_votes(tx, match)
    closes = None if ballot.extended else tx.now + turns.vote_length(match)
    return replace(match, ballot=Ballot(closes, extended=True))
