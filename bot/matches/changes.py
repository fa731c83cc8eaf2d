"""The one way to change a match: load it, decide, and save it with all the work that is now due."""

import logging
from collections.abc import Callable

from msgspec.structs import replace

from bot import limits
from bot.errors import NoMatch
from bot.locales import _
from bot.matches import levels, match_news, ratings, replying, turns
from bot.matches.model import Ending, Match, Status
from bot.matches.rows import matches
from bot.matches.timing import grace, is_slow
from bot.people.news import clock_job
from bot.people.person import users_among
from bot.store.jobs import JobKind
from bot.store.transaction import Hook, Transaction

log = logging.getLogger(__name__)

Decision = Callable[[Transaction, Match], Match]
"""Gives the changed match, gives the same one back, or raises a `Refusal` or `RulesError`."""
MATCH_ENDED = Hook[[Match, Match], None]()
"""Is given the match as it was, and as it has now been saved."""


def load(tx: Transaction, match_id: int) -> Match:
    match = matches.load(tx.db, match_id)
    if match is None:
        raise NoMatch(_("I no longer have that game. Start a new one: `/help` shows how."))
    return match


def change(tx: Transaction, match_id: int, decide: Decision, *, redraw: bool = False) -> Match:
    """`redraw` is for changes that no interaction is about to answer with the board."""
    old = load(tx, match_id)
    if old.status is Status.ACTIVE and old.is_damaged:
        old = _set_aside(tx, old)
    new = decide(tx, old)
    if new is old:
        return old
    if redraw:
        tx.schedule(JobKind.BOARD, match_id)
    return save(tx, old, new)


def save(tx: Transaction, old: Match | None, new: Match) -> Match:
    new = _given_room(tx, old, replying.follow(tx, old, new) if old else new)
    if new.status is Status.FINISHED and old and old.status is not Status.FINISHED:
        new = levels.settle(tx, ratings.settle(tx, new))
    if new.tournament and old and new.status != old.status:
        tx.schedule(JobKind.TOURNAMENT, new.tournament)
    if new.class_games and old and old.version != new.version:
        # Many tables share one message, so moves wait for company. A new thread or a result can't.
        urgent = (new.status, new.channel) != (old.status, old.channel)
        tx.schedule(JobKind.CLASS_GAMES, new.class_games, tx.now + (2 if urgent else 20))
    if old is None or old.version != new.version or _as_shown(old) != _as_shown(new):
        was_over = old is not None and old.status is Status.FINISHED
        new = replace(new, revision=new.revision + 1, updated=new.updated if was_over else tx.now)
    if old:
        new = _clear_spent_messages(tx, old, new)
    matches.save(tx.db, old, new)
    _schedule_turn(tx, old, new)
    if old and new.result and not old.result:
        MATCH_ENDED(tx, old, new)
    if old:
        match_news.report(tx, old, new)
    return new


def note_shown(tx: Transaction, shown: Match, message: int) -> Match:
    """Makes this message the live board. Gives the match, which may have moved on since it was drawn."""

    def adopt(tx: Transaction, match: Match) -> Match:
        # Ids rise with time. An older message has been retired, and may be gone already.
        if match.channel != shown.channel or message < (match.board or 0):
            return match
        repost = match.repost and not shown.repost
        unchanged = (match.board, match.repost) == (message, repost)
        return match if unchanged else replace(match, board=message, repost=repost)

    return change(tx, shown.id, adopt)


def _set_aside(tx: Transaction, match: Match) -> Match:
    log.error("The log of match %d can't be replayed, so the match is cancelled. Its log is kept.", match.id)
    tx.schedule(JobKind.BOARD, match.id)
    return save(tx, match, turns.cancel(match, Ending.DAMAGED))


def _as_shown(match: Match) -> Match:
    """The match without its bookkeeping. A deadline is compared apart, in `Snapshot.appearance`."""
    turn = match.turn and replace(
        match.turn, stage=0, noticed=0.0, warned=False, extra=0.0, notice=None, tried={}
    )
    return replace(match, board=None, repost=False, leftovers=(), rematch=None, hinted=False, turn=turn)


def _given_room(tx: Transaction, old: Match | None, new: Match) -> Match:
    """A game that starts beside another of its kind, with a player in common, gets a thread."""
    starts = new.status is Status.ACTIVE and (old is None or old.status is Status.WAITING)
    if not starts or new.wants_thread or new.guild is None or new.parent or new.options.shares_channel:
        return new
    beside = {
        match_id
        for user in users_among(person for seat in new.seats for person in seat.people)
        for match_id in matches.ids_here(tx.db, user, new.channel, new.game, Status.ACTIVE)
    }
    others = matches.load_many(tx.db, beside).values() if beside else ()
    return replace(new, wants_thread=any(not (other.private or other.wants_thread) for other in others))


def note_leftover(tx: Transaction, seen: Match, channel: int, message: int) -> None:
    """A message about the match as it was `seen`, which goes once that has moved on."""
    if _has_moved_on(seen, load(tx, seen.id)):
        tx.schedule(JobKind.DELETE_MESSAGE, message, channel=channel)
    else:
        change(
            tx, seen.id, lambda tx, match: replace(match, leftovers=(*match.leftovers, (channel, message)))
        )


def _has_moved_on(old: Match, new: Match) -> bool:
    before, after = ((each.status, each.waits_on, each.turn and each.turn.started) for each in (old, new))
    return before != after


def _clear_spent_messages(tx: Transaction, old: Match, new: Match) -> Match:
    before, notice = (each.turn.notice if each.turn else None for each in (old, new))
    if before and before != notice and before not in new.leftovers:
        tx.schedule(JobKind.DELETE_MESSAGE, before[1], channel=before[0])
    if new.leftovers and _has_moved_on(old, new):
        for channel, message in new.leftovers:
            tx.schedule(JobKind.DELETE_MESSAGE, message, channel=channel)
        new = replace(new, leftovers=())
    if old.board and new.board != old.board and new.channel == old.channel:
        # A notice links and replies to the board that it came after, so the two go together.
        if notice and notice[1] > old.board and not old.visit:
            return replace(new, leftovers=(*new.leftovers, (old.channel, old.board)))
        tx.schedule(JobKind.DELETE_MESSAGE, old.board, channel=None if old.visit else old.channel)
    return new


def _schedule_turn(tx: Transaction, old: Match | None, new: Match) -> None:
    if old is None and new.status is Status.WAITING:
        tx.schedule(JobKind.EXPIRY, new.id, new.created + limits.INVITATION_LIFE)
    mover = new.mover
    if mover is None:
        return
    starts = old is None or old.status is Status.WAITING
    if starts and new.wants_thread:
        tx.schedule(JobKind.BOARD, new.id)
    if starts and turns.ponderer(new):
        tx.schedule(JobKind.SLOW_COMPUTER, new.id)
    if (
        new.ballot
        and new.ballot.closes
        and not (old and old.ballot and old.ballot.closes == new.ballot.closes)
    ):
        tx.schedule(JobKind.VOTE, new.id, new.ballot.closes)
    if old and (old.version, old.turn and old.turn.started) == (new.version, new.turn and new.turn.started):
        return
    if new.waits_on is not None:
        # The soonest that anything can be due. The job itself works out quiet hours and pauses.
        tx.schedule(clock_job(is_slow(new)), new.waits_on, tx.now + grace(new.clock_seconds))
    elif (level := new.fixed_level(mover)) and new.kind.computer:
        tx.schedule(
            JobKind.SLOW_COMPUTER if new.kind.computer.thinks_long(level) else JobKind.COMPUTER, new.id
        )
