"""Reads a day, and asks where the words could mean more than one."""

import re
from datetime import date, timedelta

from bot.calendar import names
from bot.calendar.day_readings import readings
from bot.calendar.words import back_label, in_digits, is_off, plain
from bot.errors import Refusal
from bot.locales import ENGLISH, Language, _, day_in_words, either
from bot.locales import vocabulary as words
from bot.locales.typed_words import Topic, folded

# Months come first and weekdays last: "5 dez" is in December, and "die" is seldom short for "Dienstag".
_WORDS = Topic(
    (
        names.months,
        *(
            words.TODAY,
            words.TOMORROW,
            words.DAY_AFTER_TOMORROW,
            words.YESTERDAY,
            words.CHRISTMAS,
            words.NEW_YEAR,
        ),
        *(words.DAY, words.WEEK, words.MONTH, words.WEEKEND, words.THIS, words.NEXT, words.END),
        *(words.NUMBERS, words.FIRST, words.AND, words.TO, words.THE, words.SMALL_WORDS, words.BACK),
        *(words.AT, words.O_CLOCK, words.MORNING, words.AFTERNOON, words.NIGHT, words.NOON, words.MIDNIGHT),
        names.weekdays,
    ),
    written_as={words.SMALL_WORDS: "of"},
)
_TIME_OF_DAY = re.compile(
    r"(?:\b|(?<=[0-9])t)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]\.?m\b\.?|z)?"
    r"|\b[0-9]{1,2}(?:\.[0-9]{2})? ?(?:[ap]\.?m\b\.?|o'?clock)"
    r"|(?<=\w )(?<!up )(?:at|to) [0-9]{1,2} ?h(?:[0-9]{2})?$"
    r"|(?<=day )[0-9]{1,2}h(?:[0-9]{2})?$|(?<=tomorrow )[0-9]{1,2}h(?:[0-9]{2})?$"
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
    # German writes the 5th as "5.", and several languages put "next" after its noun.
    wanted = " ".join(_FILLER.sub(" ", re.sub(r"(?<=[0-9])\.(?= [a-z]|-)", "", wanted)).split())
    wanted = re.sub(r"\b(week|month) next$", r"next \1", wanted)
    return _OPENING.sub("", wanted).strip(" -.")


def _ends_of_range(text: str, today: date, day_first: bool | None) -> list[date]:
    """`5-9 Jan` does not say which of its days is wanted, unless it has begun."""
    for between in _RANGE.finditer(text):
        first, last = text[: between.start()].removeprefix("from "), text[between.end() :]
        # One end may lean on the other for its month or unit: "5-9 Jan", "Jan 5-9", "3-4 days".
        if leans := re.fullmatch(r"[0-9]{1,2}(?:st|nd|rd|th)?", first):
            first += re.sub(r"^[0-9]*(?:st|nd|rd|th)?", "", last)
        elif re.match(r"[0-9]{1,2}(?:st|nd|rd|th)?(?: [0-9]{4})?$", last):
            last = re.sub(r"[0-9].*", "", first) + last
        starts, ends = readings(first, today, day_first), readings(last, today, day_first)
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


def _puts_day_first(language: Language) -> bool | None:
    """None for English, whose speakers differ."""
    if language is ENGLISH:
        return None
    pattern = language.locale.date_formats["short"].pattern
    return bool(pattern.index("d") < pattern.index("M"))


def _days_meant(text: str, today: date) -> list[date]:
    def read(english: str, language: Language) -> list[date]:
        wanted, day_first = _simplified(english), _puts_day_first(language)
        days = readings(wanted, today, day_first) or _ends_of_range(wanted, today, day_first)
        if re.fullmatch(r"[0-9]{1,2}", wanted) and not re.search(r"\bthe [0-9]", english) and days:
            # A number alone is a day of the month, or a count of days.
            days.append(today + timedelta(int(wanted)))
        return days

    # An English time goes first, as the "am" of "9am" is also the German for "on the".
    return _labelled(text, today) or _WORDS.readings(_TIME_OF_DAY.sub(" ", plain(text)), read)


def is_day(text: str, today: date) -> bool:
    return bool(_days_meant(text, today))


def times_in(text: str, today: date) -> list[str]:
    """The time of day that reading it as a day leaves out, in English."""

    def read(english: str, language: Language) -> list[str]:
        # The Spanish "mañana" is "morning" only beside a day.
        found = (
            _TIME_OF_DAY.findall(english)
            if readings(_simplified(english), today, _puts_day_first(language))
            else []
        )
        return [" ".join(found).removeprefix("to ").removeprefix("t").removesuffix("z")] if found else []

    return _WORDS.readings(plain(text), read)


def away_suggestions(typed: str, today: date, most_days: int) -> list[tuple[str, str]]:
    """Labels and values: coming back, the days that the text means, and those whose labels contain it."""
    wanted, meant = folded(typed), _days_meant(typed, today)
    days = sorted(
        (today + timedelta(ahead + 1) for ahead in range(most_days)), key=lambda day: day not in meant
    )
    back = [(back_label(), "back")] if wanted in folded(back_label()) or is_off(typed) else []
    labels = {day: day_in_words(day) for day in days}
    return back + [
        (labels[day], day.isoformat()) for day in days if day in meant or wanted in folded(labels[day])
    ]


def read_date(text: str, today: date) -> date:
    """The next such day. It is in the past only if the text says so, as with a year."""
    days = _days_meant(text, today)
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
