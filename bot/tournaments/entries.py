"""What people do to a tournament: open it, join, start, withdraw, and call it off."""

from collections.abc import Callable

from msgspec.structs import replace

from bot import limits
from bot.errors import NoMatch, Refusal
from bot.matches import agreements, changes, lobby
from bot.matches.lobby import Venue
from bot.matches.model import Options, Status
from bot.store import preferences, tables, tournaments
from bot.store.jobs import Kind
from bot.store.sql import new_id
from bot.store.transaction import Transaction
from bot.tournaments import running
from bot.tournaments.model import FEWEST, MOST, Tournament

REDRAW_DELAY = 3.0
"""An interaction shows its own change. This later redraw mends answers that were lost or crossed."""

Decision = Callable[[Transaction, Tournament], Tournament]


def lock(tx: Transaction, tournament_id: int) -> Tournament:
    tournament = tournaments.lock(tx.db, tournament_id)
    if tournament is None:
        raise NoMatch("I no longer have that tournament. Open a new one with `/tournament`.")
    return tournament


def change(tx: Transaction, tournament_id: int, decide: Decision, *, redraw: bool = True) -> Tournament:
    old = lock(tx, tournament_id)
    new = decide(tx, old)
    if new != old:
        tournaments.save(tx.db, new)
        if redraw:
            tx.schedule(Kind.TOURNAMENT, new.id, tx.now + REDRAW_DELAY)
    if old.message and new.message != old.message:
        tx.schedule(Kind.DELETE_MESSAGE, old.message, channel=old.channel)
    return new


def open_new(tx: Transaction, game: str, form: str, venue: Venue, host: int, options: Options) -> Tournament:
    lobby.check_venue(tx, venue)
    hosted = [each for each in tournaments.of_user(tx.db, host) if each.host == host]
    if sum(each.status is not Status.FINISHED for each in hosted) >= limits.OPEN_TOURNAMENTS:
        raise Refusal(
            f"You're hosting {limits.OPEN_TOURNAMENTS} tournaments, the most I allow. Let one end first."
        )
    # Without a clock, one absent player could hold everyone up for two months.
    clock = Options().clock if options.clock == "off" else options.clock
    options = replace(options, first="seated", thread=True, clock=clock)
    identity = new_id(tx.db, tables.tournaments, tx.now, tx.rng)
    tournament = Tournament(identity, game, form, venue.guild, venue.channel, host, tx.now, options)
    preferences.remember_server(tx.db, venue.guild)
    tournaments.save(tx.db, tournament)
    tx.schedule(Kind.TOURNAMENT, identity, tx.now + REDRAW_DELAY)
    return tournament


def _require_sign_up(tournament: Tournament) -> None:
    if tournament.status is not Status.WAITING:
        raise Refusal("Sign-up for that tournament has closed. Open another with `/tournament`.")


def _require_host(tournament: Tournament, user: int, deed: str) -> None:
    if user != tournament.host:
        whom = f"Ask <@{tournament.host}>." if tournament.host > 0 else "Ask someone with Manage Server."
        raise Refusal(f"Only the host can {deed} the tournament. {whom}")


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.status is Status.FINISHED:
        raise Refusal("That tournament is over. Open another with `/tournament`.")


def check_withdrawal(tournament: Tournament, user: int) -> None:
    _require_unfinished(tournament)
    if not tournament.is_playing(user):
        raise Refusal("You're not playing in this tournament, so there is nothing to leave. You can watch!")


def check_calling_off(tournament: Tournament, user: int, *, manages_server: bool) -> None:
    _require_unfinished(tournament)
    if not manages_server:
        _require_host(tournament, user, "call off")


def join(tx: Transaction, tournament: Tournament, user: int) -> Tournament:
    _require_sign_up(tournament)
    if user in tournament.entrants:
        raise Refusal("You're already in. I'll ping you when your first game is ready.")
    if len(tournament.entrants) >= MOST:
        raise Refusal(f"This tournament is full, with {MOST} players. Open another with `/tournament`.")
    lobby.check_room(tx, user)
    return replace(tournament, entrants=(*tournament.entrants, user))


def start(tx: Transaction, tournament: Tournament, user: int) -> Tournament:
    _require_sign_up(tournament)
    _require_host(tournament, user, "start")
    entrants = tournament.entrants
    if len(entrants) < FEWEST:
        raise Refusal(f"A tournament needs {FEWEST} players, and has {len(entrants)}. Wait for more to join.")
    drawn = tuple(tx.rng.sample(entrants, len(entrants)))
    return running.advance(tx, replace(tournament, status=Status.ACTIVE, entrants=drawn))


def withdraw(tx: Transaction, tournament: Tournament, user: int) -> Tournament:
    """Resigns the game in hand, and gives away those to come."""
    check_withdrawal(tournament, user)
    if tournament.status is Status.WAITING:
        return replace(tournament, entrants=tuple(other for other in tournament.entrants if other != user))
    for pairing in tournament.in_round(tournament.round):
        if pairing.match and user in pairing.players and changes.load(tx, pairing.match).result is None:
            changes.change(
                tx, pairing.match, lambda tx, match: agreements.resign(tx, match, user), redraw=True
            )
    return running.advance(tx, replace(tournament, withdrawn=(*tournament.withdrawn, user)))


def call_off(tx: Transaction, tournament: Tournament, user: int, *, manages_server: bool) -> Tournament:
    check_calling_off(tournament, user, manages_server=manages_server)
    return running.cancel(tx, tournament)
