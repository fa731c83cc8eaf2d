import gettext
from datetime import date, timedelta

import pytest
from babel import Locale

from bot.calendar import read_date
from bot.errors import Refusal
from bot.locales import ENGLISH, Language, day_in_words, speaking

FRIDAY = date(2026, 12, 25)

DAYS = {
    "2026-12-25": "today|25 Dec|Xmas",
    "2026-12-26": "tomorrow|Tmrw|tomorrow morning|Boxing Day|the weekend|24 hours",
    "2026-12-27": "the day after tomorrow|a couple of days|48h|Sun",
    "2026-12-28": "I'll be back on Monday|I am away until Monday|’til Mon.|Monday 9am|next Monday|Mon 28th"
    "|Monday next week|from today to Monday|after the weekend|24-28 Dec|28/12|12/28|28/12/26",
    "2026-12-31": "New Year’s Eve|end of the month|Thurs|the 31st",
    "2027-01-01": "2027-01-01|1 Jan|January 1st|1 jan 2027|until Friday|7 days|a week|this Friday|Friday."
    "|next week|next Friday|in one week's time|1/1|New Year's Day|first of January|“Friday” 🎉",
    "2027-01-03": "1 week and 2 days|1w2d|nine days",
    "2027-01-04": "10 days|in 10 days|for ten more days|+10d|a week on Monday|Monday week|10 days from now",
    "2027-01-05": "5 Jan 27|5-Jan-27|5 Jan '27|5 Jan 9am|5 Jan at 9|5 Jan 9:30 p.m.|5jan|05JAN2027|Jan. 5th"
    "|Jan 5, 2027|Jan-5-27|5th of January, 2027|the 5th|Tue 5th|Tuesday 5/1|Tuesday, January 5|5 Jan (Tue)"
    "|2027/1/5|20270105|2027-01-05T09:00:00Z|2027 Jan 5|５ Jan",
    "2027-01-08": "a fortnight|2 weeks’ time|two wks|Friday after next",
    "2027-01-15": "15/01/2027|01/15/2027|15.1.27|15.01.|1/15|15-1-2027|15 / 1 / 2027",
    "2027-01-21": "twenty-first of Jan",
    "2027-01-25": "a month",
    "2027-09-05": "5 Sept",
    "2026-01-05": "5 Jan 2026",
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, ways in DAYS.items() for typed in ways.split("|")]
)
def test_dates(typed, meant):
    assert read_date(typed, FRIDAY).isoformat() == meant


@pytest.mark.parametrize(
    ("typed", "today", "meant"),
    [
        ("01/12/2026", date(2026, 11, 20), date(2026, 12, 1)),
        ("29 Feb", date(2027, 12, 1), date(2028, 2, 29)),
        ("the 30th", date(2027, 1, 31), date(2027, 3, 30)),
        ("a month", date(2027, 1, 31), date(2027, 2, 28)),
    ],
)
def test_days_that_are_past_or_do_not_exist_are_not_readings(typed, today, meant):
    assert read_date(typed, today) == meant


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("01/02/2027", "2 January", "1 February"),
        ("1/2", "2 January", "1 February"),
        ("5-9 Jan", "5 January", "9 January"),
        ("Jan 5–27", "5 January", "27 January"),
        ("from 28 Dec to 3 Jan", "28 December", "3 January"),
        ("3-4 days", "28 December", "29 December"),
        ("next Sunday", "27 December", "3 January"),
        ("Monday 5 Jan", "4 January", "5 January"),
        ("5", "30 December", "5 January"),
        ("in 5", "30 December", "5 January"),
        ("next month", "1 January", "25 January"),
    ],
)
def test_both_readings_are_named(typed, first, second):
    with pytest.raises(Refusal, match=f" {first} or .* {second}") as refusal:
        read_date(typed, FRIDAY)
    assert refusal.value.code == "ambiguous-date"


UNREADABLE = (
    "31 Feb|soon|a few days|last Friday|not Friday|3 days ago|1.5 weeks|10 working days|13/13|9am|Jan 2027"
    "|from Monday|5 Jan Feb|10m|2027-13-01"
)


@pytest.mark.parametrize("typed", UNREADABLE.split("|"))
def test_a_date_is_never_guessed_from_part_of_the_text(typed):
    with pytest.raises(Refusal, match="5 Jan") as refusal:
        read_date(typed, FRIDAY)
    assert refusal.value.code == "unreadable-date"


@pytest.mark.parametrize("language", [ENGLISH, Language(Locale("de"), gettext.NullTranslations())])
def test_days_are_read_as_the_bot_writes_them(language):
    with speaking(language):
        for day in (FRIDAY + timedelta(ahead) for ahead in range(0, 366, 11)):
            for label in (day_in_words(day), day_in_words(day, year=True), day.isoformat()):
                assert read_date(label, FRIDAY) == day
