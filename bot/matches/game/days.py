"""Which day it is, as a count of days since 1970, and that day's puzzle."""

from datetime import date, datetime, time, timedelta
from functools import partial

from bot.calendar import zone_of
from bot.clock import DAY, HOUR
from bot.core import Core
from bot.matches.game.parts import DailyPuzzle
from bot.store import memos
from bot.store.transaction import Hook
from rules.game import StateT

PLAYED = Hook[[int, int, int, int | None], None]()
"""Is given a server, a user, a day, and their tries if they have solved its puzzle unaided."""

_EPOCH = date(1970, 1, 1)
_EARLIEST_ZONE, _LATEST_ZONE = 14 * HOUR, -12 * HOUR
_DAYS_AT_ONCE = 3
"""Across the world's time zones, so many dates can be today."""


def day_number(moment: float, zone: str) -> int:
    return (datetime.fromtimestamp(moment, zone_of(zone)).date() - _EPOCH).days


def date_of(day: int) -> date:
    return _EPOCH + timedelta(days=day)


def start_of(day: int, zone: str) -> float:
    return datetime.combine(date_of(day), time(), zone_of(zone)).timestamp()


def is_today_somewhere(day: int, now: float) -> bool:
    return (now + _LATEST_ZONE) // DAY <= day <= (now + _EARLIEST_ZONE) // DAY


async def position_on(core: Core, daily: DailyPuzzle[StateT], day: int, asker: int) -> str:
    """It is kept once it is made, so that an upgrade in the middle of a day does not change it."""
    memo = f"daily puzzle {day % _DAYS_AT_ONCE}"
    kept = await core.read(lambda tx: memos.memo(tx.db, memo)) or ""
    position = kept.removeprefix(f"{day} ")
    if position == kept:
        position = await core.heavy.run(asker, ("daily puzzle", day), partial(daily.make, core.workers, day))
        await core.write(lambda tx: memos.save_memo(tx.db, memo, f"{day} {position}"))
    return position
