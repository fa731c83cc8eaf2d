"""The jobs that move matches on without Discord."""

import math
from functools import partial

from msgspec.structs import replace

from bot import limits
from bot.clock import MINUTE
from bot.core import Core
from bot.errors import Postponed
from bot.matches import changes, ratings, snapshot, turns
from bot.matches.actions import private, referee, voting
from bot.matches.heartbeat import trusted_from
from bot.matches.model import Ending, Match, Status
from bot.matches.remarks import Remark
from bot.people import pestering
from bot.store import jobs
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane
from bot.store.sql import guild_in
from bot.store.transaction import Transaction
from bot.workers import Busy


def _close_vote(tx: Transaction, job: Job) -> float | None:
    ballot = changes.change(tx, job.subject, voting.close_when_due, redraw=True).ballot
    return ballot.closes if ballot else None


def _expire(tx: Transaction, job: Job) -> float | None:
    match = changes.load(tx, job.subject)
    if match.private:
        return private.close_if_abandoned(tx, match)
    due = max(match.created + limits.INVITATION_LIFE, trusted_from(tx, match.guild))
    if due > tx.now:
        return due
    pestering.forget_pings(tx.db, match.id)
    if match.status is Status.WAITING:
        changes.change(tx, match.id, partial(referee.cancel, reason=Ending.EXPIRED), redraw=True)
    return None


def _set_aside(tx: Transaction, job: Job) -> None:
    """Any change to a damaged match sets it aside first."""
    changes.change(tx, job.subject, lambda tx, match: match)


async def _rebuild_ratings(core: Core, job: Job) -> None:
    guild = guild_in(job.subject)

    def rebuild(tx: Transaction) -> None:
        # Someone who is half erased would be counted as two people.
        if jobs.count_overdue(tx.db, JobKind.ERASE_USER, math.inf):
            raise Postponed(MINUTE)
        ratings.rebuild(tx.db, guild)

    # Rebuilding holds up moves, and few servers need it.
    if await core.scan(lambda tx: ratings.has_wrong_results(tx.db, guild)):
        await core.write(rebuild)


def lanes(core: Core) -> list[Lane]:
    think = partial(take_turn, core)
    return [
        Lane(JobKind.COMPUTER, think),
        Lane(JobKind.SLOW_COMPUTER, think, width=core.settings.workers + 1),
        Lane(JobKind.VOTE, core.in_one_write(_close_vote)),
        Lane(JobKind.EXPIRY, core.in_one_write(_expire)),
        Lane(JobKind.REBUILD_RATINGS, partial(_rebuild_ratings, core), width=1),
        Lane(JobKind.SET_ASIDE, core.in_one_write(_set_aside)),
    ]


_BUSY_SECONDS = 2


def _play_if_unchanged(
    tx: Transaction, match: Match, version: int, move: object, remark: Remark | None
) -> Match:
    if match.version != version:
        return match
    played = turns.play(tx, match, move)
    if remark and not (played.result or played.remark):
        played = replace(played, remark=remark)
    # The board shows a whole turn at once, not its roll and its move apart.
    if played.state.turn != match.state.turn or played.result:
        tx.schedule(JobKind.BOARD, match.id)
    return played


async def take_turn(core: Core, job: Job) -> None:
    match = (await core.read(snapshot.load, job.subject)).match
    while match.mover and (level := match.mover.level) and (computer := match.kind.computer):
        view, seed = match.state.view(match.state.to_move), core.rng.getrandbits(32)
        try:
            if computer.fitting and (strength := match.mover.strength):
                move, remark = await computer.fitting.choose(core.workers, view, strength, seed), None
            else:
                move, remark = await computer.decide(core.workers, view, level, seed)
        except Busy:
            raise Postponed(_BUSY_SECONDS) from None
        match = await core.write(
            changes.change,
            match.id,
            partial(_play_if_unchanged, version=match.version, move=move, remark=remark),
        )
    _think_ahead(core, match)


def _think_ahead(core: Core, match: Match) -> None:
    if (ponderer := turns.ponderer(match)) and (computer := match.kind.computer):
        view, level = ponderer
        computer.ponder(core.workers, match.id, view, level, core.rng.getrandbits(32))
    else:
        core.workers.ponder(match.id, ())
