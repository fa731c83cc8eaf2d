"""What happened lately, kept so that a board can tell it. All of it is public."""

from dataclasses import dataclass

from rules.clanlines.moves import Move
from rules.grid import Square


@dataclass(frozen=True, slots=True)
class Event:
    turn: int
    seat: int
    move: Move
    roll: tuple[int, int] | None = None
    """The two numbers, if this move settled a roll."""
    piece: tuple[int, int] | None = None
    """The seat and letter index of the piece that moved or was removed."""
    origin: Square | None = None
    destination: Square | None = None
    """None if the piece left the board."""
    taken: tuple[int, int] | None = None
    drew_card: bool = False
