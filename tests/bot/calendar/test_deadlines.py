from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.calendar import offsets_in_use, read_deadline, read_zone, zones_at
from bot.errors import Refusal
from bot.locales.languages import in_language

NOW = datetime(2026, 3, 4, 14, 30, tzinfo=ZoneInfo("America/Los_Angeles"))
"""A Wednesday. The clocks go forward on the Sunday."""
DEADLINES = {
    "06 23:59": "Friday|Friday night|Friday midnight|2 days|6 March|Freitag",
    "06 09:00": "Friday 9am|9am Friday|fri at 9|Friday 9:00|Friday morning|by 9 a.m. on Friday|6 March 09:00"
    "|2026-03-06T09:00|Friday 9 o'clock",
    "09 18:00": "Monday 6pm|Monday at 6|Mon 18:00|Monday evening at 6|6 PM on Monday",
    "05 12:00": "tomorrow noon|tomorrow lunchtime|12pm",
    "04 16:30": "in 2 hours|2 hours|in two hrs|in 2h|2 hours from now|4:30pm|today 16:30|in 120 minutes",
    "04 15:00": "in half an hour|30 mins|3pm",
    "04 16:00": "in 1.5 hours|in an hour and 30 minutes",
    "08 15:30": "in 96 hours",
}
ABROAD = {
    "de": {"Freitag um 9": "06 09:00", "Montag 18 Uhr": "09 18:00", "in 2 Stunden": "04 16:30"},
    "fr": {
        "lundi 18h": "09 18:00",
        "vendredi à 9h30": "06 09:30",
        "dans 2 heures": "04 16:30",
        "18h": "04 18:00",
    },
    "es": {"el viernes a las 9": "06 09:00", "en 2 horas": "04 16:30", "mañana": "05 23:59"},
    "pt-BR": {"segunda às 18h": "09 18:00", "em 2 horas": "04 16:30", "amanhã": "05 23:59"},
}


@pytest.mark.parametrize(("due", "texts"), DEADLINES.items())
def test_a_deadline_keeps_its_hour(due, texts):
    assert {text: f"{read_deadline(text, NOW):%d %H:%M}" for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), due
    )


@pytest.mark.parametrize(("code", "wanted"), ABROAD.items())
def test_in_other_languages(code, wanted):
    with in_language(code):
        assert {text: f"{read_deadline(text, NOW):%d %H:%M}" for text in wanted} == wanted


@pytest.mark.parametrize("text", ["Friday 25:00", "Friday 13pm", "soon", "", "in hours"])
def test_no_part_of_a_deadline_is_dropped(text):
    with pytest.raises(Refusal):
        read_deadline(text, NOW)


def test_every_time_on_offer_leads_to_zones_that_can_be_stored():
    now = NOW.timestamp()
    offsets = offsets_in_use(now)
    assert {-660, -210, 0, 345, 840} <= set(offsets) and len(offsets) <= 45
    for offset in offsets:
        regions = zones_at(offset, now)
        assert 0 < len(regions) <= 25 and all(read_zone(each.zone) == each.zone for each in regions)
    london, accra = (
        next(each for each in zones_at(0, now) if each.has_summer_time == it) for it in (True, False)
    )
    assert london.zone == "Europe/London" and accra.name == "Abidjan"
