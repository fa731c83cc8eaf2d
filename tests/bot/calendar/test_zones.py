import os
import subprocess
import sys
from datetime import datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from bot.calendar import read_zone, zone_label, zone_of, zone_suggestions, zones_like
from bot.errors import Refusal

ZONES = {
    "UTC": "utc|GMT|UTC+0|Etc/UTC|Greenwich Mean Time",
    "UTC+2": "UTC+2|+0200|GMT +02:00|utc plus 2|+2 GMT|Etc/GMT-2|UTC＋２",
    "UTC-5": "UTC−5|gmt -05:00|UTC–5|-5",
    "UTC+5:30": "UTC+5:30|+530|GMT+5.5|UTC+5.30",
    "UTC+5:45": "+05:45",
    "UTC-3:30": "-0330",
    "UTC+10": "+10",
    "UTC+13": "UTC+13",
    "Europe/London": "Europe/London|London|Glasgow|BST|GMT/BST|UK|UK time|Wales|Manchester|🇬🇧 London|Devon"
    "|I'm in Leeds|British Summer Time|London (GMT+1)|Newcastle, UK",
    "America/New York": " new york |America/New York|EST|E.S.T.|NYC|New York, NY, USA|Washington, D.C."
    "|Portland Maine|(UTC-05:00) Eastern Time (US & Canada)|eastern",
    "America/Chicago": "CST|Central Time|Texas|TX|Paris, TX|Saint Louis, MO",
    "America/Los Angeles": "PST/PDT|Pacific Standard Time|LA|Seattle|Portland, OR|Washington State",
    "America/Toronto": "London, Ontario|Montréal|Toronto Canada",
    "America/Vancouver": "Vancouver|Victoria BC",
    "America/St Johns": "St. John’s, NL|Newfoundland",
    "America/Sao Paulo": "São Paulo|sao paulo|Sa\u0303o Paulo",
    "Europe/Zurich": "Zürich|Zuerich",
    "Europe/Berlin": "München|Munich|Köln|Frankfurt|Germany",
    "Europe/Warsaw": "Łódź|Krakow",
    "Europe/Paris": "CET|Central European Summer Time",
    "Europe/Dublin": "Dublin|Ireland|Irish time",
    "Asia/Kolkata": "Delhi|Bombay|Bangalore|India Standard Time|Goa|IST (UTC+5:30)",
    "Asia/Karachi": "Islamabad",
    "Asia/Shanghai": "Beijing|China",
    "Australia/Perth": "Perth|Perth WA|AWST",
    "Australia/Sydney": "NSW|AEDT",
    "Pacific/Auckland": "NZ|Wellington|Hamilton, NZ",
    "Africa/Johannesburg": "Cape Town|SAST",
}


@pytest.mark.parametrize(
    ("typed", "shown"), [(typed, shown) for shown, ways in ZONES.items() for typed in ways.split("|")]
)
def test_time_zones(typed, shown):
    assert zone_label(read_zone(typed)) == shown


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("IST", ["Dublin", "Jerusalem", "Kolkata"]),
        ("AEST", ["Sydney", "Brisbane"]),
        ("MST", ["Denver", "Phoenix"]),
        ("Hyderabad", ["India", "Pakistan"]),
        ("Newcastle", ["England", "New South Wales"]),
        ("Georgia", ["Tbilisi", "New York"]),
        ("Washington", ["Los Angeles", "New York"]),
        ("Kent", ["United Kingdom", "Washington"]),
        ("WA", ["Los Angeles", "Perth"]),
        ("USA", ["New York", "Chicago", "Denver", "Los Angeles"]),
        ("UTC 2", ["UTC+2", "UTC-2"]),
    ],
)
def test_a_name_for_different_clocks_is_asked_about_and_each_is_suggested(typed, readings):
    with pytest.raises(Refusal) as refusal:
        read_zone(typed)
    assert refusal.value.code == "ambiguous-zone"
    for reading in readings:
        assert reading in str(refusal.value)
        assert any(reading in label for label, _zone in zone_suggestions(typed))


@pytest.mark.parametrize(
    "typed", ["UTC+15", "UTC-13", "+5:70", "Mars", "Asia", "east", "local", "Tokyo UTC-5", "../../etc/passwd"]
)
def test_a_zone_is_never_guessed(typed):
    with pytest.raises(Refusal) as refusal:
        read_zone(typed)
    assert refusal.value.code == "unknown-zone"


@pytest.mark.parametrize(
    ("stored", "hours", "label"),
    [
        ("Etc/GMT-2", 2, "UTC+2"),
        ("Etc/GMT+11", -11, "UTC-11"),
        ("UTC+2", 2, "UTC+2"),
        ("UTC+5:30", 5.5, "UTC+5:30"),
        ("UTC-3:30", -3.5, "UTC-3:30"),
        ("America/New_York", -4, "America/New York"),
    ],
)
def test_stored_zones(stored, hours, label):
    assert datetime(2026, 7, 1, tzinfo=zone_of(stored)).utcoffset() == timedelta(hours=hours)
    assert zone_label(stored) == label


def test_an_offset_of_whole_hours_is_still_a_name_in_the_database():
    assert ZoneInfo(read_zone("UTC+2")).utcoffset(None) == timedelta(hours=2)


def test_every_zone_is_read_by_its_name_and_its_label():
    assert "America/New_York" in zones_like("new y")
    for zone in zones_like(""):
        assert read_zone(zone) == read_zone(zone_label(zone)) == zone


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("lon", "Europe/London"),
        ("new y", "America/New_York"),
        ("münc", "Europe/Berlin"),
        ("portland, m", "America/New_York"),
        ("pacif", "America/Los_Angeles"),
        ("europe/li", "Europe/Lisbon"),
        ("+5:3", "UTC+5:30"),
        ("Aukcland", "Pacific/Auckland"),
    ],
)
def test_the_likeliest_suggestion_comes_first(typed, first):
    assert zone_suggestions(typed)[0][1] == first


@pytest.mark.parametrize(
    "typed", ["", "s", "utc+", "gmt-", "IST", "san", "port", "america/", "united", "dolores"]
)
def test_every_suggestion_is_read_by_its_label_and_its_value(typed):
    suggestions = zone_suggestions(typed)
    assert 0 < len(suggestions) <= 25
    for label, zone in suggestions:
        assert len(label) < 100
        assert read_zone(label) == read_zone(zone) == zone


def test_the_hosts_own_zone_files_are_never_read(tmp_path):
    (tmp_path / "Asia").mkdir()
    for name in ("Tokyo", "Atlantis"):
        (tmp_path / "Asia" / name).write_bytes(files("tzdata.zoneinfo").joinpath("UTC").read_bytes())
    script = """
import datetime, zoneinfo
read_before_us = zoneinfo.ZoneInfo("Asia/Tokyo")
from bot.calendar import zone_of, zones_like
print(zone_of("Asia/Tokyo").utcoffset(datetime.datetime(2026, 1, 1)), zones_like("Atlantis"))
"""
    environment = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"9:00:00 []\n"
