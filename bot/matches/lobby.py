"""From a challenge to the first turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from bot import limits
from bot.clock import MINUTE
from bot.errors import Refusal, Stale
from bot.games import CLAN_LINES
from bot.matches import changes, turns
from bot.matches.model import Ending, Match, Options, Seat, Status
from bot.pictures.clans import CLANS
from bot.store import matches, preferences, results, tables
from bot.store.sql import first_id_at, new_id
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Venue:
    guild: int
    channel: int
    parent: int | None = None
    """The channel above, if this one is a thread."""
    no_threads_without: str | None = None
    """The permission that the bot lacks for playing in a new thread here."""


def no_thread(permission: str) -> str:
    return f"-# I need the {permission} permission to open a thread, so the game is here."


def check_venue(tx: Transaction, venue: Venue) -> None:
    allowed = preferences.server(tx.db, venue.guild).channels
    if allowed and venue.channel not in allowed and venue.parent not in allowed:
        places = ", ".join(f"<#{channel}>" for channel in allowed)
        raise Refusal(f"This server keeps its games in {places}. Start yours there.")


def check_room(tx: Transaction, user: int, *, hosting: bool = False) -> None:
    playing, invitations, recent = matches.commitments(tx.db, user, first_id_at(tx.now - MINUTE))
    if playing >= limits.OPEN_MATCHES:
        raise Refusal(f"You have {playing} games going, the most I allow. Finish one first: see `/games`.")
    if hosting and invitations >= limits.OPEN_INVITATIONS:
        raise Refusal(
            f"You have {invitations} invitations out, the most I allow. Withdraw one: see `/games`."
        )
    if hosting and recent >= limits.CHALLENGES_A_MINUTE:
        raise Refusal(f"That's {recent} new games in a minute, the most I allow. Try again in a minute.")


def _check_welcome(tx: Transaction, host: int, guest: int) -> None:
    wish = preferences.player(tx.db, guest).challenges
    if wish == "nobody" or (wish == "known" and not results.have_met(tx.db, host, guest)):
        source = "right now" if wish == "nobody" else "from people they haven't played"
        raise Refusal(
            f"<@{guest}> isn't taking challenges {source}. Leave out the opponent to open a table for anyone."
        )


def draft(
    tx: Transaction, game: str, venue: Venue, host: int | None, seats: Sequence[Seat], options: Options
) -> Match:
    preferences.remember_server(tx.db, venue.guild)
    threaded = options.thread and venue.guild != 0 and venue.parent is None
    lacking = venue.no_threads_without
    return Match(
        id=new_id(tx.db, tables.matches, tx.now, tx.rng),
        game=game,
        guild=venue.guild,
        channel=venue.channel,
        parent=venue.parent,
        host=host,
        created=tx.now,
        options=options,
        seats=tuple(seats),
        wants_thread=threaded and not lacking,
        remark=no_thread(lacking) if threaded and lacking else None,
    )


def challenge(
    tx: Transaction,
    game: str,
    venue: Venue,
    host: int,
    seats: Sequence[Seat],
    options: Options,
    score: tuple[int, ...] = (),
) -> Match:
    """An invitation, a table if the host sits alone, or a game under way if nobody has to be asked."""
    check_venue(tx, venue)
    check_room(tx, host, hosting=True)
    users = [seat.user for seat in seats if seat.user is not None]
    if users.count(host) > 1:
        raise Refusal(f"You can't challenge yourself. Name someone else, or try `/{game} computer`.")
    if len(set(users)) < len(users):
        raise Refusal("You named the same person twice. Name each opponent once.")
    for guest in users:
        if guest != host:
            _check_welcome(tx, host, guest)
    match = replace(draft(tx, game, venue, host, seats, options), open_table=len(seats) == 1, score=score)
    return changes.save(tx, None, match if match.has_teams else _start_if_ready(tx, match))


def require_waiting(match: Match) -> None:
    if match.status is Status.ACTIVE:
        raise Stale(f"That game has already started. Open another with `/{match.game} challenge`.")
    if match.status is Status.FINISHED:
        raise Stale(f"That invitation is closed. Send a new one with `/{match.game} challenge`.")


def require_host(match: Match, user: int, deed: str) -> None:
    if match.host is not None and match.host < 0:
        raise Refusal(f"Only the host can {deed}, and they have left. Play on without that.")
    if user != match.host:
        raise Refusal(f"Only the host, <@{match.host}>, can {deed}. Ask them to.")


def _invited_seat(match: Match, user: int) -> int:
    require_waiting(match)
    seat = match.seat_of(user)
    if seat is None:
        raise Refusal(f"That invitation is for someone else. Send your own with `/{match.game} challenge`.")
    return seat


def accept(tx: Transaction, match: Match, user: int) -> Match:
    seat = _invited_seat(match, user)
    if match.seats[seat].accepted:
        raise Refusal("You're already in. The game starts when everyone has accepted.")
    check_room(tx, user)
    return _start_if_ready(tx, turns.with_seat(match, seat, accepted=True))


def join(tx: Transaction, match: Match, user: int, clan: str | None = None) -> Match:
    require_waiting(match)
    if match.seat_of(user) is not None:
        raise Refusal("You already have a seat at this table. Wait for the others to join.")
    check_room(tx, user)
    return _start_if_ready(tx, replace(match, seats=(*match.seats, Seat(user, clan=clan))))


def add_computer(tx: Transaction, match: Match, user: int, seat: int, level: str) -> Match:
    require_waiting(match)
    require_host(match, user, "add a computer")
    if seat != len(match.seats):
        raise Stale("Someone has just joined or left. Look at the table, and pick again if you want to.")
    return _start_if_ready(tx, replace(match, seats=(*match.seats, Seat(level=level))))


def pick_clan(tx: Transaction, match: Match, user: int, clan: str) -> Match:
    """At an open table, picking a clan also takes a seat."""
    require_waiting(match)
    if any(seat.clan == clan and seat.user != user for seat in match.seats):
        raise Refusal(f"Clan {CLANS[clan].name} is taken. Pick another.")
    if match.open_table and match.seat_of(user) is None:
        return join(tx, match, user, clan)
    return turns.with_seat(match, _invited_seat(match, user), clan=clan)


def back_out(tx: Transaction, match: Match, user: int) -> Match:
    """Withdraws the host's invitation, declines one, or gives up a seat at a table."""
    require_waiting(match)
    if user == match.host:
        return turns.cancel(match, Ending.WITHDRAWN)
    if match.open_table and match.seat_of(user) is None:
        raise Refusal("You don't have a seat at this table. Tap **Join** to take one.")
    seat = _invited_seat(match, user)
    if not match.open_table and len(match.seats) == 2:
        return turns.cancel(match, Ending.DECLINED, seat)
    return _start_if_ready(tx, replace(match, seats=match.seats[:seat] + match.seats[seat + 1 :], score=()))


def start_by_host(tx: Transaction, match: Match, user: int) -> Match:
    require_waiting(match)
    require_host(match, user, "start the game")
    if sum(seat.accepted for seat in match.seats) < len(match.seats) or len(match.seats) < 2:
        raise Refusal("There's nobody to play yet. Wait for someone to join, then tap **Start**.")
    if any(seat.team and not (seat.team.members or seat.team.role) for seat in match.seats):
        raise Refusal("Each side needs at least one player. Wait for people to join, then tap **Start**.")
    return start(tx, match)


def _start_if_ready(tx: Transaction, match: Match) -> Match:
    full = len(match.seats) == match.kind.most_seats
    ready = full if match.open_table else all(seat.accepted for seat in match.seats)
    return start(tx, match) if ready else match


def start(tx: Transaction, match: Match) -> Match:
    seats = list(match.seats)
    if match.game == CLAN_LINES.key:
        free = [key for key in CLANS if all(seat.clan != key for seat in seats)]
        seats = [seat if seat.clan else replace(seat, clan=free.pop(0)) for seat in seats]
    first = {"random": tx.rng.randrange(len(seats)), "them": 1}.get(match.options.first, 0)
    started = replace(
        match,
        status=Status.ACTIVE,
        seats=(*seats[first:], *seats[:first]),
        setup=match.kind.rules.deal(asdict(match.options), len(seats), tx.rng),
        version=match.version + 1,
    )
    return turns.begin_turn(tx, started)


def expire(tx: Transaction, match: Match) -> Match:
    overdue = match.status is Status.WAITING and tx.now >= match.created + limits.INVITATION_LIFE
    return turns.cancel(match, Ending.EXPIRED) if overdue else match


def rematch(tx: Transaction, finished_id: int, user: int, venue: Venue) -> Match:
    """Invites the same players, the next one to start. If the invitation is out, this accepts it."""
    old = changes.load(tx, finished_id, lock=True)
    if user not in old.people:
        raise Refusal(f"Only its players can ask for a rematch. Start your own with `/{old.game} challenge`.")
    offered = matches.load(tx.db, old.rematch) if old.rematch else None
    if offered and offered.status is Status.WAITING and not offered.has_teams:
        return changes.change(tx, offered.id, lambda tx, match: accept(tx, match, user))
    if offered and offered.status is not Status.FINISHED:
        raise Refusal("The rematch is already on. Find it with `/games`.")
    if any(person < 0 for person in old.people):
        raise Refusal(f"A player from that game is gone. Start a new one with `/{old.game} challenge`.")
    seats = [
        Seat(seat.user, seat.level, seat.team, seat.clan, accepted=seat.user in (None, user))
        for seat in (*old.seats[1:], old.seats[0])
    ]
    score = results.score_between(tx.db, old, seats)
    new = challenge(tx, old.game, venue, user, seats, replace(old.options, first="seated"), score)
    changes.save(tx, old, replace(old, rematch=new.id))
    return new
