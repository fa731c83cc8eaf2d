"""The life of a request: asking, what it wants at the moment, and each way in which it ends."""

from dataclasses import dataclass, replace

from bot import limits
from bot.clock import DAY, HOUR
from bot.errors import Refusal
from bot.features.pairing import rows
from bot.features.pairing.model import Pool, Request
from bot.features.pairing.news import Cause, DroppedOut
from bot.locales import _
from bot.matches.actions import lobby
from bot.matches.heartbeat import trusted_from
from bot.matches.model import Ending, Match, Status
from bot.matches.ratings import rating_of
from bot.matches.rows import matches
from bot.matches.timing import is_slow
from bot.people import channels, news, preferences
from bot.people.actor import Venue
from bot.people.person import FormerPlayer, users_among
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

LOOK_AGAIN = 6 * HOUR
"""For what changes unannounced, such as who can see a channel."""
_ANSWER_SECONDS = 10
"""The answer to whoever asks looks for their games. If that fails, the job does after so long."""
_RAN_OUT = (Ending.TIME, Ending.NO_SHOW, Ending.UNWARNED)


@dataclass(frozen=True, slots=True)
class Standing:
    """How a request stands now."""

    request: Request
    going: list[Match]
    has_room: bool
    takes_challenges: bool
    away_until: float | None
    lapses: float | None
    """None while it has games, whose clocks find out who has gone."""

    @property
    def wanted(self) -> int:
        """How many more games."""
        can_play = self.has_room and self.takes_challenges and self.away_until is None
        return max(0, self.request.games - len(self.going)) if can_play else 0


def standing(tx: Transaction, request: Request) -> Standing:
    user, player = request.user_id, preferences.player(tx.db, request.user_id)
    going = list(filter(request.is_kept_going_by, matches.open_for(tx.db, user, [Status.ACTIVE])))
    if request.pool.is_quick:
        # Whoever asks for a quick game is here, holiday or not.
        away, lapses = None, request.heard + request.pool.quick_wait
    else:
        away, last_sign = (
            player.away_until(tx.now),
            max([request.heard, *(end for _start, end in player.away)]),
        )
        lapses = max(last_sign + limits.REQUEST_LIFE, trusted_from(tx, request.guild_id))
    has_room = lobby.has_room(tx, user)
    return Standing(request, going, has_room, player.challenges != "nobody", away, None if going else lapses)


def _save(tx: Transaction, request: Request) -> None:
    rows.save(tx.db, request)
    tx.schedule(JobKind.PAIRING, request.guild_id, request.due)


def ask(tx: Transaction, user: int, venue: Venue, pool: Pool, games: int) -> Request:
    """It takes the place of their request for the same game, but a quick one leaves a slow one standing."""
    assert venue.guild is not None
    channels.require_allowed(tx, venue)
    lobby.check_room(tx, user)
    if preferences.player(tx.db, user).challenges == "nobody":
        raise Refusal(
            _("Your settings let nobody challenge you. Change that in `/settings`, then ask again."),
            code="not-taking-challenges",
        )
    preferences.remember_server(tx.db, venue.guild)
    for old in rows.of_user(tx.db, user, venue.guild):
        if (old.ladder, old.pool.is_quick) == (pool.ladder, pool.is_quick):
            rows.remove(tx.db, old)
    request = Request(
        user,
        venue.guild,
        *pool,
        games=1 if pool.is_quick else games,
        rating=rating_of(tx.db, venue.guild, pool.ladder, user),
        channel_id=venue.channel,
        language=venue.language,
        heard=tx.now,
        free=True,
        due=tx.now + _ANSWER_SECONDS,
    )
    _save(tx, request)
    return request


def stop(tx: Transaction, user: int, guild: int, pool: Pool) -> None:
    for request in rows.of_user(tx.db, user, guild):
        if request.pool == pool:
            rows.remove(tx.db, request)


def needs_renewing(request: Request, now: float) -> bool:
    return not request.pool.is_quick and request.heard < now - DAY


def renew(tx: Transaction, user: int, guild: int) -> None:
    for request in rows.of_user(tx.db, user, guild):
        if needs_renewing(request, tx.now):
            rows.save(tx.db, replace(request, heard=tx.now))


def drop(tx: Transaction, request: Request, cause: Cause | None) -> None:
    """With no cause they have left the server, and are not told."""
    user, channel = request.user_id, request.channel_id
    if rows.reload(tx.db, request) != request:
        return
    rows.remove(tx.db, request)
    if cause is Cause.CHANNEL:
        playing = matches.open_for(tx.db, user, [Status.ACTIVE])
        channel = next((each.channel for each in playing if each.guild == request.guild_id), channel)
    if cause:
        piece = DroppedOut(request.guild_id, *request.pool, cause, channel)
        news.post(tx, piece, [user], request.guild_id, slow=not request.pool.is_quick)


def review(tx: Transaction, request: Request) -> Standing | None:
    """Brings it up to date, and drops it if it is over."""
    if (stored := rows.reload(tx.db, request)) is None:
        return None
    now = standing(tx, stored)
    if now.lapses is not None and now.lapses <= tx.now:
        drop(tx, stored, Cause.LAPSED)
    elif not channels.allows(preferences.server(tx.db, stored.guild_id), stored.venue):
        drop(tx, stored, Cause.CHANNEL)
    else:
        rating = rating_of(tx.db, stored.guild_id, stored.ladder, stored.user_id)
        if (current := replace(stored, rating=rating, free=now.wanted > 0)) != stored:
            rows.save(tx.db, current)
        return replace(now, request=current)
    return None


def rest(tx: Transaction, looked_at: Request) -> None:
    """Until its next look, unless something has made it due again meanwhile."""
    now = review(tx, looked_at)
    if now and now.request.due == looked_at.due:
        due = min(filter(None, (tx.now + LOOK_AGAIN, now.away_until, now.lapses)))
        _save(tx, replace(now.request, due=due))


def match_ended(tx: Transaction, before: Match, match: Match) -> None:
    """Any match's end may free a place, or two people to meet again."""
    assert match.result is not None
    absent = before.waits_on if match.result.reason in _RAN_OUT and is_slow(match) else None
    for user in users_among(seat.user for seat in match.seats):
        for request in rows.of_user(tx.db, user, match.guild) if match.guild else ():
            if user == absent and not request.pool.is_quick:
                drop(tx, request, Cause.TIME)
            elif request.is_kept_going_by(match):
                _save(tx, replace(request, heard=tx.now, free=True, due=tx.now))
            else:
                _save(tx, replace(request, due=tx.now))


def settings_changed(tx: Transaction, user: int) -> None:
    for request in rows.of_user(tx.db, user):
        _save(tx, replace(request, due=tx.now))


def lose_channel(tx: Transaction, guild: int, channel: int) -> None:
    if rows.make_due_in(tx.db, guild, channel, tx.now):
        tx.schedule(JobKind.PAIRING, guild)


def erase(tx: Transaction, user: int, former: FormerPlayer) -> bool:
    """At once, so that a long erasure finds them no new games."""
    for request in rows.of_user(tx.db, user):
        rows.remove(tx.db, request)
    return True
