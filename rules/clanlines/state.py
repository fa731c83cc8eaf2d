"""The state of a Clan Lines game: a position that moves can be applied to."""

from dataclasses import dataclass
from typing import Self

from rules.clanlines import play
from rules.clanlines.moves import Move
from rules.clanlines.position import ROLLS, Position

__all__ = ["ROLLS", "State"]


@dataclass(frozen=True)
class State(Position):
    def apply(self, move: Move) -> Self:
        return play.apply(self, move)
