"""How a match advances, whoever or whatever drives it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.clock import seconds_in
from bot.errors import Refusal, Stale
from bot.locales import _
from bot.matches.model import Ballot, Ending, Match, Proposal, Result, Status, Turn
from bot.matches.remarks import OffersLapsed
from bot.people.person import mention
from bot.store.transaction import Transaction
from rules.game import Position

FORCED_DELAY = 5.0
"""A side that has one move gets no vote, but this long to see the position that forces it."""


def with_seat(match: Match, index: int, **changes: object) -> Match:
    seats = list(match.seats)
    seats[index] = replace(seats[index], **changes)
    return replace(match, seats=tuple(seats))


def ponderer(match: Match) -> tuple[Position, str] | None:
    """The view and level of a computer that has a use for the time while a person is to move."""
    computer, mover = match.kind.computer, match.mover
    if computer and mover and not mover.level:
        for index, seat in enumerate(match.seats):
            if (level := match.fixed_level(seat)) and computer.ponders(
                view := match.state.view(index), level
            ):
                return view, level
    return None


def require_active(match: Match, version: int | None = None) -> None:
    if match.status is Status.FINISHED:
        raise Stale(
            _("That game is over. Start a new one with `/{game} challenge`.", game=match.game),
            code="game-over",
        )
    if match.status is Status.WAITING:
        raise Refusal(
            _("That game hasn't started yet. It begins once the players have joined."), code="not-started"
        )
    if version is not None and version != match.version:
        raise Stale


def require_seat(match: Match, user: int) -> int:
    seat = match.seat_of(user)
    if seat is None and match.has_teams:
        raise Refusal(_("You're not on a side yet. Join one under **More…**."), code="not-on-a-side")
    if seat is None or seat not in match.playing:
        raise Refusal(
            _("You're not a player in this game. Start your own with `/{game} challenge`.", game=match.game),
            code="not-a-player",
        )
    return seat


def require_turn(match: Match, user: int, version: int | None = None) -> int:
    """The user's seat, if it is theirs to move."""
    require_active(match)
    seat = require_seat(match, user)
    require_active(match, version)
    if seat == match.state.to_move:
        return seat
    mover = match.seats[match.state.to_move]
    if mover.team:
        wait = _("It's not your turn yet. Wait for the other side to move.")
    elif mover.level:
        wait = _("It's not your turn yet. Wait for the computer to move.")
    else:
        wait = _("It's not your turn yet. Wait for {player} to move.", player=mention(mover.user))
    raise Refusal(wait, code="not-your-turn")


def vote_length(match: Match) -> float:
    """Short enough for a vote and its extension to end before the clock does."""
    wanted = seconds_in(match.options.vote)
    return wanted if match.clock_seconds is None else min(wanted, match.clock_seconds / 3)


def only_move(match: Match) -> object | None:
    """The move to play, if there is no choice."""
    moves = match.state.legal_moves()
    return moves[0] if len(moves) == 1 else None


def _new_ballot(tx: Transaction, match: Match) -> Ballot | None:
    if not match.has_teams or match.options.captains:
        return None
    is_formality = not match.options.practice and only_move(match) is not None
    return Ballot(tx.now + (FORCED_DELAY if is_formality else vote_length(match)))


def begin_turn(tx: Transaction, match: Match) -> Match:
    return replace(match, turn=Turn(tx.now, tx.now), ballot=_new_ballot(tx, match), questions={}, step="")


def finish(match: Match, result: Result) -> Match:
    return replace(
        match,
        status=Status.FINISHED,
        result=result,
        version=match.version + 1,
        wants_thread=False,
        thread_is_late=False,
        step="",
        turn=None,
        proposals=(),
        ballot=None,
        questions={},
        requests=(),
    )


def cancel(match: Match, reason: Ending, cause: int | None = None) -> Match:
    if match.status is Status.FINISHED:
        return match
    return finish(match, Result(None, reason, cancelled=True, cause=cause))


def record(tx: Transaction, match: Match, move: object) -> Match:
    """Throws the move's dice, applies it and logs it. Raises `IllegalMove`."""
    before = match.started
    after = before.after(before.rules.throw(move, tx.rng))
    match = replace(match, play=after, version=match.version + 1, remark=None, step="")
    if outcome := after.state.outcome:
        return finish(match, Result(outcome.winner, Ending.PLAYED_OUT))
    # Each of a turn's votes gets the whole clock and its own notices, or a long turn would lose on time.
    return begin_turn(tx, match) if match.ballot or after.state.turn != before.state.turn else match


def _lapse(match: Match, lapsed: Sequence[Proposal]) -> Match:
    if not lapsed:
        return match
    standing = tuple(each for each in match.proposals if each not in lapsed)
    return replace(match, proposals=standing, remark=OffersLapsed(tuple(each.kind for each in lapsed)))


def play(tx: Transaction, match: Match, move: object) -> Match:
    """A move that the side to move chose."""
    seat = match.state.to_move
    match = record(tx, with_seat(match, seat, moved=True, timeouts=0), move)
    match = _lapse(
        match, [each for each in match.proposals if each.kind == "takeback" or seat not in each.agreed]
    )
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
        return finish(match, Result(others[0], reason, cause=seat))
    match = record(tx, match, match.kind.departure(seat))
    return _lapse(match, match.proposals)


def play_on(tx: Transaction, before: Match, match: Match) -> Match:
    """Plays each move that is the only one, until the turn ends or a learner is asked for a product.

    It is for taps and votes alone, since whoever types a roll expects to type the move that follows.
    """
    if len(match.log) == len(before.log):
        return match
    while match.result is None and not match.questions and match.state.turn == before.state.turn:
        if (only := only_move(match)) is None:
            break
        match = play(tx, match, only)
    return match
