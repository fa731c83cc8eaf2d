"""What happens to a match when nobody acts: notices noted, timeouts, and lost players and channels."""

from msgspec.structs import replace

from bot.matches import snapshot, teams, turns
from bot.matches.model import Ending, Match, Status
from bot.matches.timing import Notice
from bot.store import matches, presence
from bot.store.jobs import Kind
from bot.store.transaction import Transaction
from rules.clanlines.moves import Skip

TIMEOUTS_TO_REMOVE = 2


def note_notice(
    tx: Transaction,
    match: Match,
    *,
    seen: Match,
    notice: Notice,
    waived: bool,
    message: tuple[int, int] | None,
) -> Match:
    """Marks a notice as dealt with: sent as `message`, `waived` by a player who wants none, or lost.

    `seen` is the match as it was when the notice was written.
    """
    timetable = snapshot.take(tx, match).timetable
    if timetable is None or seen.turn is None or timetable.turn.started != seen.turn.started:
        if message:
            tx.schedule(Kind.DELETE_MESSAGE, message[1], channel=message[0])
        return match
    turn = timetable.turn
    if message and (owed := timetable.owed(tx.now)):
        turn = replace(turn, extra=turn.extra + owed)
        tx.schedule(Kind.BOARD, match.id)
    warned = timetable.warned or waived or message is not None
    turn = replace(turn, stage=notice.stage, noticed=tx.now, warned=warned, notice=message or turn.notice)
    return replace(match, turn=turn)


def extend(tx: Transaction, match: Match) -> Match:
    """Discord was failing when the time ran out, so the player may have been trying to move."""
    timetable = snapshot.take(tx, match).timetable
    if timetable is None or not timetable.has_run_out(tx.now):
        return match
    extra = timetable.turn.extra + tx.now + timetable.fair_chance - timetable.deadline
    return replace(match, turn=replace(timetable.turn, extra=extra))


def time_out(tx: Transaction, match: Match, *, reachable: bool) -> Match:
    """Checks again under the lock, so that a move at the same instant either wins or is refused."""
    timetable = snapshot.take(tx, match).timetable
    if timetable is None or not timetable.has_run_out(tx.now):
        return match
    if presence.last_seen(tx.db, match.guild) < timetable.deadline:
        return match
    if match.ballot and match.ballot.votes:
        return teams.count_votes(tx, match)
    match, seat = replace(match, repost=True), match.state.to_move
    if timetable.clock is None:
        return turns.cancel(match, Ending.IDLE)
    if not (timetable.turn.warned and reachable):
        return turns.cancel(match, Ending.UNWARNED)
    timeouts = match.seats[seat].timeouts + 1
    if len(match.playing) > 2 and timeouts < TIMEOUTS_TO_REMOVE:
        return turns.record(tx, turns.with_seat(match, seat, timeouts=timeouts), Skip())
    return _forfeit(tx, match, seat, Ending.TIME)


def _forfeit(tx: Transaction, match: Match, seat: int, reason: Ending) -> Match:
    others = [match.seats[other] for other in match.playing if other != seat]
    ends_it = len(others) == 1 or all(other.level for other in others)
    if ends_it and not (match.seats[seat].moved and any(other.moved for other in others)):
        return turns.cancel(match, Ending.NO_SHOW if reason is Ending.TIME else reason, seat)
    return turns.drop_out(tx, turns.with_seat(match, seat, timeouts=TIMEOUTS_TO_REMOVE), seat, reason)


def left_server(tx: Transaction, match: Match, user: int) -> Match:
    seat = match.seat_of(user)
    if match.status is not Status.ACTIVE or seat is None or seat not in match.playing:
        return match
    return _forfeit(tx, replace(match, repost=True), seat, Ending.LEFT_SERVER)


def restart_turn(tx: Transaction, match: Match) -> Match:
    """A full clock again, for when the players could not reach the bot."""
    return replace(match, turn=turns.begin_turn(tx, match).turn) if match.turn else match


def relocate(tx: Transaction, match: Match, channel: int, parent: int | None, remark: str | None) -> Match:
    moved = replace(match, channel=channel, parent=parent, wants_thread=False, taps_only=False)
    moved = replace(moved, remark=remark)
    if channel != match.channel:
        # The board that is left behind must go stale.
        moved = replace(moved, board=None, version=match.version + 1)
    clash = any(
        matches.held_here(tx.db, user, channel, match.game) not in (None, match.id) for user in moved.holders
    )
    return restart_turn(tx, replace(moved, taps_only=clash))
