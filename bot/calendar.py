"""Reads time zones, hours and dates as people type them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from zoneinfo import available_timezones

from bot import limits
from bot.errors import Refusal
from rules.typed import tidy

OFF = ("off", "none", "no", "never", "clear", "back", "i'm back", "now", "0")

_HOUR = r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))? ?(am|pm)?"
_HOURS = re.compile(rf"(?:from )?{_HOUR}(?: ?(?:-|–|—|to|until|till) ?| ){_HOUR}")
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _searchable(text: str) -> str:
    return tidy(text).replace("_", " ")


@cache
def _zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return {_searchable(name): name for name in ("UTC", *names)}


def zones_like(text: str) -> list[str]:
    return [name for key, name in _zones().items() if _searchable(text) in key]


def read_zone(text: str) -> str:
    wanted = _searchable(text)
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?0?(1[0-2]|[0-9])(?::00)?|gmt", wanted):
        # The database of zones writes fixed offsets with the sign reversed.
        return (
            f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}" if offset[2] not in (None, "0") else "UTC"
        )
    found = [name for key, name in _zones().items() if wanted in (key, key.rpartition("/")[2])]
    if not found:
        raise Refusal("I don't know that time zone. Start typing a big city near you, and pick a suggestion.")
    return found[0]


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    if int(minute or 0) > 59 or int(hour) > (12 if half else 24):
        return None
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour) % 24
    return hours * 60 + int(minute or 0)


def read_quiet_hours(text: str) -> tuple[int, int] | None:
    if tidy(text) in OFF:
        return None
    found = _HOURS.fullmatch(tidy(text).replace("midnight", "0").replace("noon", "12"))
    start, end = (_minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])) if found else (None, None)
    if start is None or end is None or start == end:
        raise Refusal("I couldn't read those hours. Write them like `22-7` or `10pm to 7am`, or say `off`.")
    if (end - start) % (24 * 60) > limits.QUIET_HOURS_A_DAY * 60:
        raise Refusal(
            f"Quiet hours can last up to {limits.QUIET_HOURS_A_DAY} hours. "
            "Try a shorter stretch, like `22-7`, or turn notices off."
        )
    return start, end


def _named(word: str, names: "list[str] | tuple[str, ...]") -> int | None:
    return next((index for index, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)


def read_date(text: str, today: date) -> date:
    """The next such day."""
    wanted = tidy(text).removeprefix("until ").removeprefix("next ")
    if wanted == "tomorrow":
        return today + timedelta(days=1)
    if span := re.fullmatch(r"(?:in |for )?([0-9]{1,3}|a|one) ?(d|days?|w|weeks?)", wanted):
        count = int(span[1]) if span[1].isdigit() else 1
        return today + timedelta(days=count * (7 if span[2][0] == "w" else 1))
    if (weekday := _named(wanted, _WEEKDAYS)) is not None:
        return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    numbers = [int(number) for number in re.findall(r"[0-9]+", wanted)]
    months = [month for word in re.findall(r"[a-z]+", wanted) if (month := _named(word, _MONTHS)) is not None]
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"[0-9]{4}([-/. ])[0-9]{1,2}\1[0-9]{1,2}", wanted):
            return date(*numbers)
        if len(months) == 1 and len(numbers) == 2:
            return date(numbers[1], months[0] + 1, numbers[0])
        if len(months) == 1 and len(numbers) == 1:
            passed = (months[0] + 1, numbers[0]) < (today.month, today.day)
            return date(today.year + passed, months[0] + 1, numbers[0])
    raise Refusal(
        "I couldn't be sure of that date. Write it like `5 Jan`, `Friday` or `10 days`, or say `back`."
    )
