"""Each game's replay. Both raise `ValueError` if the last position alone takes more than `limit` bytes."""

from collections.abc import Sequence

from bot.pictures import Picture, clanlines, lineoffour
from bot.pictures.animation import MOST_FRAMES, animate
from bot.pictures.text import clanlines as clanlines_text
from bot.pictures.text import lineoffour as lineoffour_text
from rules.clanlines import State as ClanLinesState
from rules.lineoffour import State as LineOfFourState

__all__ = ["MOST_FRAMES", "clanlines_replay", "lineoffour_replay"]


def lineoffour_replay(states: Sequence[LineOfFourState], *, limit: int) -> Picture:
    last = states[-1]
    return animate(
        states,
        lineoffour.scene,
        title=lineoffour_text.title(last),
        ending=lineoffour_text.result(last) if last.outcome else "",
        filename="lineoffour-replay.gif",
        limit=limit,
    )


def clanlines_replay(states: Sequence[ClanLinesState], clans: Sequence[str], *, limit: int) -> Picture:
    last = states[-1]
    return animate(
        states,
        lambda state: clanlines.scene(state, clans),
        title="Clan Lines",
        ending=clanlines_text.result(last, clans) if last.outcome else "",
        filename="clanlines-replay.gif",
        limit=limit,
    )
