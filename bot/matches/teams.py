"""One half of a class against the other: sides and their votes."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.matches import lobby, turns
from bot.matches.model import Ballot, Match, Status
from bot.store.jobs import Kind
from bot.transaction import Transaction

REDRAW_DELAY = 2.0
"""Votes and joins within this many seconds share one edit of the board."""

NAMES = ("Team Sun", "Team Moon")


def _set_members(match: Match, seat: int, members: tuple[int, ...]) -> Match:
    team = match.seats[seat].team
    assert team is not None
    return turns.with_seat(match, seat, team=replace(team, members=members))


def remove(match: Match, user: int) -> Match:
    seat = match.seat_of(user)
    if seat is None:
        return match
    match = _set_members(match, seat, tuple(member for member in match.seats[seat].people if member != user))
    questions = {asked: question for asked, question in match.questions.items() if asked != user}
    if match.ballot:
        votes = {voter: move for voter, move in match.ballot.votes.items() if voter != user}
        match = replace(match, ballot=replace(match.ballot, votes=votes))
    return replace(match, questions=questions)


def _enrol(tx: Transaction, match: Match, user: int, seat: int) -> Match:
    if len(match.seats[seat].people) >= limits.TEAM_MEMBERS:
        raise Refusal(f"That side is full, with {limits.TEAM_MEMBERS} players. You can still watch.")
    lobby.check_room(tx, user)
    tx.schedule(Kind.BOARD, match.id, tx.now + REDRAW_DELAY)
    return _set_members(remove(match, user), seat, (*match.seats[seat].people, user))


def join(tx: Transaction, match: Match, user: int, name: str) -> Match:
    """Sides can be changed until the game starts."""
    if match.status is Status.FINISHED:
        turns.require_active(match)
    seat = next(index for index, seat in enumerate(match.seats) if seat.team and seat.team.name == name)
    current = match.seat_of(user)
    if current == seat:
        raise Refusal(f"You're already in {name}. Watch the board for your side's turn.")
    if current is not None and match.status is Status.ACTIVE:
        raise Refusal("You're on the other side, and nobody plays on both. Stay with your team.")
    return _enrol(tx, match, user, seat)


def admit(tx: Transaction, match: Match, user: int, roles: Collection[int]) -> Match:
    """Checks a member of sides that are named by role. Whoever has both roles keeps their first side."""
    wanted = [seat.team.role for seat in match.seats if seat.team and seat.team.role]
    if not wanted or match.status is not Status.ACTIVE:
        return match
    sides = [seat for seat, role in enumerate(wanted) if role in roles]
    current = match.seat_of(user)
    if current in sides:
        return match
    if current is not None:
        raise Refusal(f"You play for <@&{wanted[current]}>, but no longer have that role. Ask the host.")
    if not sides:
        raise Refusal(f"This game is for <@&{wanted[0]}> and <@&{wanted[1]}>. Ask the host for a role.")
    return _enrol(tx, match, user, match.state.to_move if len(sides) == 2 else sides[0])


def require_captain(match: Match, seat: int, user: int) -> None:
    captain = match.seats[seat].people[0]
    if user != captain:
        raise Refusal(f"Your captain, <@{captain}>, does that for your side. Tell them what you'd pick.")


def hand_over(match: Match, user: int, successor: int) -> Match:
    seat = match.seat_of(successor)
    if seat is None:
        raise Refusal("That person isn't on a side. Pick someone who has joined.")
    if user != match.host:
        require_captain(match, seat, user)
    others = (member for member in match.seats[seat].people if member != successor)
    return _set_members(match, seat, (successor, *others))


def vote(tx: Transaction, match: Match, user: int, move: Any) -> Match:
    assert match.ballot is not None
    match.state.apply(move)
    closes = match.ballot.closes or tx.now + turns.vote_length(match)
    ballot = replace(match.ballot, votes={**match.ballot.votes, user: str(move)}, closes=closes)
    match = replace(match, ballot=ballot)
    team = match.seats[match.state.to_move].team
    if team and team.role is None and len(ballot.votes) == len(team.members):
        return count_votes(tx, match)
    tx.schedule(Kind.BOARD, match.id, tx.now + REDRAW_DELAY)
    return match


def count_votes(tx: Transaction, match: Match) -> Match:
    assert match.ballot is not None
    tally = Counter(match.ballot.votes.values())
    most = max(tally.values())
    leaders = sorted(move for move, count in tally.items() if count == most)
    if len(leaders) > 1:
        remark = f"🎲 The vote was a tie between {len(leaders)} moves, so this one was drawn by lot."
    else:
        remark = f"🗳️ That move won {most} of {tally.total()} {'vote' if tally.total() == 1 else 'votes'}."
    tx.schedule(Kind.BOARD, match.id)
    return replace(turns.play(tx, match, match.kind.rules.read_move(tx.rng.choice(leaders))), remark=remark)


def close_by_host(tx: Transaction, match: Match, user: int, version: int) -> Match:
    turns.require_active(match, version)
    lobby.require_host(match, user, "close the vote")
    if not (match.ballot and match.ballot.votes):
        raise Refusal("Nobody has voted yet. Close the vote once at least one is in.")
    return count_votes(tx, match)


def close_when_due(tx: Transaction, match: Match) -> Match:
    ballot = match.ballot
    if ballot is None or ballot.closes is None or ballot.closes > tx.now:
        return match
    if ballot.votes:
        return count_votes(tx, match)
    closes = None if ballot.extended else tx.now + turns.vote_length(match)
    return replace(match, ballot=Ballot(closes, extended=True))
