"""What people do to a tournament: open it, join, start, withdraw, and call it off."""

from collections import Counter
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from bot import limits
from bot.clock import DAY
from bot.errors import NoMatch, Refusal
from bot.features.tournaments import league, rows, running
from bot.features.tournaments.model import FEWEST, KNOCKOUT, LEAGUE, Seasons, Tournament
from bot.locales import _, ngettext
from bot.matches.actions import lobby
from bot.matches.actions.challenges import Terms
from bot.matches.game.registry import game_of
from bot.matches.model import Options, Status
from bot.matches.timing import is_slow_clock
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
        rows.save(tx.db, old, new)
        if new.division:
            league.follow(tx, old, new)
        if redraw:
            tx.schedule(JobKind.TOURNAMENT, new.id, tx.now + REDRAW_DELAY)
    if old.message and new.message != old.message:
        tx.schedule(JobKind.DELETE_MESSAGE, old.message, channel=old.channel)
    return new


def note_message(tx: Transaction, tournament_id: int, message: int) -> None:
    change(tx, tournament_id, lambda tx, old: replace(old, message=message), redraw=False)


def note_announced(tx: Transaction, tournament_id: int) -> None:
    change(tx, tournament_id, lambda tx, old: replace(old, announced=True), redraw=False)


def places_kept(tx: Transaction, user: int) -> int:
    """For the games that their tournaments may yet start, beside those in play."""
    most, ahead, in_play = dict[int, int](), Counter[int](), Counter[int]()
    for each in rows.unfinished_of(tx.db, user):
        if each.is_playing(user):
            theirs = [match for match, game in each.in_play.items() if user in game.players]
            unsettled = sum(user in game.players and not game.settled for game in each.games)
            is_open_ended = each.format == KNOCKOUT or not each.pairings
            most[each.event_id] = each.games_at_once
            ahead[each.event_id] += each.games_at_once if is_open_ended else unsettled
            in_play[each.event_id] += len(theirs) - len(rows.ended_among(tx.db, theirs))
    return sum(max(0, min(most[event], ahead[event]) - in_play[event]) for event in most)


def _hosted(tournaments: list[Tournament], host: int) -> list[Tournament]:
    return [each for each in tournaments if each.host == host and each.division is None]


def _check_hosting(tx: Transaction, host: int) -> None:
    if len(_hosted(rows.unfinished_of(tx.db, host), host)) >= limits.OPEN_TOURNAMENTS:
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
    today = sum(0 <= tx.now - each.created < DAY for each in _hosted(lately, host))
    if today >= limits.TOURNAMENTS_A_DAY:
        raise Refusal(
            _(
                "You can open up to {most} tournaments a day. Try again tomorrow.",
                most=limits.TOURNAMENTS_A_DAY,
            ),
            code="too-many-tournaments",
        )


def _tidied(name: str | None) -> str | None:
    tidy = " ".join((name or "").split())
    if len(tidy) > limits.TOURNAMENT_NAME:
        raise Refusal(
            _(
                "That name is too long: the most is {most} characters. Try a shorter one.",
                most=limits.TOURNAMENT_NAME,
            ),
            code="name-too-long",
        )
    return tidy or None


def _check_league(actor: Actor, terms: Terms) -> None:
    if terms.clock and not is_slow_clock(Options(clock=terms.clock)):
        raise Refusal(
            _(
                "A league's seasons start by themselves, so it needs a clock of a day or more. "
                "Pick a longer one."
            ),
            code="league-too-quick",
        )
    if actor.venue.no_threads_without:
        raise Refusal(
            _(
                "A league's games need threads, which I may not use here. "
                "Ask a manager, or try another channel."
            ),
            code="league-needs-threads",
        )


def open_new(
    tx: Transaction,
    actor: Actor,
    ladder: str,
    form: str,
    terms: Terms,
    wishes: Mapping[str, object],
    name: str | None,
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
    if form == LEAGUE:
        _check_league(actor, terms)
    if wishes.get("rounds") and not game.short_rounds:
        raise Refusal(
            _("{title} isn't played in rounds. Leave that option out.", title=game.ladders[ladder]),
            code="no-rounds",
        )
    options = terms.settled(tx, guild)
    # Without a clock, one absent player could hold everyone up for two months.
    is_unfit = options.clock == "off" or (form == LEAGUE and not is_slow_clock(options))
    clock = Options().clock if is_unfit else options.clock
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
        game.options_for(ladder, {**wishes, "rounds": wishes.get("rounds") or game.short_rounds}),
        language=public_code(tx, venue),
        name=_tidied(name),
        seasons=Seasons(tx.now + league.SIGN_UP) if form == LEAGUE else None,
    )
    preferences.remember_server(tx.db, guild)
    rows.save(tx.db, None, tournament)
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
    if tournament.seasons and user not in tournament.entrants:
        raise Refusal(_("You're not in the next season. Tap **Join** to enter it."), code="not-a-player")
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


def check_hosts_or_manages(tournament: Tournament, actor: Actor) -> None:
    if not actor.manages_server:
        _require_host(tournament, actor.user)


def check_calling_off(tournament: Tournament, actor: Actor) -> None:
    _require_unfinished(tournament)
    check_hosts_or_manages(tournament, actor)


def join(tx: Transaction, tournament: Tournament, user: int) -> Tournament:
    (_require_unfinished if tournament.seasons else _require_sign_up)(tournament)
    if user in tournament.entrants:
        raise Refusal(_("You're already in. I'll ping you when your first game is ready."), code="already-in")
    if len(tournament.entrants) >= (most := tournament.most_players):
        raise Refusal(
            _("This tournament is full, with {most} players. Open another with `/tournament`.", most=most),
            code="tournament-full",
        )
    lobby.check_room(tx, user)
    if not lobby.has_room(tx, user, tournament.games_at_once):
        raise Refusal(
            _(
                "This could start {most} games for you at once, and you have too many going. "
                "Finish some first: see `/games`.",
                most=tournament.games_at_once,
            ),
            code="too-many-matches",
        )
    entered = replace(tournament, entrants=(*tournament.entrants, user))
    return league.joined(tx, entered, user) if entered.seasons else entered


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
    return league.start_season(tx, tournament) if tournament.seasons else running.start(tx, tournament)


def withdraw(tx: Transaction, tournament: Tournament, user: int) -> Tournament:
    """Someone who leaves a league plays their season out."""
    check_withdrawal(tournament, user)
    if tournament.seasons:
        return league.without(tournament, [user])
    if tournament.status is Status.WAITING:
        return replace(tournament, entrants=tuple(other for other in tournament.entrants if other != user))
    return running.advance(tx, running.withdraw(tx, tournament, [user]))


def cancel(tx: Transaction, tournament: Tournament) -> Tournament:
    is_running_league = tournament.seasons and tournament.status is Status.ACTIVE
    return league.cancel(tx, tournament) if is_running_league else running.cancel(tx, tournament)


def call_off(tx: Transaction, tournament: Tournament, actor: Actor) -> Tournament:
    check_calling_off(tournament, actor)
    cancelled = cancel(tx, tournament)
    news.seen(tx, actor.user, tournament.id)
    return cancelled
