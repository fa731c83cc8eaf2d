"""Each game's presenter."""

from bot.games import CLAN_LINES, LINE_OF_FOUR
from cogs.boards.presenter import Presenter
from cogs.clanlines import presenter as clanlines
from cogs.lineoffour import presenter as lineoffour

PRESENTERS: dict[str, Presenter] = {LINE_OF_FOUR.key: lineoffour, CLAN_LINES.key: clanlines}
