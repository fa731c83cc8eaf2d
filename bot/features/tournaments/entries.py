"""What people do to a tournament: open it, join, start, withdraw, and call it off."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from bot import limits
from bot.clock import DAY
from bot.errors import NoMatch, Refusal
from bot.features.tournaments import rows, running
from bot.features.tournaments.model import FEWEST, MOST, Bracket, Tournament
from bot.locales import _, ngettext
from bot.matches import changes
from bot.matches.actions import agreements, lobby
from bot.matches.actions.challenges import Terms
from bot.matches.game.registry import game_of
from bot.matches.model import Options, Status
from bot.matches.rows import matches
from bot.people import channels, news, preferences
from bot.people.actor import Actor
from bot.people.languages import public_code
from bot.people.person import mention
from bot.store import tables
from bot.store.jobs import JobKind
from bot.store.sql import first_id_at, new_id
from bot.store.transaction import Transaction

REDRAW_DELAY = 3.0
"""An interaction shows its own change. This later redraw mends answers that were lost or crossed."""

TournamentChange = Callable[[Transaction, Tournament], Tournament]


def load(tx: Transaction, tournament_id: int) -> Tournament:
    tournament = rows.load(tx.db, tournament_id)
    if tournament is None:
        raise NoMatch(_("I no longer have that tournament. Open a new one with `/tournament`."))
    return tournament


def change(
    tx: Transaction, tournament_id: int, decide: TournamentChange, *, redraw: bool = True
) -> Tournament:
    old = load(tx, tournament_id)
    new = decide(tx, old)
    if new != old:
        rows.save(tx.db, new)
        if redraw:
            tx.schedule(JobKind.TOURNAMENT, new.id, tx.now + REDRAW_DELAY)
    if old.message and new.message != old.message:
        tx.schedule(JobKind.DELETE_MESSAGE, old.message, channel=old.channel)
    return new


def note_message(tx: Transaction, tournament_id: int, message: int) -> None:
    change(tx, tournament_id, lambda tx, old: replace(old, message=message), redraw=False)


def note_announced(tx: Transaction, tournament_id: int) -> None:
    change(tx, tournament_id, lambda tx, old: replace(old, announced=True), redraw=False)


def bracket(tx: Transaction, tournament: Tournament) -> Bracket:
    in_play = [pairing.match for pairing in tournament.pairings if pairing.match and not pairing.settled]
    threads = {each.id: each.channel for each in matches.load_many(tx.db, in_play).values() if each.parent}
    return Bracket(tournament, threads)


def places_kept(tx: Transaction, user: int) -> int:
    """One in each tournament in which they are waiting for their next match."""

    def is_at_a_board(tournament: Tournament) -> bool:
        pairings = tournament.in_round(tournament.round)
        theirs = (each.match for each in pairings if user in each.players and each.match)
        return any(match.result is None for match in matches.load_many(tx.db, list(theirs)).values())

    return sum(each.is_playing(user) and not is_at_a_board(each) for each in rows.unfinished_of(tx.db, user))


def _check_hosting(tx: Transaction, host: int) -> None:
    if sum(each.host == host for each in rows.unfinished_of(tx.db, host)) >= limits.OPEN_TOURNAMENTS:
        raise Refusal(
            ngettext(
                "You're hosting {count} tournament, the most I allow. Let it end first.",
                "You're hosting {count} tournaments, the most I allow. Let one end first.",
                limits.OPEN_TOURNAMENTS,
            ),
            code="too-many-tournaments",
        )
    lately = rows.of_user(tx.db, host, since_id=first_id_at(tx.now - DAY))
    # Ids run ahead of the time once a host's clock has been fast.
    today = sum(each.host == host and 0 <= tx.now - each.created < DAY for each in lately)
    if today >= limits.TOURNAMENTS_A_DAY:
        raise Refusal(
            _(
                "You can open up to {most} tournaments a day. Try again tomorrow.",
                most=limits.TOURNAMENTS_A_DAY,
            ),
            code="too-many-tournaments",
        )


def open_new(
    tx: Transaction, actor: Actor, ladder: str, form: str, terms: Terms, wishes: Mapping[str, str]
) -> Tournament:
    venue, host, game = actor.venue, actor.user, game_of(ladder)
    guild = venue.require_server(
        _("Tournaments run only in a server, not in a DM. Try it in a channel there.")
    )
    if venue.parent:
        raise Refusal(
            _("Each game gets a thread, so a tournament can't start in one. Try it in a channel."),
            code="in-a-thread",
        )
    channels.require_allowed(tx, venue)
    _check_hosting(tx, host)
    options = terms.settled(tx, guild)
    # Without a clock, one absent player could hold everyone up for two months.
    clock = Options().clock if options.clock == "off" else options.clock
    options = replace(
        options,
        first="seated",
        thread=True,
        clock=clock,
        practice=options.practice and game.practice is not None,
    )
    identity = new_id(tx.db, tables.tournaments, tx.now, tx.rng)
    tournament = Tournament(
        identity,
        game.key,
        form,
        guild,
        venue.channel,
        host,
        tx.now,
        options,
        game.options_for(ladder, wishes),
        language=public_code(tx, venue),
    )
    preferences.remember_server(tx.db, guild)
    rows.save(tx.db, tournament)
    tx.schedule(JobKind.TOURNAMENT, identity, tx.now + REDRAW_DELAY)
    return tournament


def _require_sign_up(tournament: Tournament) -> None:
    if tournament.status is not Status.WAITING:
        raise Refusal(
            _("Sign-up for that tournament has closed. Open another with `/tournament`."),
            code="sign-up-closed",
        )


def _require_host(tournament: Tournament, user: int) -> None:
    if user == tournament.host:
        return
    raise Refusal(
        _("Only the host can do that. Ask {host}.", host=mention(tournament.host))
        if isinstance(tournament.host, int)
        else _("Only the host can do that. Ask someone with Manage Server."),
        code="host-only",
    )


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.status is Status.FINISHED:
        raise Refusal(_("That tournament is over. Open another with `/tournament`."), code="tournament-over")


def check_withdrawal(tournament: Tournament, user: int) -> None:
    _require_unfinished(tournament)
    if user in tournament.entrants and not tournament.is_playing(user):
        raise Refusal(
            _("You're already out of this tournament, so there is nothing to leave. You can watch!"),
            code="already-out",
        )
    if not tournament.is_playing(user):
        raise Refusal(
            _("You're not playing in this tournament, so there is nothing to leave. You can watch!"),
            code="not-a-player",
        )


def check_calling_off(tournament: Tournament, actor: Actor) -> None:
    _require_unfinished(tournament)
    if not actor.manages_server:
        _require_host(tournament, actor.user)


def join(tx: Transaction, tournament: Tournament, user: int) -> Tournament:
    _require_sign_up(tournament)
    if user in tournament.entrants:
        raise Refusal(_("You're already in. I'll ping you when your first game is ready."), code="already-in")
    if len(tournament.entrants) >= MOST:
        raise Refusal(
            _("This tournament is full, with {most} players. Open another with `/tournament`.", most=MOST),
            code="tournament-full",
        )
    lobby.check_room(tx, user)
    return replace(tournament, entrants=(*tournament.entrants, user))


def start(tx: Transaction, tournament: Tournament, user: int) -> Tournament:
    _require_sign_up(tournament)
    _require_host(tournament, user)
    entrants = tournament.entrants
    if len(entrants) < FEWEST:
        raise Refusal(
            _(
                "A tournament needs {fewest} players, and has {entrants}. Wait for more to join.",
                fewest=FEWEST,
                entrants=len(entrants),
            ),
            code="too-few-players",
        )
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


def call_off(tx: Transaction, tournament: Tournament, actor: Actor) -> Tournament:
    check_calling_off(tournament, actor)
    cancelled = running.cancel(tx, tournament)
    news.seen(tx, actor.user, tournament.id)
    return cancelled
