"""The part of a game that lets players try moves on an analysis board, and plan their replies."""

from abc import ABC, abstractmethod
from typing import Generic

from rules.game import MoveT, StateT


class Planner(ABC, Generic[StateT, MoveT]):
    """Only for two players, where nothing is hidden or left to chance."""

    example: str
    """A line as it is typed."""

    @abstractmethod
    def split(self, text: str) -> list[str]:
        """A typed line, as the text of each move."""

    @abstractmethod
    def read(self, state: StateT, text: str) -> MoveT:
        """Raises a `RulesError`."""
