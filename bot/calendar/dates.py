"""Reads a day, and asks where the words could mean more than one."""

import re
from datetime import date, timedelta

from bot.calendar.day_readings import readings
from bot.calendar.words import in_digits, plain
from bot.errors import Refusal
from bot.locales import _, day_in_words, either

_TIME_OF_DAY = re.compile(
    r"(?:\b|(?<=[0-9])t)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]\.?m\b\.?|z)?"
    r"|\b[0-9]{1,2}(?:\.[0-9]{2})? ?(?:[ap]\.?m\b\.?|o'?clock)"
    r"|(?:\bat|@) ?[0-9]{1,2}$"
    r"|\b(?:morning|afternoon|arvo|evening|night|noon|midday|midnight|lunchtime|[ap]m$)\b"
)
_FILLER = re.compile(r"\b(?:the|of|on|at|in|for|about|around|please|pls|thanks)\b|[,'@()]|(?<=[a-z])\.")
_OPENING = re.compile(
    r"^(?:(?:i|im|ill|am|will|be|away|gone|back|return(?:ing)?|due|by|(?:un)?till?|up|to)\b:? ?)+"
)
_RANGE = re.compile(r" ?- ?| (?:to|until|till?|through|thru) ")


def _simplified(text: str) -> str:
    wanted = in_digits(plain(text)).replace("i am ", "")
    wanted = re.sub(r"(?<=[a-z])'(?=[a-z])", "", _TIME_OF_DAY.sub(" ", wanted))
    wanted = re.sub(r"(?<=[0-9]) (?=(?:st|nd|rd|th)\b)", "", wanted)
    return _OPENING.sub("", " ".join(_FILLER.sub(" ", wanted).split())).strip(" -.")


def _ends_of_range(text: str, today: date) -> list[date]:
    """`5-9 Jan` does not say which of its days is wanted, unless it has begun."""
    for between in _RANGE.finditer(text):
        first, last = text[: between.start()].removeprefix("from "), text[between.end() :]
        # One end may lean on the other for its month or unit: "5-9 Jan", "Jan 5-9", "3-4 days".
        if leans := re.fullmatch(r"[0-9]{1,2}(?:st|nd|rd|th)?", first):
            first += re.sub(r"^[0-9]*(?:st|nd|rd|th)?", "", last)
        elif re.match(r"[0-9]{1,2}(?:st|nd|rd|th)?(?: [0-9]{4})?$", last):
            last = re.sub(r"[0-9].*", "", first) + last
        starts, ends = readings(first, today), readings(last, today)
        if starts and ends:
            # "24-28 Dec" on the 25th has begun, though the next 24 December is a year off.
            begun = starts == [today] or (leans and starts[0] > ends[0])
            return ends if begun else starts + ends
    return []


def _labelled(text: str, today: date) -> list[date]:
    """The days of the coming year that the bot itself would write this way, in the reader's language."""
    wanted = plain(text)
    numbers = {int(number) for number in re.findall(r"[0-9]+", wanted)}
    days = (today + timedelta(ahead) for ahead in range(366))
    return [
        day
        for day in days
        if day.day in numbers and wanted in (plain(day_in_words(day)), plain(day_in_words(day, year=True)))
    ]


def read_date(text: str, today: date) -> date:
    """The next such day. It is in the past only if the text says so, as with a year."""
    wanted = _simplified(text)
    days = set(_labelled(text, today) or readings(wanted, today) or _ends_of_range(wanted, today))
    if re.fullmatch(r"[0-9]{1,2}", wanted) and not re.search(r"\bthe [0-9]", plain(text)) and days:
        # A number alone is a day of the month, or a count of days.
        days.add(today + timedelta(int(wanted)))
    if not days:
        raise Refusal(
            _("I couldn't read that as a date. Write it like `5 Jan`, `Friday` or `10 days`."),
            code="unreadable-date",
        )
    if len(days) > 1:
        named = either(day_in_words(day, year=not 0 <= (day - today).days < 365) for day in sorted(days))
        raise Refusal(
            _("Do you mean {readings}? Write the one day you mean, like `5 Jan`.", readings=named),
            code="ambiguous-date",
        )
    return days.pop()
