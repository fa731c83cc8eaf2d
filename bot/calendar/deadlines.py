"""Reads when something is due: a day, a day and an hour, or so many hours from now."""

import re
from datetime import UTC, datetime, time, timedelta

from bot.calendar import dates, hours
from bot.calendar.words import in_digits, plain
from bot.errors import Refusal
from bot.locales import ENGLISH, Language, _
from bot.locales import vocabulary as words
from bot.locales.typed_words import Topic

_WORDS = Topic(
    (words.HOUR, words.MINUTE, words.NUMBERS, words.AND, words.SMALL_WORDS),
    written_as={words.SMALL_WORDS: "in"},
)
_WAIT = re.compile(
    r"(?:due )?(?P<in>(?:(?:with)?in )+)?"
    r"(?:(?P<hours>[0-9]{1,3}(?:\.[0-9]+)?) ?(?:hours?|hrs?|(?P<short>h))(?: and)? ?)?"
    r"(?:(?P<minutes>[0-9]{1,3}) ?(?:minutes?|mins?|m))?(?:'? time| from now)?"
)
_DAY = 24 * 60


def _waits(english: str, language: Language) -> list[timedelta]:
    counted = re.sub(r"\ban hour\b", "1 hour", in_digits(english).replace("half an hour", "30 minutes"))
    found = _WAIT.fullmatch(counted)
    if found is None or not (found["hours"] or found["minutes"]):
        return []
    # "18h" and "18 heures" are times of day.
    if not found["in"] and (found["short"] or language is not ENGLISH):
        return []
    return [timedelta(hours=float(found["hours"] or 0), minutes=int(found["minutes"] or 0))]


def read_deadline(text: str, now: datetime) -> datetime:
    """In the zone of `now`. A day alone lasts to its end, and an hour alone is the next such hour."""
    if waits := _WORDS.readings(plain(text), _waits):
        return (now.astimezone(UTC) + waits[0]).astimezone(now.tzinfo)
    # A bare number is a day of the month, or a count of days.
    alone = [] if re.fullmatch(r"[0-9 ./-]+", plain(text)) else hours.waking_hours_meant(text)
    if alone and (not dates.is_day(text, now.date()) or re.search(r"[0-9] ?h", plain(text))):
        today = _at(now, alone[0])
        return today if today > now else today + timedelta(1)
    day = datetime.combine(dates.read_date(text, now.date()), time(), now.tzinfo)
    said = dates.times_in(text, now.date())
    minutes = next((found[0] for each in said if (found := hours.waking_hours_meant(each))), None)
    if said and minutes is None:
        raise Refusal(
            _("I couldn't read that hour. Write it like `Friday 9am` or `Friday 18:30`."),
            code="unreadable-hours",
        )
    return _at(day, minutes or _DAY)


def _at(day: datetime, minutes: int) -> datetime:
    """Midnight is the day's last second, so that nobody takes it for the day after."""
    start = day.replace(hour=0, minute=0, second=0, microsecond=0)
    return start + timedelta(minutes=minutes, seconds=-(minutes == _DAY))
