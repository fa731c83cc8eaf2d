from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.calendar import read_date, read_quiet_hours, read_zone
from bot.errors import Refusal
from bot.matches.timing import after

FRIDAY = date(2026, 12, 25)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/London", "Europe/London"),
        (" new york ", "America/New_York"),
        ("utc", "UTC"),
        ("GMT", "UTC"),
        ("UTC+2", "Etc/GMT-2"),
        ("gmt -05:00", "Etc/GMT+5"),
    ],
)
def test_time_zones(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("22-7", (1320, 420)),
        ("22:30 – 06:45", (1350, 405)),
        ("10PM to 7am", (1320, 420)),
        ("midnight to 8", (0, 480)),
        ("2200-0700", (1320, 420)),
        ("9-15", (540, 900)),
        ("Off", None),
    ],
)
def test_quiet_hours(typed, minutes):
    assert read_quiet_hours(typed) == minutes


@pytest.mark.parametrize("typed", ["7-7", "25-3", "night", "10-7", "13pm-2"])
def test_quiet_hours_that_are_unreadable_or_too_long(typed):
    with pytest.raises(Refusal, match="22-7"):
        read_quiet_hours(typed)


@pytest.mark.parametrize(
    "typed", ["2027-01-01", "1 Jan", "January 1st", "1 jan 2027", "until Friday", "7 days", "a week"]
)
def test_dates(typed):
    assert read_date(typed, FRIDAY) == date(2027, 1, 1)


@pytest.mark.parametrize("typed", ["1/2", "01/02/2027", "31 Feb", "soon"])
def test_a_date_is_never_guessed(typed):
    with pytest.raises(Refusal, match="5 Jan"):
        read_date(typed, FRIDAY)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(max_size=30) | st.text("0123456789 -:apmjnutc+", max_size=14))
def test_any_text_gives_a_value_or_a_refusal(text):
    with suppress(Refusal):
        assert isinstance(read_zone(text), str)
    with suppress(Refusal):
        assert all(0 <= minutes < 1440 for minutes in read_quiet_hours(text) or ())
    with suppress(Refusal):
        assert isinstance(read_date(text, FRIDAY), date)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(1, 30), st.lists(st.tuples(st.integers(-10, 40), st.integers(1, 20)), max_size=4))
def test_a_clock_runs_only_outside_its_pauses_however_they_overlap(seconds, spans):
    pauses = [(start, start + length) for start, length in spans]
    running = [tick for tick in range(200) if not any(start <= tick < end for start, end in pauses)]
    assert after(0, seconds, pauses) == running[seconds - 1] + 1
