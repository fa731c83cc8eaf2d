"""The job that moves a tournament along, and shows it."""

import logging
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from bot import limits
from bot.clock import DAY
from bot.core import Core
from bot.features.tournaments import entries, league, rows, running, views
from bot.features.tournaments.model import KNOCKOUT, Bracket, Tournament
from bot.features.tournaments.news import SignUpEnding, TournamentEnded, tell
from bot.matches.boards.failures import Obstacle, Undeliverable
from bot.matches.heartbeat import trusted_from
from bot.matches.model import Status
from bot.matches.rows import matches
from bot.notices import untold
from bot.notices.courier import LetterCourier
from bot.notices.group_news import announce
from bot.notices.untold import Story
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

LAPSE_WARNING = 2 * DAY
_THREAD_SECONDS = 2


class TournamentCourier(LetterCourier, Protocol):
    async def show_bracket(self, bracket: Bracket) -> int:
        """Gives the message that shows the tournament."""


def lanes(core: Core, courier: TournamentCourier) -> list[Lane]:
    return [Lane(JobKind.TOURNAMENT, partial(advance, core, courier))]


def _sign_up_ends(tx: Transaction, tournament: Tournament) -> float | None:
    """None for a league that is set to start by itself."""
    if tournament.status is not Status.WAITING or (tournament.seasons and not tournament.seasons.paused):
        return None
    return max(tournament.created + limits.SIGN_UP_LIFE, trusted_from(tx, tournament.guild))


def _move_on(tx: Transaction, tournament: Tournament) -> Tournament:
    if tournament.division and entries.load(tx, tournament.event_id).cancelled:
        return running.cancel(tx, tournament)
    tournament = league.advance(tx, tournament) if tournament.seasons else running.advance(tx, tournament)
    ends = _sign_up_ends(tx, tournament)
    if ends and ends <= tx.now:
        return replace(running.cancel(tx, tournament), lapsed=True)
    if ends and ends - LAPSE_WARNING <= tx.now and not tournament.host_reminded:
        tell(tx, SignUpEnding, tournament, [tournament.host])
        return replace(tournament, host_reminded=True)
    return tournament


def _next_look(tx: Transaction, bracket: Bracket) -> float | None:
    tournament = bracket.tournament
    if ends := _sign_up_ends(tx, tournament):
        # Showing a sign-up each day finds out a channel whose deletion was missed.
        return min(ends if tournament.host_reminded else ends - LAPSE_WARNING, tx.now + DAY)
    if tournament.status is Status.FINISHED:
        return None
    if tournament.seasons:
        return league.next_look(tx, tournament)
    if tournament.format != KNOCKOUT:
        return None
    # A bracket links to threads. The longer one takes to open, the more rarely it is looked for.
    unlinked = matches.load_many(tx.db, tournament.in_play.keys() - bracket.threads.keys()).values()
    waits = [max(_THREAD_SECONDS, tx.now - match.created) for match in unlinked if match.wants_thread]
    return tx.now + min(waits) if waits else None


def _advance(tx: Transaction, tournament_id: int) -> tuple[Bracket, float | None]:
    bracket = views.bracket(tx, entries.change(tx, tournament_id, _move_on, redraw=False))
    return bracket, _next_look(tx, bracket)


async def advance(core: Core, courier: TournamentCourier, job: Job) -> float | None:
    bracket, again = await core.write(_advance, job.subject)
    tournament = bracket.tournament
    try:
        if (
            tournament.division is None
            and (message := await courier.show_bracket(bracket)) != tournament.message
        ):
            await core.write(entries.note_message, job.subject, message)
    except Undeliverable as refusal:
        log.warning("Tournament %d can't be shown: %s", job.subject, refusal)
        if refusal.obstacle is Obstacle.CHANNEL_GONE:
            await core.write(partial(entries.change, redraw=False), job.subject, entries.cancel)
    else:
        if tournament.status is Status.FINISHED and not (tournament.cancelled or tournament.announced):
            await _announce_winner(core, courier, TournamentEnded(tournament.id))
    return again


async def _announce_winner(core: Core, courier: TournamentCourier, ended: TournamentEnded) -> None:
    """By now the bracket is far up the channel, so this is a new message even if it pings nobody."""
    if tournament := await core.read(lambda tx: rows.load_with_message(tx.db, ended.about)):
        readers = [
            each for each in await core.read(untold.in_channel, ended.about) if each.story.piece == ended
        ]
        await announce(core, courier, Story(ended, ended.subject(tournament)), readers)
        await core.write(entries.note_announced, ended.about)


def lose_channel(tx: Transaction, guild: int, channel: int) -> None:
    for tournament in rows.unfinished_in(tx.db, guild):
        if tournament.channel == channel:
            entries.change(tx, tournament.id, running.cancel, redraw=False)
