"""The one source of time. All times are Unix seconds."""

import time
from collections.abc import Callable

from bot.locales import duration

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Clock = Callable[[], float]
system_clock: Clock = time.time

Span = tuple[float, float]
"""A start and an end."""

_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}


def seconds_in(length: str) -> int:
    """The seconds in a length such as `5m` or `3d`."""
    return int(length[:-1]) * _UNITS[length[-1]]


def spell_length(length: str) -> str:
    """`3d` as `3 days`."""
    return duration(seconds_in(length))
