"""Changes to a player's settings, and what they do to that player's clocks."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot import calendar, limits
from bot.clock import DAY, HOUR
from bot.errors import Refusal
from bot.people.preferences import Player
from bot.store import learning, matches, preferences
from bot.store.jobs import Kind
from bot.store.transaction import Transaction
from rules.typed import tidy

YEAR = 365 * DAY
_SHOWN_ON_BOARDS = {"away_until", "practice"}


@dataclass(frozen=True, slots=True)
class Profile:
    player: Player
    shares_progress: bool
    now: float


def today(player: Player, now: float) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(player.zone)).date()


def away_days_left(player: Player, now: float) -> int:
    used = sum(max(0, end - max(start, now - YEAR)) for start, end in player.away)
    return max(0, int(limits.AWAY_DAYS_A_YEAR - used / DAY))


def _go_away(player: Player, text: str, now: float) -> Player:
    past = tuple((start, min(end, now)) for start, end in player.away if end > now - YEAR and start < now)
    player = replace(player, away=past)
    if tidy(text) in calendar.OFF:
        return player
    day = calendar.read_date(text, today(player, now))
    if day <= today(player, now):
        raise Refusal("That date isn't in the future. Give the day on which you'll be back.")
    left = away_days_left(player, now)
    back = (
        datetime.combine(day, time(), ZoneInfo(player.zone)).timestamp() if day.year < 9999 else float("inf")
    )
    # An hour's grace, for a holiday that spans a daylight-saving change.
    if back - now > left * DAY + HOUR:
        raise Refusal(
            f"You can be away for {limits.AWAY_DAYS_A_YEAR} days a year, and have {left} left. "
            "Pick an earlier date."
        )
    return replace(player, away=(*past, (now, back)))


def update(tx: Transaction, user: int, guild: int, chosen: dict[str, Any]) -> Profile:
    """`chosen` has the names of the options of `/settings`. With none it only reads."""
    old = player = preferences.player(tx.db, user)
    if "notices" in chosen:
        player = replace(player, notices=chosen["notices"], dm_closed=False)
    if "time_zone" in chosen:
        player = replace(player, zone=calendar.read_zone(chosen["time_zone"]))
    if "quiet_hours" in chosen:
        player = replace(player, quiet=calendar.read_quiet_hours(chosen["quiet_hours"]))
    if "away_until" in chosen:
        player = _go_away(player, chosen["away_until"], tx.now)
    plain = {"style": "style", "challenges": "challenges", "practice": "practice", "leaderboard": "listed"}
    player = replace(player, **{field: chosen[option] for option, field in plain.items() if option in chosen})
    if "share_progress" in chosen:
        if not guild:
            raise Refusal("Progress is shared with one server at a time. Use this setting in that server.")
        preferences.remember_server(tx.db, guild)
        learning.set_sharing(tx.db, guild, user, chosen["share_progress"])
    if player != old:
        preferences.save_player(tx.db, user, player)
        tx.schedule(Kind.CLOCK, user)
        for match in matches.waiting_on(tx.db, user) if _SHOWN_ON_BOARDS & chosen.keys() else ():
            tx.schedule(Kind.BOARD, match.id)
    return Profile(player, learning.is_sharing(tx.db, guild, user), tx.now)
