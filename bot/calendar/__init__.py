"""Reads time zones, hours and dates as people type them."""

from bot.calendar.by_clock import offsets_in_use, zones_at
from bot.calendar.dates import away_suggestions, read_date
from bot.calendar.deadlines import read_deadline
from bot.calendar.hours import read_hour, read_quiet_hours
from bot.calendar.stored_zones import zone_label, zone_of
from bot.calendar.words import OFF, is_off
from bot.calendar.zones import UnknownZone, read_zone, zone_suggestions, zones_like

__all__ = [
    "OFF",
    "UnknownZone",
    "away_suggestions",
    "is_off",
    "offsets_in_use",
    "read_date",
    "read_deadline",
    "read_hour",
    "read_quiet_hours",
    "read_zone",
    "zone_label",
    "zone_of",
    "zone_suggestions",
    "zones_at",
    "zones_like",
]
