import pytest

from bot.calendar import OFF, is_off, read_hour, read_quiet_hours
from bot.errors import Refusal
from bot.locales import time_of_day

STRETCHES = {
    "22:00-07:00": "22-7|22 7|2200-0700|2200 to 0700 hrs|10PM to 7am|10 p.m. to 7 a.m.|10p-7a|22h-7h|10pm7am"
    "|between 10pm and 7am|from 10pm until 7|10pm ’til 7am.|10pm—7am|10pm ~ 7am|“10pm-7am” 😴"
    "|22-7am|10pm-07:00|22:00pm-07:00am"
    "|ten at night to seven in the morning|10 o'clock - 7am|２２－７|10:00\u202fPM - 7:00\u202fAM",
    "22:30-06:45": "22:30 – 06:45|10.30pm-6.45am|1030pm-645am|22h30-6h45|half 10 to quarter to 7am",
    "15:00-17:00": "3-5pm|3pm-5|15-17",
    "21:00-23:00": "9-11pm",
    "13:00-15:00": "1pm-3",
    "22:00-00:00": "10pm-12|10 till midnight|22:00-24:00|10pm to 12 midnight",
    "23:00-07:00": "11-7am|11pm–7",
    "00:00-07:00": "12-7am|midnight to 7|0-7|12am-7|24-7",
    "09:00-17:00": "9-5pm|9am-5|9-17",
    "21:00-09:00": "9pm-9|9-9am",
    "12:00-14:00": "noon-2|12-2pm|midday to 2pm",
    "11:00-13:00": "11-1pm",
    "01:00-08:00": "1-8|1 at night to 8",
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, ways in STRETCHES.items() for typed in ways.split("|")]
)
def test_quiet_hours(typed, meant):
    assert "-".join(map(time_of_day, read_quiet_hours(typed))) == meant


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("10-7", {"22:00–07:00": (1320, 420), "10:00–19:00": (600, 1140)}),
        ("9-5", {"21:00–05:00": (1260, 300), "09:00–17:00": (540, 1020)}),
        ("12-7", {"00:00–07:00": (0, 420), "12:00–19:00": (720, 1140)}),
    ],
)
def test_hours_that_may_be_day_or_night_are_named_in_a_form_that_can_be_typed(typed, readings):
    with pytest.raises(Refusal) as refusal:
        read_quiet_hours(typed)
    assert refusal.value.code == "ambiguous-hours"
    for written, minutes in readings.items():
        assert written in str(refusal.value)
        assert read_quiet_hours(written) == minutes


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *((typed, "unreadable-hours") for typed in ("7-7", "25-3", "night", "13pm-2", "22:70-7", "10pm")),
        ("10pm-7am EST", "unreadable-hours"),
        ("10am-7am", "hours-too-long"),
        ("14-7", "hours-too-long"),
    ],
)
def test_quiet_hours_that_are_unreadable_or_too_long(typed, code):
    with pytest.raises(Refusal, match="22-7") as refusal:
        read_quiet_hours(typed)
    assert refusal.value.code == code


TIMES = {
    "08:00": "8|8am|8 A.M.|08:00|0800|at 8|eight|8 o’clock|8 in the morning|every day at 8am",
    "19:30": "7:30 pm|19:30|19.30|1930|730pm|19h30|half past seven in the evening|seven thirty pm",
    "19:00": "19h|19|7pm|7 tonight",
    "12:00": "noon|12|12pm|12 noon|Midday",
    "00:00": "midnight|12am|00:00|24:00",
    "23:45": "quarter to midnight",
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, ways in TIMES.items() for typed in ways.split("|")]
)
def test_one_time_of_day(typed, meant):
    assert time_of_day(read_hour(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "code"),
    [("0", "ambiguous-hours"), *((typed, "unreadable-hours") for typed in ("25", "8-9", "morning", "7:5"))],
)
def test_a_time_of_day_is_never_guessed(typed, code):
    with pytest.raises(Refusal) as refusal:
        read_hour(typed)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "typed",
    [*OFF, "Off", "I’m back", "Back.", "im back!", "I am back now 🎉", "“off”", "Turn it off", "Cancel"],
)
def test_words_for_off(typed):
    assert is_off(typed)
    assert read_quiet_hours(typed) is None
    assert typed == "0" or read_hour(typed) is None


@pytest.mark.parametrize("typed", ["back Friday", "I'm back on the 5th", "not back", "nov", "", "0-7"])
def test_words_that_do_not_mean_off(typed):
    assert not is_off(typed)
