"""Reads a time zone from its name, an offset, an abbreviation or a place, and suggests zones."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from itertools import islice
from zoneinfo import available_timezones

from bot.calendar.names import countries
from bot.calendar.places import ZonedPlace, key_of, places_called
from bot.calendar.spoken_zones import zones_called, zones_called_like
from bot.calendar.stored_zones import stored_offset, zone_label, zone_of
from bot.calendar.words import plain
from bot.errors import Refusal
from bot.locales import _, current_language, either, vocabulary
from bot.locales.typed_words import Topic

_MOST_SUGGESTIONS = 25
_MOST_READINGS = 6
_LONGEST_LABEL = 99
_BROKEN_HOURS = (-570, -210, 210, 270, 330, 345, 390, 525, 570, 630, 765)
"""The offsets in use that are not whole hours, in minutes."""
_NOT_PLACES = ("north", "south", "east", "center", "general", "continental")
"""Last parts of zones' names, such as `Brazil/East`, that mean nothing alone."""
_LIKE_SIZE = 4
"""A place is taken to be the one meant only if it is this many times the size of its namesakes."""

_OFFSET = re.compile(
    r"(?:(?:utc|gmt|ut) ?)?(?P<sign>[+-]|plus|minus) ?(?P<hours>[0-9]{1,2}?)"
    r"(?:[.,](?P<fraction>0|50?|75)|[:.h ]?(?P<minutes>[0-9]{2}))? ?(?:h|hrs?|hours?)?(?: ?(?:utc|gmt))?"
)
_UNSIGNED = re.compile(r"(?:(?:utc|gmt) ?)?([0-9][0-9:.]*)(?: ?(?:utc|gmt))?")
_OFFSET_BESIDE_A_NAME = re.compile(r"(?:(?:utc|gmt) ?)?[+-] ?[0-9]{1,2}(?::?[0-9]{2})?")
_PADDING = re.compile(
    r"^(?:(?:i|im|am|live|in|near|from) )+"
    r"|(?: (?:standard|daylight|savings?|summer|time|zone|timezone|area|us and canada))+$"
)

_WORDS = Topic((vocabulary.CENTRAL_EUROPEAN, countries), skipped=(vocabulary.TIME_ZONE,))

Choice = tuple[str, str]
"""A label, and the zone to store."""


class UnknownZone(Refusal):
    pass


@cache
def _zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return {key_of(name): name for name in ("UTC", *names)}


def zones_like(text: str) -> list[str]:
    """The names in the IANA database that contain the text."""
    wanted = key_of(text)
    return [name for key, name in _zones().items() if wanted in key]


def _choices(zones: Iterable[str]) -> list[Choice]:
    return [(zone_label(zone), zone) for zone in zones]


def _place_choice(place: ZonedPlace) -> Choice:
    ending = f" ({zone_label(place.zone)})"
    return place.label[: _LONGEST_LABEL - len(ending)] + ending, place.zone


def _usable(places: list[ZonedPlace]) -> list[ZonedPlace]:
    """The index of places has another source than the zones, and may name one that they lack."""
    known = set(_zones().values())
    return [place for place in places if place.zone in known]


def year_of_clocks(zone: str) -> tuple[timedelta | None, ...]:
    """The same for zones whose clocks agree through the coming year."""
    now, where = datetime.now(UTC), zone_of(zone)
    return tuple((now + timedelta(weeks=week)).astimezone(where).utcoffset() for week in range(53))


def _offset(text: str) -> list[str]:
    found = _OFFSET.fullmatch(text)
    if found is None:
        return []
    minutes = int(found["minutes"] or float(f"0.{found['fraction'] or 0}") * 60)
    total = (int(found["hours"]) * 60 + minutes) * (-1 if found["sign"] in ("-", "minus") else 1)
    return [stored_offset(total)] if minutes in (0, 30, 45) and -12 * 60 <= total <= 14 * 60 else []


def _offsets(text: str) -> list[str]:
    if found := re.fullmatch(r"etc/gmt([+-][0-9]{1,2})", text):
        return _offset(f"{-int(found[1]):+}")
    if found := _UNSIGNED.fullmatch(text):
        return _offset(f"+{found[1]}") + _offset(f"-{found[1]}")
    return _offset(text.removeprefix("etc/"))


def _by_name(key: str) -> list[Choice]:
    if key in _zones():
        return _choices([_zones()[key]])
    if spoken := zones_called(key.removeprefix("etc ")):
        return _choices(spoken)
    if places := _usable(places_called(key)):
        rivals = [place for place in places if place.weight * _LIKE_SIZE >= places[0].weight]
        return [_place_choice(place) for place in rivals]
    if key in _NOT_PLACES:
        return []
    return _choices(zone for zone in _zones().values() if _last_part(zone) == key)


@cache
def _last_part(zone: str) -> str:
    return key_of(zone.rpartition("/")[2])


def _by_words(text: str) -> list[Choice]:
    key = key_of(text)
    found = _by_name(key) or _by_name(key := _PADDING.sub("", key))
    if not found and key.count(" ") == 1:
        # "GMT/BST" and "PST/PDT" name the winter and the summer of one place.
        winter, summer = map(zones_called, key.split())
        found = _choices(
            zone for zone in summer if zone in winter or (winter == ["UTC"] and key == "gmt bst")
        )
    return found


def _english_readings(wanted: str) -> list[Choice]:
    if offsets := _offsets(wanted):
        return _choices(offsets)
    # A suggestion's label ends with its zone.
    if "/" in (ending := wanted.rpartition("(")[2]) and key_of(ending) in _zones():
        return _by_name(key_of(ending))
    if beside := _OFFSET_BESIDE_A_NAME.search(wanted):
        # As devices show it: "(UTC+01:00) Berlin". The two must agree at some time of the year.
        offsets_said = {zone_of(each).utcoffset(None) for each in _offset(beside[0])}
        named = _by_words(wanted.replace(beside[0], " "))
        return [choice for choice in named if offsets_said.intersection(year_of_clocks(choice[1]))]
    return _by_words(wanted)


def _readings(text: str) -> list[Choice]:
    """A country in the reader's language may be a town elsewhere, as Granada and França are."""
    wanted = plain(text)
    if as_typed := _english_readings(wanted):
        return [*_WORDS.readings_in(current_language(), wanted, _english_readings), *as_typed]
    return _WORDS.readings(wanted, lambda english, _language: _english_readings(english))


def read_zone(text: str) -> str:
    """The form to store: a name from the IANA database, or an offset like `UTC+5:30`."""
    clocks: dict[object, Choice] = {}
    for label, zone in _readings(text):
        clocks.setdefault(year_of_clocks(zone), (label, zone))
    if not clocks:
        raise UnknownZone(
            _("I don't know that time zone. Start typing a big city near you, and pick a suggestion."),
            code="unknown-zone",
        )
    labels, zones = zip(*clocks.values(), strict=True)
    if len(zones) > 1:
        raise Refusal(
            _(
                "Do you mean {readings}? Pick a suggestion, or type a big city near you and its country.",
                readings=either(labels[:_MOST_READINGS]),
            ),
            code="ambiguous-zone",
        )
    return str(zones[0])


def _offsets_like(typed: str) -> list[str]:
    wanted = re.sub(r"^(?:utc|gmt)?(?=[+-])|^gmt", "utc", plain(typed).replace(" ", ""))
    every = sorted((*range(-12 * 60, 14 * 60 + 1, 60), *_BROKEN_HOURS), key=abs)
    zones = map(stored_offset, every) if wanted.startswith("utc") else ()
    return [zone for zone in zones if zone_label(zone).lower().startswith(wanted)]


def _countries_like(key: str) -> Iterator[Choice]:
    """By their names in the reader's language. The index of places has the English ones."""
    for name, english in countries(current_language().locale):
        if name != english and key_of(name).startswith(key):
            yield from _by_name(key_of(english))


def _suggestions(typed: str) -> Iterator[Choice]:
    key = key_of(typed)
    yield from _readings(typed)
    yield from _choices(_offsets_like(typed))
    if len(key) > 2 or not key:
        yield from _choices(zones_called_like(key))
    if len(key) > 2:
        yield from _countries_like(key)
    places = _usable(places_called(key, unfinished=True))
    # A place found by an old or foreign name ranks lower, as its label looks unlike what was typed.
    places.sort(key=lambda place: -place.weight * (_LIKE_SIZE if key_of(place.label).startswith(key) else 1))
    yield from map(_place_choice, places)
    yield from _choices(zones_like(typed))
    if not places:
        cities = {_last_part(zone): zone for zone in _zones().values()}
        yield from _choices(cities[city] for city in get_close_matches(key, cities, cutoff=0.8))


def _distinct(choices: Iterable[Choice]) -> Iterator[Choice]:
    seen = set()
    for choice in choices:
        if choice not in seen:
            seen.add(choice)
            yield choice


def zone_suggestions(typed: str) -> list[tuple[str, str]]:
    """Labels and values, best first. `read_zone` takes either."""
    return list(islice(_distinct(_suggestions(typed)), _MOST_SUGGESTIONS))
