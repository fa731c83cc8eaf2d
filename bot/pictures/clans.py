"""The four clans of Clan Lines, as players know them."""

from dataclasses import dataclass

from rules.phrases import Phrase


@dataclass(frozen=True, slots=True)
class Clan:
    key: str
    name: Phrase
    emoji: str
    """Has the colour and shape of the clan's pieces, so that it serves as their legend in a message."""


CLANS: dict[str, Clan] = {
    clan.key: clan
    for clan in (
        Clan("stag", Phrase("Stag"), "🟥"),
        Clan("thistle", Phrase("Thistle"), "🟣"),
        Clan("eagle", Phrase("Eagle"), "🔶"),
        Clan("salmon", Phrase("Salmon"), "💙"),
    )
}
