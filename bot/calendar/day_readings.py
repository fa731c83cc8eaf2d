"""Every day that a phrase may mean. A reader must account for the whole phrase, or give no day."""

import re
from calendar import SATURDAY, monthrange
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AHEAD = {
    "yesterday": -1,
    **dict.fromkeys(("now", "today", "tonight"), 0),
    **dict.fromkeys(("tomorrow", "tomorow", "tommorow", "tommorrow", "tomoz", "tomo", "2moro", "2morrow"), 1),
    **dict.fromkeys(("tmrw", "tmr", "tmw", "tmrrw", "tmro"), 1),
    "day after tomorrow": 2,
    "next week": 7,
    "week after next": 14,
}
_FEASTS = {
    "christmas eve": (12, 24),
    "christmas": (12, 25),
    "boxing": (12, 26),
    "new years eve": (12, 31),
    "nye": (12, 31),
    "new year": (1, 1),
    "new years": (1, 1),
}
_LENGTH = r"([0-9]{1,3}) ?(hours?|hrs?|h|days?|dys?|d|weeks?|wks?|w|fortnights?|months?|mos?|mths?)(?![a-z])"
_HOURS_IN = {"h": 1, "d": 24, "w": 7 * 24, "f": 14 * 24}
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})"
_YEAR = r"(?P<year>[0-9]{4}|[0-9]{2})"
_WITH_MONTH_NAME = (
    rf"{_DAY}[-/. ]*{_MONTH}(?:[-/. ]*{_YEAR})?",
    # A dash before the year needs one before the day, since "Jan 5-27" is a range.
    rf"{_MONTH}[. ]*{_DAY}(?: {_YEAR})?",
    rf"{_MONTH}([-/.]){_DAY}(?:\2{_YEAR})?",
    rf"(?P<year>[0-9]{{4}})[-/. ]*{_MONTH}[-/. ]*{_DAY}",
)


def _named(word: str, names: Iterable[str]) -> int | None:
    return next((index for index, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)


def _weekday(word: str) -> int | None:
    return _named("wed" if word in ("weds", "wensday", "wednsday") else word, _WEEKDAYS)


def _coming(weekday: int, today: date) -> date:
    return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)


def _in_week(weekday: int, today: date, weeks_ahead: int) -> date:
    return today + timedelta(weekday - today.weekday() + 7 * weeks_ahead)


def _months_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _existing(year: str | None, month: int, day: int, today: date) -> list[date]:
    """That day if the calendar has it. With no year, the next such day."""
    years = [int(year) + 2000 * (len(year) == 2)] if year else [today.year, today.year + 1]
    for each in years:
        with suppress(ValueError):
            if (found := date(each, month, day)) >= today or year:
                return [found]
    return []


def _by_name(text: str, today: date) -> list[date]:
    if text in _DAYS_AHEAD:
        return [today + timedelta(_DAYS_AHEAD[text])]
    if feast := _FEASTS.get(text.replace("xmas", "christmas").removesuffix(" day")):
        return _existing(None, *feast, today)
    month_end = today.replace(day=monthrange(today.year, today.month)[1])
    if text in ("end month", "end this month", "month end"):
        return [month_end]
    if text == "next month":
        return [month_end + timedelta(1), _months_after(today, 1)]
    if text in ("end week", "end this week"):
        return [_coming(_WEEKDAYS.index(name), today - timedelta(1)) for name in ("friday", "sunday")]
    if text in ("after weekend", "after this weekend"):
        return [_in_week(0, today, 1)]
    return []


def _by_weekday(text: str, today: date) -> list[date]:
    found = re.fullmatch(
        r"(?:(this coming|this week|this|coming|next week|next) )?([a-z]+)"
        r"(?: (this week|next week|after next|next|(?:1 )?week))?",
        text,
    )
    if found is None or (found[1] and found[3]):
        return []
    weekday = SATURDAY if found[2] == "weekend" else _weekday(found[2])
    if weekday is None:
        return []
    coming = _coming(weekday, today)
    match found[1] or found[3]:
        case "next":
            # On a Monday, "next Friday" is four days off to some people and eleven to others.
            return [coming, _in_week(weekday, today, 1)]
        case "next week":
            return [_in_week(weekday, today, 1)]
        case "this week":
            return [_in_week(weekday, today, 0)]
        case "week" | "1 week" | "after next":
            return [coming + timedelta(7)]
    return [coming]


def _by_length(text: str, today: date) -> list[date]:
    """`10 days`, `1 week and 2 days`, `a week from Friday`."""
    counted = re.sub(r"\ba couple\b|\bcouple\b", "2", text)
    counted = re.sub(r"\b(?:an?|another)\b|^(?=week|fortnight|month)", "1 ", counted).replace("  ", " ")
    counted = counted.replace(" more ", " ").removesuffix(" time").removeprefix("next ").lstrip("+")
    found = re.fullmatch(
        rf"(?P<lengths>(?:{_LENGTH}(?: and)? ?)+)(?:(?:from |after )?(?P<start>.+))?", counted
    )
    if found is None or re.search(_LENGTH, found["start"] or ""):
        return []
    months = hours = 0
    for count, unit in re.findall(_LENGTH, found["lengths"]):
        if unit.startswith("m"):
            months += int(count)
        else:
            hours += int(count) * _HOURS_IN[unit[0]]
    start = found["start"] or "today"
    starts = _by_name(start, today) or _by_weekday(start, today)
    return [_months_after(each, months) + timedelta(-(-hours // 24)) for each in starts]


def _by_month_name(text: str, today: date) -> list[date]:
    for pattern in _WITH_MONTH_NAME:
        if (found := re.fullmatch(pattern, text)) and (month := _named(found["month"], _MONTHS)) is not None:
            return _existing(found["year"], month + 1, int(found["day"]), today)
    return []


def _by_numbers(text: str, today: date, day_first: bool | None) -> list[date]:
    text = re.sub(r" ?([-/.]) ?", r"\1", text)
    if found := (
        re.fullmatch(r"([0-9]{4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,2})", text)
        or re.fullmatch(r"(20[0-9]{2})([0-9]{2})([0-9]{2})", text)
    ):
        return _existing(found[1], int(found[2]), int(found[3]), today)
    found = re.fullmatch(rf"([0-9]{{1,2}})([-/. ])([0-9]{{1,2}})(?:(?:\2| ){_YEAR})?", text)
    if found is None:
        return []
    first, second = int(found[1]), int(found[3])
    day_then_month = _existing(found["year"], second, first, today)
    month_then_day = _existing(found["year"], first, second, today)
    if day_first is not None and (usual := day_then_month if day_first else month_then_day):
        return usual
    days = day_then_month + month_then_day
    return [day for day in days if day >= today] or days


def _by_day_of_month(text: str, today: date) -> list[date]:
    found = re.fullmatch(rf"{_DAY}( next month)?", text)
    if found is None:
        return []
    wanted = int(found["day"])
    months = [_months_after(today, ahead) for ahead in ((1,) if found[2] else (0, 1, 2))]
    days = [day for each in months for day in _existing(str(each.year), each.month, wanted, today)]
    return [day for day in days if day > today][:1]


def _on_the_calendar(text: str, today: date, day_first: bool | None) -> list[date]:
    return _by_month_name(text, today) or _by_numbers(text, today, day_first) or _by_day_of_month(text, today)


def _by_weekday_and_date(text: str, today: date, day_first: bool | None) -> list[date]:
    """`Tuesday 5 January`. Where the two disagree either may be the slip, so both are readings."""
    for word in re.finditer(r"(?:this |next )?([a-z]+)", text):
        if (weekday := _weekday(word[1])) is not None:
            days = _on_the_calendar((text[: word.start()] + text[word.end() :]).strip(" -"), today, day_first)
            if agreeing := [day for day in days if day.weekday() == weekday]:
                return agreeing
            nearest = [_coming(weekday, day - timedelta(4)) for day in days if 1 < day.year < 9999]
            return days + nearest if nearest else []
    return []


def readings(text: str, today: date, day_first: bool | None) -> list[date]:
    """`text` is in lower case, with numbers in digits and without words such as "the" and "until".

    Where `day_first` is None, `5/1` has both its readings.
    """
    return (
        _by_name(text, today)
        or _by_weekday(text, today)
        or _by_length(text, today)
        or _on_the_calendar(text, today, day_first)
        or _by_weekday_and_date(text, today, day_first)
    )
