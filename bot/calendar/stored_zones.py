"""The forms in which a time zone is stored: a name from the IANA database, or an offset like `UTC+5:30`."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, reset_tzpath

# With no folders to search, zoneinfo reads the tzdata package. The host's own files may be years old.
reset_tzpath(to=())
ZoneInfo.clear_cache()

_OFFSET = re.compile(r"UTC([+-])([0-9]{1,2})(?::([0-9]{2}))?")
_WHOLE_HOURS = re.compile(r"Etc/GMT([+-][1-9][0-9]?)")


def stored_offset(minutes: int) -> str:
    """Whole hours have names in the database, which writes them with the sign reversed."""
    if minutes % 60 == 0:
        return f"Etc/GMT{-minutes // 60:+}" if minutes else "UTC"
    return f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60}:{abs(minutes) % 60:02}"


@cache
def zone_of(stored: str) -> tzinfo:
    """zoneinfo itself keeps only the last eight, and reads any other from its file again."""
    if found := _OFFSET.fullmatch(stored):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset)
    return ZoneInfo(stored)


def zone_label(stored: str) -> str:
    """`UTC+2`, `America/New York`."""
    if found := _WHOLE_HOURS.fullmatch(stored):
        return f"UTC{-int(found[1]):+}"
    return stored.replace("_", " ")
