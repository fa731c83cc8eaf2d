"""Erasing all that is stored about a person or a server."""

from functools import partial

from msgspec.structs import replace

from bot import limits
from bot.features.account import rows as privacy
from bot.features.classes import members
from bot.features.tournaments import entries, running
from bot.features.tournaments import rows as tournaments
from bot.features.tournaments.model import Tournament
from bot.learning import rows
from bot.matches import changes
from bot.matches.actions import agreements, teams
from bot.matches.model import Match, Seat, Status
from bot.matches.rows import matches
from bot.people.person import FormerPlayer, Person, users_among
from bot.store import jobs, preferences
from bot.store.jobs import Kind
from bot.store.transaction import Transaction

BATCH = 100
"""Matches in one transaction, so that erasing a long history never holds up anyone's move."""

_ALIAS = "alias while erasing"


def erase_some(tx: Transaction, user: int) -> bool:
    """One batch of an erasure. True when it is complete; until then a job makes sure that it goes on."""
    former = FormerPlayer(abs(rows.load_solo(tx.db, user, _ALIAS, int) or 1 + tx.rng.getrandbits(62)))
    for tournament in tournaments.of_user(tx.db, user):
        # Redrawing a finished one could post it again, long after.
        running_on = tournament.status is not Status.FINISHED
        leave = partial(_leave_tournament, user=user, former=former)
        entries.change(tx, tournament.id, leave, redraw=running_on)
    members.before_erasing(tx, user)
    for match in matches.open_for(tx.db, user):
        changes.change(tx, match.id, partial(_leave_match, user=user), redraw=True)
    batch = matches.ids_for(tx.db, user, BATCH)
    for match_id in batch:
        match = changes.change(tx, match_id, partial(_rename_in_match, user=user, former=former))
        if match.guild is None and not users_among(match.people):
            # It is in nobody else's history, and a DM's channel would still point to its user.
            privacy.forget_matches(tx.db, [match_id])
    if len(batch) == BATCH:
        rows.save_solo(tx.db, user, _ALIAS, former.alias)
        tx.schedule(Kind.ERASE_USER, user)
        return False
    privacy.forget_user(tx.db, user, former)
    for kind in (Kind.CLOCK, Kind.ERASE_USER, Kind.LEARN_NAME):
        jobs.cancel(tx.db, kind, user)
    return True


def erase_some_of_server(tx: Transaction, guild: int) -> float | None:
    """One batch, if the time has come. Gives when to go on."""
    removed = preferences.removed_at(tx.db, guild)
    if removed is None:
        return None
    if tx.now < removed + limits.REMOVED_SERVER_LIFE:
        return removed + limits.REMOVED_SERVER_LIFE
    return None if privacy.forget_some_of_server(tx.db, guild, 10 * BATCH) else tx.now


def _leave_match(tx: Transaction, match: Match, user: int) -> Match:
    only_hosts = match.status is Status.ACTIVE and match.seat_of(user) is None
    return match if only_hosts or match.result else agreements.resign(tx, match, user)


def _renamed(people: tuple[Person, ...], user: int, former: FormerPlayer) -> tuple[Person, ...]:
    return tuple(former if person == user else person for person in people)


def _rename_in_match(tx: Transaction, match: Match, user: int, former: FormerPlayer) -> Match:
    def rename(seat: Seat) -> Seat:
        if seat.team:
            return replace(seat, team=replace(seat.team, members=_renamed(seat.team.members, user, former)))
        return replace(seat, user=former) if seat.user == user else seat

    return replace(
        match,
        seats=tuple(map(rename, match.seats)),
        host=former if match.host == user else match.host,
        departed=teams.without(match.departed, user),
        turn=match.turn and replace(match.turn, tried=teams.without(match.turn.tried, user)),
    )


def _leave_tournament(tx: Transaction, tournament: Tournament, user: int, former: FormerPlayer) -> Tournament:
    if tournament.status is Status.WAITING and tournament.host == user:
        tournament = running.cancel(tx, tournament)
    if tournament.status is not Status.FINISHED and tournament.is_playing(user):
        tournament = entries.withdraw(tx, tournament, user)
    return replace(
        tournament,
        host=former if tournament.host == user else tournament.host,
        entrants=_renamed(tournament.entrants, user, former),
        withdrawn=_renamed(tournament.withdrawn, user, former),
        pairings=tuple(
            replace(
                each,
                players=_renamed(each.players, user, former),
                winner=former if each.winner == user else each.winner,
            )
            for each in tournament.pairings
        ),
    )
