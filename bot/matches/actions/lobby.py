"""From an invitation or an open table to the first turn."""

from msgspec.structs import asdict, replace

from bot import limits
from bot.clock import MINUTE
from bot.errors import Refusal, Stale
from bot.locales import _, ngettext
from bot.matches import changes, levels, turns
from bot.matches.game.game import Game
from bot.matches.model import Ending, Match, Seat, Status
from bot.matches.play import Play
from bot.matches.rows import matches
from bot.people import news, pestering
from bot.people.person import mention, users_among
from bot.store.sql import first_id_at
from bot.store.transaction import Hook, Transaction

PLACES_KEPT = Hook[[int], int]()
"""Is given a user, and gives how many matches a feature may yet start for them at once."""


def _open_matches(tx: Transaction, user: int) -> int:
    """An invitation counts once they accept it, so nobody else can use up their room."""
    agreed = sum(
        all(seat.accepted for seat in match.seats if seat.user == user)
        for match in matches.open_for(tx.db, user, [Status.WAITING])
    )
    return matches.count_playing(tx.db, user) + agreed + sum(PLACES_KEPT(tx, user))


def has_room(tx: Transaction, user: int, places: int = 1) -> bool:
    return _open_matches(tx, user) + places <= limits.OPEN_MATCHES


def check_room(tx: Transaction, user: int, *, hosting: bool = False) -> None:
    if hosting:
        _check_hosting(tx, user)
    if (count := _open_matches(tx, user)) >= limits.OPEN_MATCHES:
        raise Refusal(
            ngettext(
                "You have {count} game going, the most I allow. Finish one first: see `/games`.",
                "You have {count} games going, the most I allow. Finish one first: see `/games`.",
                count,
            ),
            code="too-many-matches",
        )


def _check_hosting(tx: Transaction, user: int) -> None:
    invitations, hosted = matches.hosted_by(tx.db, user, first_id_at(tx.now - MINUTE))
    if invitations >= limits.OPEN_INVITATIONS:
        raise Refusal(
            ngettext(
                "You have {count} invitation out, the most I allow. Withdraw one: see `/games`.",
                "You have {count} invitations out, the most I allow. Withdraw one: see `/games`.",
                invitations,
            ),
            code="too-many-invitations",
        )
    most = limits.CHALLENGES_A_MINUTE
    # Ids run ahead of the time once a host's clock has been fast, so the match itself has the last word.
    earliest = matches.load(tx.db, hosted[-most]) if len(hosted) >= most else None
    if earliest and earliest.created >= tx.now - MINUTE:
        raise Refusal(
            ngettext(
                "That's {count} new game in a minute, the most I allow. Try again in a minute.",
                "That's {count} new games in a minute, the most I allow. Try again in a minute.",
                most,
            ),
            code="too-fast",
        )


def require_waiting(match: Match) -> None:
    if match.status is Status.ACTIVE:
        raise Stale(
            _("That game has already started. Open another with `/{game} challenge`.", game=match.game),
            code="already-started",
        )
    if match.status is Status.FINISHED:
        raise Stale(
            _("That invitation is closed. Send a new one with `/{game} challenge`.", game=match.game),
            code="invitation-closed",
        )


def require_host(match: Match, user: int) -> None:
    if user == match.host:
        return
    raise Refusal(
        _("Only the host, {host}, can do that. Ask them to.", host=mention(match.host))
        if isinstance(match.host, int)
        else _("Only the host can do that, and they have left. Play on without it."),
        code="host-only",
    )


def _invited_seat(match: Match, user: int) -> int:
    require_waiting(match)
    seat = match.seat_of(user)
    if seat is None:
        raise Refusal(
            _(
                "That invitation is for someone else. Send your own with `/{game} challenge`.",
                game=match.game,
            ),
            code="not-invited",
        )
    return seat


def accept(tx: Transaction, match: Match, user: int) -> Match:
    seat = _invited_seat(match, user)
    if match.seats[seat].accepted:
        raise Refusal(_("You're already in. The game starts when everyone has accepted."), code="already-in")
    _withdraw_crossed(tx, match, user)
    check_room(tx, user)
    return start_if_ready(tx, turns.with_seat(match, seat, accepted=True))


def _withdraw_crossed(tx: Transaction, match: Match, user: int) -> None:
    """People who have challenged each other want one game."""
    wanted = match.game, match.channel, set(match.people), user, False

    for own in matches.open_for(tx.db, user, [Status.WAITING]):
        if wanted == (own.game, own.channel, set(own.people), own.host, own.open_table):
            changes.change(tx, own.id, lambda tx, own: turns.cancel(own, Ending.WITHDRAWN), redraw=True)
            news.seen(tx, user, own.id)


def join(tx: Transaction, match: Match, user: int, emblem: str | None = None) -> Match:
    require_waiting(match)
    if match.seat_of(user) is not None:
        raise Refusal(
            _("You already have a seat at this table. Wait for the others to join."), code="already-in"
        )
    check_room(tx, user)
    if pestering.blocking(tx.db, user, users_among(match.people)):
        raise Refusal(
            _("That seat isn't available. Open a table with `/{game} challenge`.", game=match.game),
            code="seat-unavailable",
        )
    return start_if_ready(tx, replace(match, seats=(*match.seats, Seat(user, emblem=emblem))))


def require_computer(game: Game, level: str) -> None:
    """A seat that no computer can play would hold its match up for ever."""
    if game.computer is None or level not in game.computer.level_names:
        raise Refusal(
            _("I can't play {title} at that level. Pick another opponent.", title=game.title),
            code="no-such-computer",
        )


def add_computer(tx: Transaction, match: Match, user: int, seat: int, level: str) -> Match:
    require_waiting(match)
    require_host(match, user)
    require_computer(match.kind, level)
    if seat != len(match.seats):
        raise Stale(_("Someone has just joined or left. Look at the table, and pick again if you want to."))
    return start_if_ready(tx, replace(match, seats=(*match.seats, Seat(level=level))))


def pick_emblem(tx: Transaction, match: Match, user: int, emblem: str) -> Match:
    """At an open table, picking one also takes a seat."""
    require_waiting(match)
    if any(seat.emblem == emblem and seat.user != user for seat in match.seats):
        raise Refusal(match.kind.emblem_taken(emblem), code="emblem-taken")
    if match.open_table and match.seat_of(user) is None:
        return join(tx, match, user, emblem)
    return turns.with_seat(match, _invited_seat(match, user), emblem=emblem)


def withdraw(tx: Transaction, match: Match, user: int) -> Match:
    require_host(match, user)
    return back_out(tx, match, user)


def back_out(tx: Transaction, match: Match, user: int) -> Match:
    """Withdraws the host's invitation, declines one, or gives up a seat at a table."""
    require_waiting(match)
    if user == match.host:
        return turns.cancel(match, Ending.WITHDRAWN)
    if match.open_table and match.seat_of(user) is None:
        raise Refusal(_("You don't have a seat at this table. Tap **Join** to take one."), code="not-seated")
    seat = _invited_seat(match, user)
    if not match.open_table and len(match.seats) - 1 not in match.kind.seats:
        return turns.cancel(match, Ending.DECLINED, seat)
    return start_if_ready(tx, replace(match, seats=match.seats[:seat] + match.seats[seat + 1 :], score=()))


def start_by_host(tx: Transaction, match: Match, user: int) -> Match:
    require_waiting(match)
    require_host(match, user)
    if not all(seat.accepted for seat in match.seats) or len(match.seats) not in match.kind.seats:
        raise Refusal(
            _("There's nobody to play yet. Wait for someone to join, then tap **Start**."),
            code="too-few-players",
        )
    if len(seats := match.taken_seats) not in match.kind.seats:
        raise Refusal(
            _("At least two sides need a player. Wait for people to join, then tap **Start**."),
            code="empty-side",
        )
    return start(tx, replace(match, seats=seats))


def start_if_ready(tx: Transaction, match: Match) -> Match:
    full = len(match.seats) == match.kind.most_seats
    ready = full if match.open_table else all(seat.accepted for seat in match.seats)
    return start(tx, match) if ready else match


def start(tx: Transaction, match: Match) -> Match:
    pestering.forget_pings(tx.db, match.id, users_among(match.people))
    free = (emblem for emblem in match.kind.emblems if emblem not in match.emblems)
    seats = [seat if seat.emblem else replace(seat, emblem=next(free, None)) for seat in match.seats]
    first = {"random": tx.rng.randrange(len(seats)), "them": 1}.get(match.options.first, 0)
    started = replace(
        match,
        status=Status.ACTIVE,
        seats=(*seats[first:], *seats[:first]),
        play=Play.dealt(match.kind, asdict(match.game_options), len(seats), tx.rng),
        version=match.version + 1,
    )
    return turns.begin_turn(tx, levels.seated(tx, started))
