"""What happens to a match when nobody acts: notices noted, timeouts, and lost players and channels."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.errors import NoMatch
from bot.locales import _
from bot.matches import changes, snapshot, turns
from bot.matches.actions import voting
from bot.matches.model import Ending, Match, Status
from bot.matches.remarks import Remark
from bot.matches.timing import Notice
from bot.store import presence
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

TIMEOUTS_TO_REMOVE = 2


@dataclass(frozen=True, slots=True)
class Delivery:
    """What became of a notice. With nothing set, it was lost."""

    waived: bool = False
    """The player wants none."""
    message: tuple[int, int] | None = None
    """Its channel and message, to clear away later."""
    keep: bool = False
    """The message is not to be cleared away."""
    in_bulk: bool = False
    """One request can clear away several messages in its channel."""


def note_notice(tx: Transaction, match: Match, *, seen: Match, notice: Notice, delivery: Delivery) -> Match:
    """Marks a notice as dealt with. `seen` is the match as it was when the notice was written."""
    timetable = snapshot.take(tx, match).timetable
    if (
        timetable is None
        or seen.turn is None
        or (timetable.turn.started, match.channel) != (seen.turn.started, seen.channel)
    ):
        if delivery.message and not delivery.keep:
            tx.schedule(JobKind.DELETE_MESSAGE, delivery.message[1], channel=delivery.message[0])
        return match
    turn = timetable.turn
    if delivery.message and (owed := timetable.owed(tx.now)):
        turn = replace(turn, extra=turn.extra + owed)
        tx.schedule(JobKind.BOARD, match.id)
    # Where the bot is a guest, the first ping often gets through and none after it, so the last one counts.
    warned = (timetable.warned and not match.visit) or delivery.waived or delivery.message is not None
    if delivery.in_bulk and turn.notice and not (delivery.keep or match.leftovers):
        # It is still true, so it waits to go with this one. More would push the board off a phone.
        match = replace(match, leftovers=(turn.notice,))
    showing = None if delivery.keep else delivery.message or turn.notice
    return replace(
        match, turn=replace(turn, stage=notice.stage, noticed=tx.now, warned=warned, notice=showing)
    )


def cancel(tx: Transaction, match: Match, reason: Ending) -> Match:
    return turns.cancel(match, reason)


def end_by_moderator(tx: Transaction, match_id: int, guild: int) -> None:
    if changes.load(tx, match_id).guild != guild:
        raise NoMatch(_("That game is in another server. End it from there."))
    changes.change(tx, match_id, lambda tx, match: turns.cancel(match, Ending.MODERATOR), redraw=True)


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
        return voting.count_votes(tx, match)
    match, seat = replace(match, repost=True), match.state.to_move
    if timetable.clock is None:
        return turns.cancel(match, Ending.IDLE)
    if not (timetable.turn.warned and reachable):
        return turns.cancel(match, Ending.UNWARNED)
    timeouts = match.seats[seat].timeouts + 1
    skip = match.kind.skipped_turn()
    if skip is not None and len(match.playing) > 2 and timeouts < TIMEOUTS_TO_REMOVE:
        return turns.record(tx, turns.with_seat(match, seat, timeouts=timeouts), skip)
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


def relocate(tx: Transaction, match: Match, channel: int, parent: int | None, remark: Remark | None) -> Match:
    moved = replace(
        match, channel=channel, parent=parent, wants_thread=False, thread_is_late=False, remark=remark
    )
    if channel != match.channel and not match.has_no_board:
        # The board that is left behind must go stale.
        moved = replace(moved, board=None, version=match.version + 1)
    return restart_turn(tx, moved)


def settle_in(
    tx: Transaction, match: Match, anchor: int | None, thread: int | None, otherwise: Remark
) -> Match:
    """Moves a match that wanted a thread into it, or leaves it where it is with a remark on why."""
    if not match.wants_thread:
        return match
    if thread is None:
        # A new board may have taken the anchor's place meanwhile, and deserves a try of its own.
        return relocate(tx, match, match.channel, None, otherwise) if match.board == anchor else match
    if match.board and match.board != anchor:
        tx.schedule(JobKind.DELETE_MESSAGE, match.board, channel=match.channel)
    return relocate(tx, match, thread, match.channel, None)


def play_on_without_thread(tx: Transaction, match: Match) -> Match:
    return replace(match, thread_is_late=True) if match.wants_thread and not match.thread_is_late else match
