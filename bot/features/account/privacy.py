"""Erasing all that is stored about a person."""

from functools import partial

from msgspec.structs import replace

from bot.features.account import rows
from bot.features.feature import ERASING
from bot.learning.rows import load_solo, save_solo
from bot.matches import changes
from bot.matches.actions import agreements, teams
from bot.matches.model import Match, Seat, Status
from bot.matches.rows import matches
from bot.people import pestering
from bot.people.person import FormerPlayer, renamed, users_among
from bot.store import jobs
from bot.store.jobs import Job, JobKind
from bot.store.transaction import Transaction

BATCH = 100
"""Matches in one transaction, so that erasing a long history never holds up anyone's move."""

_ALIAS = "alias while erasing"


def erase_some(tx: Transaction, user: int) -> bool:
    """One batch of an erasure. True when it is complete; until then a job makes sure that it goes on."""
    former = FormerPlayer(abs(load_solo(tx.db, user, _ALIAS, int) or 1 + tx.rng.getrandbits(62)))
    features_done = all(ERASING(tx, user, former))
    for match in matches.open_for(tx.db, user):
        changes.change(tx, match.id, partial(_leave_match, user=user), redraw=True)
    batch = matches.ids_for(tx.db, user, BATCH)
    for match_id in batch:
        match = changes.change(tx, match_id, partial(_rename_in_match, user=user, former=former))
        if match.guild is None and not users_among(match.people):
            # It is in nobody else's history, and a DM's channel would still point to its user.
            rows.forget_matches(tx.db, [match_id])
    if len(batch) == BATCH or not features_done:
        save_solo(tx.db, user, _ALIAS, former.alias)
        tx.schedule(JobKind.ERASE_USER, user)
        return False
    pestering.erase_sender(tx.db, user)
    rows.forget_user(tx.db, user, former)
    for kind in (JobKind.CLOCK, JobKind.ERASE_USER, JobKind.LEARN_NAME):
        jobs.cancel(tx.db, kind, user)
    return True


def _leave_match(tx: Transaction, match: Match, user: int) -> Match:
    only_hosts = match.status is Status.ACTIVE and match.seat_of(user) is None
    return match if only_hosts or match.result else agreements.resign(tx, match, user)


def _rename_in_match(tx: Transaction, match: Match, user: int, former: FormerPlayer) -> Match:
    def rename(seat: Seat) -> Seat:
        if seat.team:
            return replace(seat, team=replace(seat.team, members=renamed(seat.team.members, user, former)))
        return replace(seat, user=former) if seat.user == user else seat

    return replace(
        match,
        seats=tuple(map(rename, match.seats)),
        host=former if match.host == user else match.host,
        departed=teams.without(match.departed, user),
        requests=teams.others_requests(match, user),
        turn=match.turn and replace(match.turn, tried=teams.without(match.turn.tried, user)),
    )


def go_on_erasing(tx: Transaction, job: Job) -> None:
    erase_some(tx, job.subject)
