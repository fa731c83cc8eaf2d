"""Finds cities, states and countries in `places.bin`, which `build_places` makes from GeoNames.

The index stays one string of bytes: as Python objects it would take many times the memory.
"""

import heapq
import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.calendar.words import plain

INDEX = Path(__file__).with_name("places.bin")
"""Lines of areas (label, zone, names), a blank line, then sorted places (key, name, area, weight)."""

_MOST_PLACES = 100
_SHORT_FORMS = {"saint": "st", "fort": "ft", "mount": "mt", "&": "and", "the": ""}


@dataclass(frozen=True, slots=True)
class ZonedPlace:
    label: str
    zone: str
    weight: int
    """Roughly how many people might mean this place by the name that found it."""
    within: tuple[str, ...]
    """The keys of its state and country."""


def key_of(name: str) -> str:
    """The same for `St. John's` and `saint johns`."""
    words = re.findall(r"[^\W_]+|&", re.sub(r"[.'ʻ]", "", plain(name)))
    return " ".join(filter(None, (_SHORT_FORMS.get(word, word) for word in words)))


@cache
def _index() -> tuple[list[bytes], bytes]:
    """The areas, and the places with a line break before each."""
    areas, _, places = zlib.decompress(INDEX.read_bytes()).partition(b"\n\n")
    return areas.split(b"\n"), b"\n" + places


def _starting(prefix: str) -> Iterator[ZonedPlace]:
    areas, index = _index()
    wanted = b"\n" + prefix.encode()

    def beginning_of_line(within: int) -> bytes:
        start = index.rfind(b"\n", 0, within + 1)
        return index[start : start + len(wanted)]

    start = bisect_left(range(len(index) - 1), wanted, key=beginning_of_line)
    while index.startswith(wanted, start) and (end := index.find(b"\n", start + 1)) > 0:
        _key, name, area, weight = index[start + 1 : end].decode().split("\t")
        label, zone, within = areas[int(area)].decode().split("\t")
        yield ZonedPlace(", ".join(filter(None, (name, label))), zone, int(weight), tuple(within.split(",")))
        start = end


def _is_within(place: ZonedPlace, words: str, *, unfinished: bool) -> bool:
    names = [*place.within, *(f"{state} {country}" for state in place.within for country in place.within)]
    return any(name.startswith(words) if unfinished else name == words for name in names)


def _matching(key: str, *, unfinished: bool) -> Iterator[ZonedPlace]:
    if key:
        yield from _starting(key if unfinished else f"{key}\t")
    for space in re.finditer(" ", key):
        name, where = key[: space.start()], key[space.end() :]
        yield from (each for each in _starting(f"{name}\t") if _is_within(each, where, unfinished=unfinished))


def places_called(key: str, *, unfinished: bool = False) -> list[ZonedPlace]:
    """Largest first. The name may be followed by its state or country: `portland or`, `perth uk`."""
    return heapq.nlargest(_MOST_PLACES, _matching(key, unfinished=unfinished), key=lambda place: place.weight)
