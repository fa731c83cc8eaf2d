"""The four clans of Clan Lines, as players know them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Clan:
    key: str
    name: str
    emoji: str
    """Has the colour and shape of the clan's pieces, so that it serves as their legend in a message."""


CLANS: dict[str, Clan] = {
    clan.key: clan
    for clan in (
        Clan("stag", "Stag", "🟥"),
        Clan("thistle", "Thistle", "🟣"),
        Clan("eagle", "Eagle", "🔶"),
        Clan("salmon", "Salmon", "💙"),
    )
}
