"""Reads several moves of Line of Four in a row, as people type them."""

import re

from bot.games.lineoffour.typed_moves import MOVES
from bot.matches.game.planning import Planner
from rules.lineoffour import Move, State
from rules.lineoffour.typed import reads_as_move, understand
from rules.typed import bare

_MOVE = re.compile(
    r"""
    [0-9]+ \ ? (?: [x×✕✖⨯╳❌*∗·⋅∙•хχ] | times | by ) \ ? [0-9]+ (?: \ ?=\ ? [0-9]+ )?
    # These signs also part moves, so they join only two lone digits with no space between.
    | [0-9] [,./&-] [0-9] (?! [0-9] | \ ?[x×*] )
    | marker \ (?: on\ )? [0-9]+
    | [^\s,;/|>→()`'"-]+
    """,
    re.VERBOSE,
)
_JOINING_WORDS = {"then", "and", "."}


def _parts(text: str) -> list[str]:
    return [word for word in _MOVE.findall(bare(text)) if word not in _JOINING_WORDS]


class LinePlanner(Planner[State, Move]):
    example = "4x5 5x6 6x6 6x9"

    def split(self, text: str) -> list[str]:
        return _parts(MOVES.in_english(text, lambda english: all(map(reads_as_move, _parts(english)))))

    def read(self, state: State, text: str) -> Move:
        return understand(state, text)
