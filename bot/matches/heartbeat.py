"""Notes when the bot could hear its players, and recovers from a host's clock that ran fast."""

import logging
from collections.abc import Collection

from msgspec.structs import replace

from bot.clock import DAY, MINUTE
from bot.core import Core
from bot.matches import changes
from bot.matches.model import Match
from bot.matches.rows import matches
from bot.matches.timing import LONG_PAUSE
from bot.store import jobs, presence
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

UNSHOWN_SECONDS = 15
"""A change made this shortly before an outage may never have reached its board."""
DEADLINES_REDRAWN = 1000
"""After a long outage, so many boards get their new deadline now, and the rest at their next notice."""
REDRAWS_A_SECOND = 20
SET_BACK_SECONDS = 10
"""A clock that is corrected by less than this does no harm."""
SUSPECT_LEAP = 7 * DAY
PROBATION = 10 * MINUTE


class Heartbeat:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._latest = 0.0

    async def beat(self, shards: Collection[int], shard_count: int, tolerance: float) -> None:
        self._latest = await self._core.write(_record, shards, shard_count, tolerance, self._latest)


def trusted_from(tx: Transaction, guild: int | None) -> float:
    """When what can't be undone may happen. After a long leap, the host's clock may simply be wrong."""
    leaps = presence.outages_since(tx.db, guild, tx.now - PROBATION)
    leaps.append((presence.last_seen(tx.db, guild) or tx.now, tx.now))
    return max((ended + PROBATION for began, ended in leaps if ended - began >= SUSPECT_LEAP), default=0.0)


def _record(
    tx: Transaction, shards: Collection[int], shard_count: int, tolerance: float, previous_beat: float
) -> float:
    ahead = presence.latest_sign_of_life(tx.db, shards, shard_count) - tx.now
    # Without a sign that the clock leapt forward, it may be the present time that is wrong.
    if ahead > SET_BACK_SECONDS and (previous_beat > tx.now or presence.is_within_an_outage(tx.db, tx.now)):
        _recover(tx, ahead)
    if (began := presence.record(tx.db, shards, shard_count, tx.now, tolerance)) is not None:
        stale = matches.updated_since(tx.db, began - UNSHOWN_SECONDS)
        if tx.now - began >= LONG_PAUSE:
            stale += matches.latest_active(tx.db, DEADLINES_REDRAWN)
        _redraw(tx, [match for match, guild in stale if presence.shard_of(guild, shard_count) in shards])
    return tx.now


def _redraw(tx: Transaction, match_ids: list[int]) -> None:
    for place, match_id in enumerate(dict.fromkeys(match_ids)):
        # Spread out, so that a board that someone is waiting for never queues behind them.
        tx.schedule(JobKind.BOARD, match_id, tx.now + place // REDRAWS_A_SECOND)


def _recover(tx: Transaction, ahead: float) -> None:
    log.warning(
        "The host's clock was set back by %.0f s, so deadlines and notices are worked out again", ahead
    )
    presence.forget_the_future(tx.db, tx.now)
    jobs.bring_forward(tx.db, tx.now, ahead)
    for match_id, _guild in matches.updated_since(tx.db, tx.now + SET_BACK_SECONDS):
        changes.change(tx, match_id, lambda tx, match: _in_the_present(match, tx.now, ahead), redraw=True)
    _redraw(tx, [match for match, _guild in matches.latest_active(tx.db, DEADLINES_REDRAWN)])


def _in_the_present(match: Match, now: float, ahead: float) -> Match:
    turn, ballot = match.turn, match.ballot
    if turn:
        turn = replace(
            turn, started=min(turn.started, now), acted=min(turn.acted, now), noticed=min(turn.noticed, now)
        )
    if ballot and ballot.closes and ballot.closes > now + ahead:
        ballot = replace(ballot, closes=ballot.closes - ahead)
    return replace(match, created=min(match.created, now), updated=now, turn=turn, ballot=ballot)
