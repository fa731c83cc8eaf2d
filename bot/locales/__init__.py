"""Words for players, in the language of whoever is being spoken to.

The English stays at the place where it is used. Each sentence goes through here whole, with named
placeholders, since other languages put its parts in another order.
"""

import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date, time
from functools import lru_cache
from typing import Literal

from babel import Locale, dates, lists, numbers, units

from rules.phrases import N_, CountedPhrase, Either, Phrase

__all__ = [
    "ENGLISH",
    "N_",
    "Language",
    "_",
    "current_language",
    "day_in_words",
    "duration",
    "either",
    "listing",
    "ngettext",
    "percent",
    "pgettext",
    "series",
    "short_day",
    "speak",
    "speaking",
    "time_of_day",
    "whole_number",
    "worded",
]


@dataclass(frozen=True, slots=True)
class Language:
    locale: Locale
    catalogue: gettext.NullTranslations
    edition: str = ""
    """Changes whenever the catalogue's file does."""

    def look_up(self, english: str, context: str | None = None) -> str:
        """For a text that gets into the catalogues some other way than by being marked here."""
        return self.catalogue.pgettext(context, english) if context else self.catalogue.gettext(english)


ENGLISH = Language(Locale("en", "GB"), gettext.NullTranslations())

_language: ContextVar[Language] = ContextVar("language", default=ENGLISH)
_ListStyle = Literal["standard", "or", "unit-short"]
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    earlier = _language.set(language)
    try:
        yield
    finally:
        _language.reset(earlier)


def speak(language: Language) -> None:
    """For the rest of the current task."""
    _language.set(language)


def current_language() -> Language:
    return _language.get()


def _(template: str, /, **values: object) -> str:
    return _language.get().catalogue.gettext(template).format(**values)


def pgettext(context: str, template: str, /, **values: object) -> str:
    """For a short text that means different things in different places."""
    return _language.get().catalogue.pgettext(context, template).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The templates may use `{count}`."""
    return _language.get().catalogue.ngettext(singular, plural, count).format(**{**values, "count": count})


def worded(text: object) -> str:
    """A `Phrase` from the rules, translated along with its values. Anything else stays as it is."""
    if isinstance(text, Either):
        return either(map(worded, text))
    if not isinstance(text, Phrase):
        return str(text)
    values = {
        name: worded(value) if isinstance(value, Phrase | Either) else value
        for name, value in text.values.items()
    }
    if isinstance(text, CountedPhrase):
        return ngettext(text.singular, text.plural, text.number, **values)
    return _(text.template, **values)


def listing(items: Iterable[object]) -> str:
    """`a, b and c`."""
    return _joined(items, "standard")


def either(items: Iterable[object]) -> str:
    """`a, b or c`."""
    return _joined(items, "or")


def series(items: Iterable[object]) -> str:
    """`a, b, c`: for figures that are read off one by one."""
    return _joined(items, "unit-short")


def _joined(items: Iterable[object], style: _ListStyle) -> str:
    words = [str(item) for item in items]
    return _list_template(len(words), style, _language.get().locale).format(*words)


@lru_cache(maxsize=512)
def _list_template(length: int, style: _ListStyle, locale: Locale) -> str:
    """A board has about ten lists, and Babel looks its patterns up afresh for each."""
    try:
        return lists.format_list(["{}"] * length, style, locale)
    except KeyError:
        # Babel has only part of some styles for some languages, German and Spanish among them.
        return lists.format_list(["{}"] * length, "standard", locale)


def whole_number(number: int) -> str:
    """`12,345`."""
    return numbers.format_decimal(number, locale=_language.get().locale)


def duration(seconds: int) -> str:
    """In the largest unit that divides it: `3 days`, `90 seconds`."""
    return _duration(seconds, _language.get().locale)


@lru_cache(maxsize=256)
def _duration(seconds: int, locale: Locale) -> str:
    unit, length = next((each for each in _UNITS if seconds and seconds % each[1] == 0), _UNITS[-1])
    return units.format_unit(seconds // length, f"duration-{unit}", locale=locale)


def _with_first(day: date, written: str) -> str:
    """Babel's patterns lack the French `1er`."""
    first = pgettext("the first day of a month, in a date", "1")
    return re.sub(r"\b1\b", first, written, count=1) if day.day == 1 else written


def day_in_words(day: date, *, year: bool = False) -> str:
    """`Tuesday 5 January`."""
    locale = _language.get().locale
    if year:
        return _with_first(day, dates.format_date(day, "long", locale))
    named = _with_first(day, dates.format_skeleton("MMMMd", day, locale=locale))
    return _("{weekday} {date}", weekday=dates.format_date(day, "EEEE", locale), date=named)


def short_day(day: date) -> str:
    """`5 Jan`."""
    return _with_first(day, dates.format_skeleton("MMMd", day, locale=_language.get().locale))


def time_of_day(minutes: int) -> str:
    """So many minutes after midnight: `22:30`."""
    return dates.format_time(time(*divmod(minutes, 60)), "short", locale=_language.get().locale)


def percent(share: float) -> str:
    return numbers.format_percent(share, locale=_language.get().locale)
