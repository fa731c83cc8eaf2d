"""The games on offer."""

from dataclasses import dataclass

from rules import clanlines, lineoffour
from rules.game import Rules


@dataclass(frozen=True)
class Game:
    key: str
    """Also the name of its slash command."""
    title: str
    rules: Rules
    most_seats: int
    takebacks: bool
    """Only where nothing is hidden or left to chance."""


LINE_OF_FOUR = Game("lineoffour", "Line of Four", lineoffour, most_seats=2, takebacks=True)
CLAN_LINES = Game("clanlines", "Clan Lines", clanlines, most_seats=4, takebacks=False)
GAMES = {game.key: game for game in (LINE_OF_FOUR, CLAN_LINES)}

LINE_OF_SIX = "lineofsix"
STRONGEST = "strongest"
"""The top level's name in Line of Six, where its search is not perfect."""
LADDERS = {LINE_OF_FOUR.key: LINE_OF_FOUR.title, LINE_OF_SIX: "Line of Six", CLAN_LINES.key: CLAN_LINES.title}
"""What is rated apart, with its title."""
