"""Finds someone's time zone from the time that it is there, for any place that has no name here."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files

from babel.dates import get_timezone_location

from bot.calendar.places import key_of, places_called
from bot.calendar.stored_zones import zone_of
from bot.calendar.zones import year_of_clocks
from bot.locales import current_language

_OF_ONE_CLOCK = 4


@dataclass(frozen=True, slots=True)
class City:
    zone: str
    name: str
    has_summer_time: bool


def _city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _size(zone: str) -> int:
    return max(
        (place.weight for place in places_called(key_of(_city(zone))) if place.zone == zone), default=0
    )


@cache
def _largest_first() -> list[str]:
    """This table has no old names, which would list a city twice."""
    rows = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8").splitlines()
    zones = (row.split("\t")[2] for row in rows if not row.startswith("#"))
    return sorted((zone for zone in zones if not zone.startswith("Antarctica")), key=_size, reverse=True)


def _offset(zone: str, now: float) -> int:
    return (datetime.fromtimestamp(now, zone_of(zone)).utcoffset() or timedelta()) // timedelta(minutes=1)


def offsets_in_use(now: float) -> list[int]:
    """In minutes."""
    return sorted({_offset(zone, now) for zone in _largest_first()})


def zones_at(offset: int, now: float) -> list[City]:
    """The largest few for each way in which clocks go through the year, in the reader's language."""
    alike, locale = defaultdict(list), current_language().locale
    for zone in _largest_first():
        if _offset(zone, now) == offset:
            alike[year_of_clocks(zone)].append(zone)
    return [
        City(zone, get_timezone_location(zone, locale, return_city=True), len(set(clocks)) > 1)
        for clocks, zones in alike.items()
        for zone in zones[:_OF_ONE_CLOCK]
    ]
