"""Reads a time of day, and a stretch of hours."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot import limits
from bot.calendar.words import in_digits, is_off, plain
from bot.errors import Refusal
from bot.locales import _, either, ngettext, time_of_day
from bot.locales import vocabulary as words
from bot.locales.typed_words import Topic

_DAY = 24 * 60
_HALF_DAY = 12 * 60

_WORDS = Topic(
    (
        *(words.NUMBERS, words.TO, words.AND, words.O_CLOCK),
        *(words.MORNING, words.AFTERNOON, words.NIGHT, words.NOON, words.MIDNIGHT),
        *(words.HALF_TO, words.QUARTER_TO, words.QUARTER_PAST),
        *(words.AND_A_HALF, words.AND_A_QUARTER, words.LESS_A_QUARTER),
    ),
    skipped=(words.AT, words.THE, words.SMALL_WORDS),
    kept=("am",),
)
_SHIFTS = {"and a half": "half past", "and a quarter": "quarter past", "less a quarter": "quarter to"}
_SHIFT_AFTER = re.compile(rf"([0-9]{{1,2}}(?: ?(?:h|[ap]m))?) ({'|'.join(_SHIFTS)})")
_FILLER = re.compile(
    r"\b(?:from|between|at|about|around|please|daily|nightly|(?:every|each) (?:day|night)|o'? ?clock"
    r"|in the|(?:the )?next day)\b|(?<=[0-9])o'?clock|@"
)
_TIME = re.compile(
    r"(?:(?P<shift>half(?: past| to)?|(?:a )?quarter (?:past|after|to)) )?"
    r"(?P<hour>[0-9]{1,2})(?:(?P<mark>[:.h; ]?)(?P<minute>[0-9]{2})(?::00)?)? ?"
    r"(?P<unit>h|hrs?|hours)? ?(?P<half>am?|pm?|morning|afternoon|evening|(?:to)?night)?"
)
_BETWEEN = re.compile(r" ?(?:-+>?|to|until|'?till?|through|thru|and|&|[,/]) ?| |(?<=m)(?=[0-9])")

_PARTS_OF_THE_DAY = {"morning": 9, "lunchtime": 12, "afternoon": 15, "arvo": 15, "evening": 19, "night": 24}

Stretch = tuple[int, int]


class _Clock(Enum):
    TWELVE_HOUR = auto()
    TWENTY_FOUR_HOUR = auto()
    UNSAID = auto()


@dataclass(frozen=True, slots=True)
class _Time:
    minutes: int
    clock: _Clock

    def readings(self) -> list[int]:
        if self.clock is _Clock.UNSAID:
            return [self.minutes, (self.minutes + _HALF_DAY) % _DAY]
        return [self.minutes]


def _evened(text: str) -> str:
    """Before any translating, as the `a` of `a. m.` is a word in several languages."""
    return re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", plain(text))


def _simplified(english: str) -> str:
    wanted = in_digits(english)
    wanted = re.sub(r"(?:12(?::00)? ?)?\b(?:noon|mid-? ?day)|12noon", "12pm", wanted)
    wanted = re.sub(r"(?:12(?::00)? ?)?mid-? ?night", "12am", wanted)
    wanted = " ".join(_FILLER.sub(" ", wanted).split())
    return _SHIFT_AFTER.sub(lambda found: f"{_SHIFTS[found[2]]} {found[1]}", wanted)


def _time(text: str) -> _Time | None:
    found = _TIME.fullmatch(text)
    if found is None or (found["shift"] and found["minute"]):
        return None
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    if hour > 24 or minute > 59:
        return None
    if shift := found["shift"]:
        minute = (30 if "half" in shift else 15) * (-1 if shift.endswith("to") else 1)
    if half is None:
        said = found["unit"] or found["mark"] == "h" or found["hour"].startswith("0") or hour > 12
        return _Time((hour * 60 + minute) % _DAY, _Clock.TWENTY_FOUR_HOUR if said else _Clock.UNSAID)
    # "11 at night" is before midnight, and "2 at night" after it.
    after_noon = (
        5 < hour < 24 and hour != 12 if half.endswith("night") else half not in ("a", "am", "morning")
    )
    # "22:00 pm" only says the same thing twice, while "13pm" may be a slip for "1pm" or "3pm".
    if (hour > 12 and not (after_noon and found["minute"] and hour < 24)) or (hour == 0 and after_noon):
        return None
    return _Time((hour % 12 * 60 + minute + _HALF_DAY * after_noon) % _DAY, _Clock.TWELVE_HOUR)


def _one_time(english: str) -> _Time | None:
    # The part of the day may come first, as in "abends um 8".
    return _time(re.sub(r"^(morning|afternoon|evening|night) (.+)", r"\2 \1", _simplified(english)))


def _hours_meant(english: str) -> list[int]:
    return [found.minutes] if (found := _one_time(english)) else []


def waking_hours_meant(text: str) -> list[int]:
    """Minutes after midnight, which itself ends the day. Without am or pm, `3` is in the afternoon."""

    def read(english: str, _language: object) -> list[int]:
        if (part := _PARTS_OF_THE_DAY.get(_simplified(english))) is not None:
            return [part * 60]
        if (found := _one_time(english)) is None:
            return []
        is_early = found.clock is _Clock.UNSAID and found.minutes < 7 * 60
        return [found.minutes + _HALF_DAY * is_early or _DAY]

    return _WORDS.readings(_evened(text), read)


def read_hour(text: str) -> int | None:
    """Minutes after midnight, or None for "off". Without am or pm it is the 24-hour clock."""
    if plain(text) == "0":
        raise Refusal(_("Do you mean `midnight` or `off`? Write the one you mean."), code="ambiguous-hours")
    if is_off(text):
        return None
    found = _WORDS.readings(_evened(text), lambda english, _language: _hours_meant(english))
    if len(found) != 1:
        raise Refusal(
            _("I couldn't read that time. Write it like `8am` or `19:30`, or say `off`."),
            code="unreadable-hours",
        )
    return found[0]


def _length(stretch: Stretch) -> int:
    return (stretch[1] - stretch[0]) % _DAY or _DAY


def _stretches(start: _Time, end: _Time) -> list[Stretch]:
    """What two times may mean: the shortest way from one to the other, where am or pm is left out."""
    clocks = {start.clock, end.clock}
    if _Clock.TWENTY_FOUR_HOUR in clocks or (clocks == {_Clock.UNSAID} and start.minutes <= end.minutes):
        return [(start.minutes, end.minutes)]
    possible = [(first, last) for first in start.readings() for last in end.readings()]
    shortest = min(map(_length, possible))
    return [stretch for stretch in possible if _length(stretch) == shortest]


def _written(stretch: Stretch) -> str:
    return f"`{time_of_day(stretch[0])}–{time_of_day(stretch[1])}`"


def _stretches_meant(english: str) -> list[Stretch]:
    wanted = _simplified(english)
    found: list[Stretch] = []
    for between in _BETWEEN.finditer(wanted):
        start, end = _time(wanted[: between.start()].rstrip(",")), _time(wanted[between.end() :])
        if start and end:
            found += (stretch for stretch in _stretches(start, end) if stretch[0] != stretch[1])
    return found


def read_quiet_hours(text: str) -> tuple[int, int] | None:
    """Start and end in minutes after midnight, or None for "off"."""
    if is_off(text):
        return None
    found = _WORDS.readings(_evened(text), lambda english, _language: _stretches_meant(english))
    if not found:
        raise Refusal(
            _("I couldn't read those hours. Write them like `22-7` or `10pm to 7am`, or say `off`."),
            code="unreadable-hours",
        )
    if len(found) > 1:
        readings = either(map(_written, sorted(found, reverse=True)))
        raise Refusal(
            _(
                "Do you mean {readings}? Add am or pm, or use the 24-hour clock, like `22-7`.",
                readings=readings,
            ),
            code="ambiguous-hours",
        )
    (stretch,) = found
    if _length(stretch) > limits.QUIET_HOURS_A_DAY * 60:
        raise Refusal(
            ngettext(
                "I read that as {hours}, but quiet hours can last up to {count} hour. "
                "Try a shorter stretch, like `22-7`, or turn notices off.",
                "I read that as {hours}, but quiet hours can last up to {count} hours. "
                "Try a shorter stretch, like `22-7`, or turn notices off.",
                limits.QUIET_HOURS_A_DAY,
                hours=_written(stretch),
            ),
            code="hours-too-long",
        )
    return stretch
