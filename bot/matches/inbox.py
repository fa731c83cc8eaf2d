"""All that waits for one player, across servers, in the order in which to deal with it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from bot import limits
from bot.core import Core
from bot.matches import snapshot
from bot.matches.actions import agreements, finding
from bot.matches.model import Match, Status
from bot.matches.rows import inbox
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Timetable, is_slow
from bot.people import pestering, preferences
from bot.people.actor import Actor
from bot.people.person import users_among
from bot.people.preferences import Player
from bot.store import presence
from bot.store.transaction import Transaction

RESULTS_KEPT = 25

_ENDINGS_READ = 100
"""Declined and expired invitations are among them, and are no results."""
_INVITATIONS_READ = 100


class QueueSpot(NamedTuple):
    """Where a match stands in the queue."""

    deadline: int = 0
    match: int = 0


@dataclass(frozen=True, slots=True)
class NextTurn:
    """What **Play my turns** shows next."""

    current: Snapshot | None
    """None once there is nothing more to show."""
    waiting: int
    """Without those that were skipped."""
    skipped: int
    skipped_to: QueueSpot
    """Whatever stands here in the queue, or before, has been skipped."""
    next_due: Snapshot | None = None
    """At the end: the skipped turn that runs out first, or else anyone's."""


@dataclass(frozen=True, slots=True)
class Overview:
    waiting: int
    private_games: list[Match]
    """The last played first."""
    tables: list[Match]
    """Those in this server that they could join."""


class InboxService:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def step(self, actor: Actor, skipped_to: QueueSpot, *, stay_on: int = 0, skip: int = 0) -> NextTurn:
        """It shows the match `stay_on` while that still needs them, and passes over the match `skip`."""
        return await self._core.read(_step, actor.user, skipped_to, stay_on, skip)

    async def overview(self, actor: Actor) -> Overview:
        return await self._core.read(_overview, actor)

    async def results(self, actor: Actor, most: int) -> list[Match]:
        """Their games that ended lately, the last first."""
        return await self._core.scan(_results, actor.user, most)


def may_move(match: Match, user: int) -> bool:
    mover = match.mover
    return mover is not None and user in (mover.people[:1] if match.options.captains else mover.people)


def _is_for(match: Match, user: int, on_move: set[int]) -> bool:
    if match.status is Status.WAITING:
        return finding.needs(match, user)
    if match.has_teams and not match.is_damaged and may_move(match, user) and finding.needs(match, user):
        return True
    return match.id in on_move or bool(agreements.awaiting(match, user))


def queue(tx: Transaction, user: int) -> list[tuple[QueueSpot, Match]]:
    """Their open matches that need them, the nearest deadline first."""
    return _queue(tx, user, *inbox.open_for(tx.db, user))


def _queue(
    tx: Transaction, user: int, theirs: Iterable[Match], on_move: set[int]
) -> list[tuple[QueueSpot, Match]]:
    """Only team games are replayed, so a hundred matches cost little more than one."""
    player = preferences.player(tx.db, user)
    wanted = [match for match in theirs if not match.private and _is_for(match, user, on_move)]
    earliest = min((match.turn.started for match in wanted if match.turn), default=tx.now)
    outages = cache(lambda guild: tuple(presence.outages_since(tx.db, guild, earliest)))
    removed_at = cache(partial(preferences.removed_at, tx.db))

    def deadline(match: Match) -> float:
        if match.turn is None:
            return match.created + limits.INVITATION_LIFE
        if match.ballot and match.ballot.closes:
            return match.ballot.closes
        mover = player if match.id in on_move and is_slow(match) else Player()
        return Timetable(match.clock_seconds, match.turn, mover, outages(match.guild)).deadline

    served = (match for match in wanted if removed_at(match.guild) is None)
    return sorted(
        ((QueueSpot(int(deadline(match)), match.id), match) for match in served), key=lambda it: it[0]
    )


def _step(tx: Transaction, user: int, skipped_to: QueueSpot, stay_on: int, skip: int) -> NextTurn:
    theirs, on_move = inbox.open_for(tx.db, user)
    waiting = _queue(tx, user, theirs, on_move)
    skipped_to = max([skipped_to, *(place for place, match in waiting if match.id == skip)])
    ahead, skipped = list[Match](), list[Match]()
    for place, match in waiting:
        is_skipped = place <= skipped_to or match.id == skipped_to.match
        (skipped if is_skipped and match.id != stay_on else ahead).append(match)
    ahead.sort(key=lambda match: match.id != stay_on)
    # A computer answers at once, so its game is worth staying on when there is nothing else to do.
    thinking = (match for match in theirs if match.id == stay_on and match.mover and match.mover.level)
    for match in ahead or thinking:
        for seen in snapshot.take_all(tx, [match]):
            return NextTurn(seen, len(ahead), len(skipped), skipped_to)
    next_due = _first_to_run_out(tx, skipped) or _first_to_run_out(tx, theirs)
    return NextTurn(None, 0, len(skipped), skipped_to, next_due)


def _first_to_run_out(tx: Transaction, among: Iterable[Match]) -> Snapshot | None:
    """Pauses only ever put a deadline off, so few of the matches have to be looked into."""
    timed = [
        (each.turn.started + clock, each) for each in among if each.turn and (clock := each.clock_seconds)
    ]
    first, soonest = None, float("inf")
    for unpaused, match in sorted(timed, key=lambda it: it[0]):
        if unpaused >= soonest:
            break
        for seen in snapshot.take_all(tx, [match]):
            runs = preferences.removed_at(tx.db, match.guild) is None
            if runs and seen.timetable and seen.timetable.deadline < soonest:
                first, soonest = seen, seen.timetable.deadline
    return first


def _overview(tx: Transaction, actor: Actor) -> Overview:
    (theirs, on_move), guild = inbox.open_for(tx.db, actor.user), actor.venue.guild
    unstarted = inbox.latest_unstarted(tx.db, guild, _INVITATIONS_READ) if guild else []
    tables = [match for match in unstarted if match.open_table and actor.user not in match.people]
    apart = pestering.kept_from(
        tx.db, actor.user, {user for each in tables for user in users_among(each.people)}
    )
    return Overview(
        len(_queue(tx, actor.user, theirs, on_move)),
        sorted((match for match in theirs if match.private), key=lambda match: -match.updated),
        [match for match in tables if apart.isdisjoint(match.people)],
    )


def _results(tx: Transaction, user: int, most: int) -> list[Match]:
    ended = inbox.latest_finished(tx.db, user, _ENDINGS_READ)
    played = (match for match in ended if match.play and match.seat_of(user) is not None)
    # Asking replays the log here, so that the event loop never has to.
    return list(islice((match for match in played if not match.is_damaged), most))
