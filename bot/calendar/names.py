"""What each language calls months, weekdays and countries, with the English."""

from collections.abc import Iterator, Mapping
from typing import Any

from babel import Locale

from bot.locales import ENGLISH

_SHORTEST_START = 3


def _with_short_forms(names: Mapping[str, Any], english: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Babel's own short forms, and any start of a name that no other shares: `sexta` for `sexta-feira`."""
    for context in ("format", "stand-alone"):
        whole = names[context]["wide"]
        for number, name in whole.items():
            starts = (name[:length] for length in range(_SHORTEST_START, len(name)))
            own = [each for each in starts if sum(other.startswith(each) for other in whole.values()) == 1]
            for form in (name, names[context]["abbreviated"][number], *own):
                yield form.rstrip(".-"), english["format"]["wide"][number]


def months(locale: Locale) -> Iterator[tuple[str, str]]:
    return _with_short_forms(locale.months, ENGLISH.locale.months)


def weekdays(locale: Locale) -> Iterator[tuple[str, str]]:
    return _with_short_forms(locale.days, ENGLISH.locale.days)


def countries(locale: Locale) -> Iterator[tuple[str, str]]:
    english = ENGLISH.locale.territories
    return ((name, english[code]) for code, name in locale.territories.items() if code.isalpha())
