"""What English speakers call their time zones.

Someone who writes EST in July means the clocks of New York, so each name stands for a place, with its
summer time. A name in wide use for different clocks is listed under each of them.
"""

_NAMES = {
    "UTC": "utc, gmt, ut, z, zulu, universal, coordinated universal, greenwich, greenwich mean",
    "America/New_York": "est, edt, et, eastern, us eastern, eastern us, east coast, est5edt, nyc, ny, dc",
    "America/Chicago": "cst, cdt, ct, central, us central, central us, cst6cdt",
    "America/Denver": "mst, mdt, mt, mountain, us mountain, mountain us, mst7mdt",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pst, pdt, pt, pacific, us pacific, pacific us, west, west coast, pst8pdt, la, sf",
    "America/Anchorage": "akst, akdt, akt, alaskan",
    "Pacific/Honolulu": "hst, hawaiian",
    "America/Halifax": "ast, adt, atlantic",
    "America/Puerto_Rico": "ast",
    "America/St_Johns": "nst, ndt, newfoundland",
    "America/Sao_Paulo": "brt",
    "Europe/London": "bst, british",
    "Europe/Dublin": "ist, irish",
    "Europe/Lisbon": "wet, west, western european, western europe",
    "Europe/Paris": "cet, cest, central european, central europe",
    "Europe/Athens": "eet, eest, eastern european, eastern europe",
    "Europe/Moscow": "msk",
    "Africa/Lagos": "wat, west africa, west african",
    "Africa/Maputo": "cat, central africa, central african",
    "Africa/Nairobi": "eat, east africa, east african",
    "Africa/Johannesburg": "sast, south african, joburg",
    "Asia/Jerusalem": "ist, idt",
    "Asia/Riyadh": "ast, arabia, arabian",
    "Asia/Dubai": "gst, gulf",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist, indian",
    "Asia/Kathmandu": "npt",
    "Asia/Bangkok": "ict, indochina",
    "Asia/Jakarta": "wib",
    "Asia/Singapore": "sgt",
    "Asia/Kuala_Lumpur": "myt, kl",
    "Asia/Hong_Kong": "hkt, hk",
    "Asia/Manila": "pht, phst, philippine",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst, australian western",
    "Australia/Adelaide": "acst, acdt, australian central",
    "Australia/Darwin": "acst",
    "Australia/Sydney": "aest, aedt, aet, australian eastern",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst, nzdt, nzt",
    "Pacific/Fiji": "fjt",
}


def zones_called(name: str) -> list[str]:
    return [zone for zone, names in _NAMES.items() if name in names.split(", ")]


def zones_called_like(start: str) -> list[str]:
    return [zone for zone, names in _NAMES.items() if f", {start}" in f", {names}"]
