"""Changes to a player's settings, and what they do to that player's clocks."""

from dataclasses import dataclass
from datetime import date, timedelta

from msgspec.structs import replace

from bot import calendar, limits
from bot.clock import DAY, HOUR
from bot.errors import Refusal
from bot.features.feature import SETTINGS_CHANGED
from bot.locales import _, day_in_words
from bot.locales.languages import AUTOMATIC
from bot.matches.rows import matches
from bot.people import preferences
from bot.people.actor import Actor
from bot.people.preferences import Player
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

YEAR = 365 * DAY


@dataclass(frozen=True, slots=True)
class PlayerChoices:
    """The options of `/settings`, as they were typed. None leaves a setting as it is."""

    notices: str | None = None
    time_zone: str | None = None
    quiet_hours: str | None = None
    away_until: str | None = None
    style: str | None = None
    challenges: str | None = None
    practice: bool | None = None
    leaderboard: bool | None = None
    digest: str | None = None
    confirm: bool | None = None
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Profile:
    player: Player
    now: float


def away_days_left(player: Player, now: float) -> int:
    used = sum(max(0, end - max(start, now - YEAR)) for start, end in player.away)
    return max(0, int(limits.AWAY_DAYS_A_YEAR - used / DAY))


def days_to_return(player: Player, now: float) -> list[date]:
    """The days until which they could be away from now."""
    if player.away_until(now) is None and len(_until_now(player, now).away) >= limits.HOLIDAYS_A_YEAR:
        return []
    left = away_days_left(_until_now(player, now), now)
    return [player.day_at(now) + timedelta(ahead + 1) for ahead in range(left)]


def _until_now(player: Player, now: float) -> Player:
    """With only the holidays that they have had in the past year."""
    past = tuple((start, min(end, now)) for start, end in player.away if end > now - YEAR and start < now)
    return replace(player, away=past)


def _go_away(player: Player, text: str, now: float) -> Player:
    player, today = _until_now(player, now), player.day_at(now)
    past = player.away
    if calendar.is_off(text):
        return player
    day = calendar.read_date(text, today)
    if day <= today:
        raise Refusal(
            _(
                "I read that as {day}, which isn't in the future. Give the day on which you'll be back.",
                day=day_in_words(day, year=True),
            ),
            code="date-passed",
        )
    left = away_days_left(player, now)
    # An hour's grace, for a holiday that spans a daylight-saving change.
    if (day - today).days > left + 1 or player.moment_on(day) - now > left * DAY + HOUR:
        raise Refusal(
            _(
                "{day} is too far off. You have {left} left of this year's {most} days away. "
                "Pick an earlier date.",
                day=day_in_words(day, year=True),
                most=limits.AWAY_DAYS_A_YEAR,
                left=left,
            ),
            code="away-too-long",
        )
    # A new date for the holiday that they are on makes no new one.
    past, since = (past[:-1], past[-1][0]) if past and past[-1][1] == now else (past, now)
    if len(past) >= limits.HOLIDAYS_A_YEAR:
        raise Refusal(
            _(
                "You can be away up to {most} times in a year. Your clocks keep running this time.",
                most=limits.HOLIDAYS_A_YEAR,
            ),
            code="away-too-often",
        )
    back = player.moment_on(day)
    # A clock that is nearly out must not start again while they sleep.
    quiet = player.quiet_span(back)
    return replace(player, away=(*past, (since, quiet[1] if quiet else back)))


def _with_choices(player: Player, chosen: PlayerChoices, now: float) -> Player:
    if chosen.notices is not None:
        player = replace(player, notices=chosen.notices, dm_closed=False)
    if chosen.quiet_hours is not None:
        player = replace(player, quiet=calendar.read_quiet_hours(chosen.quiet_hours))
    plain = {
        "zone": chosen.time_zone,
        "style": chosen.style,
        "challenges": chosen.challenges,
        "practice": chosen.practice,
        "confirm": chosen.confirm,
        "listed": chosen.leaderboard,
    }
    player = replace(player, **{name: value for name, value in plain.items() if value is not None})
    if chosen.time_zone is not None:
        player = replace(player, chose_utc=chosen.time_zone == "UTC")
    if chosen.language is not None:
        player = replace(player, language=None if chosen.language == AUTOMATIC else chosen.language)
    if chosen.digest is not None:
        hour = calendar.read_hour(chosen.digest)
        player = replace(player, digest=hour, dm_closed=player.dm_closed and hour is None)
    if chosen.digest is not None or chosen.time_zone is not None:
        player = replace(player, digest_due=0.0 if player.digest is None else player.digest_after(now))
    return player if chosen.away_until is None else _go_away(player, chosen.away_until, now)


def profile(tx: Transaction, actor: Actor) -> Profile:
    return Profile(preferences.player(tx.db, actor.user), tx.now)


def update(tx: Transaction, actor: Actor, chosen: PlayerChoices) -> Profile:
    """The time zone in `chosen` has been read already, since that takes a file."""
    user = actor.user
    old = preferences.player(tx.db, user)
    player = _with_choices(old, chosen, tx.now)
    if player != old:
        preferences.save_player(tx.db, user, player)
        tx.schedule(JobKind.CLOCK, user)
        SETTINGS_CHANGED(tx, user)
    if (player.away, player.practice) != (old.away, old.practice):
        changed = matches.waiting_on if player.practice == old.practice else matches.open_for
        for match in changed(tx.db, user):
            tx.schedule(JobKind.BOARD, match.id)
    return profile(tx, actor)
