"""How a match advances, whoever or whatever drives it."""

from typing import Any

from msgspec.structs import replace

from bot.clock import seconds_in
from bot.errors import Refusal, Stale
from bot.matches.model import Ballot, Ending, Match, Result, Status, Turn
from bot.store.transaction import Transaction
from rules.clanlines.moves import Leave


def with_seat(match: Match, index: int, **changes: Any) -> Match:
    seats = list(match.seats)
    seats[index] = replace(seats[index], **changes)
    return replace(match, seats=tuple(seats))


def require_active(match: Match, version: int | None = None) -> None:
    if match.status is Status.FINISHED:
        raise Stale(f"That game is over. Start a new one with `/{match.game} challenge`.")
    if match.status is Status.WAITING:
        raise Refusal("That game hasn't started yet. It begins once the players have joined.")
    if version is not None and version != match.version:
        raise Stale


def require_seat(match: Match, user: int) -> int:
    seat = match.seat_of(user)
    if seat is None and match.has_teams:
        raise Refusal("You're not on a side yet. Join one with the buttons under the board.")
    if seat is None or seat not in match.playing:
        raise Refusal(f"You're not a player in this game. Start your own with `/{match.game} challenge`.")
    return seat


def require_turn(match: Match, user: int, version: int | None = None) -> int:
    """The user's seat, if it is theirs to move."""
    require_active(match)
    seat = require_seat(match, user)
    require_active(match, version)
    if seat != match.state.to_move:
        mover = match.seats[match.state.to_move]
        who = f"<@{mover.user}>" if mover.user else "the other side" if mover.team else "the computer"
        raise Refusal(f"It's not your turn yet. Wait for {who} to move.")
    return seat


def vote_length(match: Match) -> float:
    """Short enough for a vote and its extension to end before the clock does."""
    wanted = seconds_in(match.options.vote)
    return wanted if match.clock_seconds is None else min(wanted, match.clock_seconds / 3)


def begin_turn(tx: Transaction, match: Match) -> Match:
    voting = match.has_teams and not match.options.captains
    ballot = Ballot(tx.now + vote_length(match)) if voting else None
    return replace(match, turn=Turn(tx.now, tx.now), ballot=ballot, questions={})


def finish(match: Match, result: Result) -> Match:
    return replace(
        match,
        status=Status.FINISHED,
        result=result,
        version=match.version + 1,
        wants_thread=False,
        turn=None,
        proposal=None,
        ballot=None,
        questions={},
    )


def cancel(match: Match, reason: Ending, cause: int | None = None) -> Match:
    if match.status is Status.FINISHED:
        return match
    return finish(match, Result(None, reason.value, cancelled=True, cause=cause))


def record(tx: Transaction, match: Match, move: Any) -> Match:
    """Throws the move's dice and logs it. Raises `IllegalMove`."""
    before = match.state
    thrown = match.kind.rules.throw(move, tx.rng)
    match = replace(match, log=(*match.log, str(thrown)), version=match.version + 1, remark=None)
    after = match.state
    if after.outcome:
        return finish(match, Result(after.outcome.winner, after.outcome.reason))
    return begin_turn(tx, match) if after.turn != before.turn else match


def play(tx: Transaction, match: Match, move: Any) -> Match:
    """A move that the side to move chose."""
    seat, proposal = match.state.to_move, match.proposal
    if proposal and (proposal.kind == "takeback" or seat not in proposal.agreed):
        match = replace(match, proposal=None)
    match = record(tx, with_seat(match, seat, moved=True, timeouts=0), move)
    if match.turn is None:
        return match
    turn = replace(match.turn, acted=tx.now)
    # With the clock off, idleness counts from the latest move, so its notices start over.
    return replace(match, turn=turn if match.clock_seconds else replace(turn, stage=0, warned=False))


def drop_out(tx: Transaction, match: Match, seat: int, reason: Ending) -> Match:
    """The seat loses. With two or more others left, they play on."""
    others = [other for other in match.playing if other != seat]
    match = with_seat(match, seat, left_at=len(match.log))
    if len(others) == 1 or all(match.seats[other].level for other in others):
        return finish(match, Result(others[0], reason.value, cause=seat))
    return record(tx, replace(match, proposal=None), Leave(seat))
