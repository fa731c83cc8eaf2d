"""The job that moves a tournament along, and shows it."""

import logging
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from bot import limits
from bot.clock import DAY
from bot.core import Core
from bot.features.tournaments import entries, rows, running
from bot.features.tournaments.model import Bracket, Tournament
from bot.features.tournaments.running import TournamentEnded, subject_of
from bot.matches.boards.failures import Obstacle, Undeliverable
from bot.matches.heartbeat import trusted_from
from bot.matches.model import Status
from bot.notices import untold
from bot.notices.courier import LetterCourier
from bot.notices.group_news import announce
from bot.notices.untold import Story
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)


class TournamentCourier(LetterCourier, Protocol):
    async def show_bracket(self, bracket: Bracket) -> int:
        """Gives the message that shows the tournament."""


def lanes(core: Core, courier: TournamentCourier) -> list[Lane]:
    return [Lane(JobKind.TOURNAMENT, partial(advance, core, courier))]


def _sign_up_ends(tx: Transaction, tournament: Tournament) -> float | None:
    if tournament.status is not Status.WAITING:
        return None
    return max(tournament.created + limits.SIGN_UP_LIFE, trusted_from(tx, tournament.guild))


def _move_on(tx: Transaction, tournament: Tournament) -> Tournament:
    ends = _sign_up_ends(tx, tournament)
    return running.cancel(tx, tournament) if ends and ends <= tx.now else running.advance(tx, tournament)


def _advance(tx: Transaction, tournament_id: int) -> tuple[Bracket, float | None]:
    tournament = entries.change(tx, tournament_id, _move_on, redraw=False)
    ends = _sign_up_ends(tx, tournament)
    # Showing a sign-up each day finds out a channel whose deletion was missed.
    return entries.bracket(tx, tournament), ends and min(ends, tx.now + DAY)


async def advance(core: Core, courier: TournamentCourier, job: Job) -> float | None:
    bracket, again = await core.write(_advance, job.subject)
    try:
        message = await courier.show_bracket(bracket)
    except Undeliverable as refusal:
        log.warning("Tournament %d can't be shown: %s", job.subject, refusal)
        if refusal.obstacle is Obstacle.CHANNEL_GONE:
            await core.write(partial(entries.change, redraw=False), job.subject, running.cancel)
    else:
        if message != bracket.tournament.message:
            await core.write(entries.note_message, job.subject, message)
        await _announce_winner(core, courier, replace(bracket.tournament, message=message))
    return again


async def _announce_winner(core: Core, courier: TournamentCourier, tournament: Tournament) -> None:
    """By now the bracket is far up the channel, so this is a new message even if it pings nobody."""
    if tournament.status is Status.FINISHED and not (tournament.cancelled or tournament.announced):
        story = Story(TournamentEnded(tournament.id), subject_of(tournament))
        await announce(core, courier, story, await core.read(untold.in_channel, tournament.id))
        await core.write(entries.note_announced, tournament.id)


def lose_channel(tx: Transaction, guild: int, channel: int) -> None:
    for tournament in rows.unfinished_in(tx.db, guild):
        if tournament.channel == channel:
            entries.change(tx, tournament.id, running.cancel, redraw=False)
