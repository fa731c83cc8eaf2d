"""The moves and their notation, such as `roll:high:low:9x4`, `place:9x4:A` and `card:remove:3x7`."""

from dataclasses import dataclass
from functools import lru_cache

from rules.clanlines.parts import LETTERS, Die
from rules.errors import MalformedMove
from rules.grid import Direction, Square
from rules.phrases import Phrase


@dataclass(frozen=True, slots=True)
class Roll:
    first: Die
    second: Die
    values: tuple[int, int] | None = None
    """None until the dice are thrown."""

    @property
    def choice(self) -> "Roll":
        """Its dice, unthrown, with a high one first."""
        return Roll(self.first, self.second) if self.first is Die.HIGH else Roll(self.second, self.first)

    def __str__(self) -> str:
        shown = f":{self.values[0]}x{self.values[1]}" if self.values else ""
        return f"roll:{self.first}:{self.second}{shown}"


@dataclass(frozen=True, slots=True)
class Place:
    square: Square
    piece: int

    def __str__(self) -> str:
        return f"place:{self.square}:{LETTERS[self.piece]}"


@dataclass(frozen=True, slots=True)
class Nudge:
    """Nudge one's own piece on a rolled square, which uses the roll."""

    square: Square
    direction: Direction

    def __str__(self) -> str:
        return f"nudge:{self.square}:{self.direction}"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class PlayMultiplier:
    die: Die
    value: int | None = None
    """None until the die is thrown."""

    def __str__(self) -> str:
        return f"card:multiplier:{self.die}" + (f":{self.value}" if self.value else "")


@dataclass(frozen=True, slots=True)
class ChooseNumber:
    """The second half of Choose a multiplier."""

    number: int

    def __str__(self) -> str:
        return f"choose:{self.number}"


@dataclass(frozen=True, slots=True)
class PlayRemove:
    square: Square

    def __str__(self) -> str:
        return f"card:remove:{self.square}"


@dataclass(frozen=True, slots=True)
class PlayNudge:
    square: Square
    direction: Direction

    def __str__(self) -> str:
        return f"card:nudge:{self.square}:{self.direction}"


@dataclass(frozen=True, slots=True)
class PlayAgain:
    def __str__(self) -> str:
        return "card:again"


@dataclass(frozen=True, slots=True)
class Skip:
    """The clock cut the turn short. Logged by the referee, and never offered to a player."""

    def __str__(self) -> str:
        return "skip"


@dataclass(frozen=True, slots=True)
class Leave:
    """A player left, on their turn or not. Logged by the referee, and never offered to a player."""

    seat: int

    def __str__(self) -> str:
        return f"leave:{self.seat}"


CardPlay = PlayMultiplier | PlayRemove | PlayNudge | PlayAgain
Move = Roll | Place | Nudge | Pass | ChooseNumber | CardPlay | Skip | Leave

DIRECTIONS = {str(direction): direction for direction in Direction}


def read_square(notation: str) -> Square:
    row, column = notation.split("x")
    return Square(int(row), int(column))


@lru_cache(maxsize=1024)
def read_move(notation: str) -> Move:
    try:
        return _read(notation.split(":"))
    except (KeyError, ValueError):
        raise MalformedMove(
            Phrase("That is not a Clan Lines move. Use the buttons under the board.")
        ) from None


def _read(words: list[str]) -> Move:
    match words:
        case ["roll", first, second]:
            return Roll(Die(first), Die(second))
        case ["roll", first, second, values]:
            a, b = read_square(values)
            return Roll(Die(first), Die(second), (a, b))
        case ["place", square, letter]:
            return Place(read_square(square), list(LETTERS).index(letter))
        case ["nudge", square, direction]:
            return Nudge(read_square(square), DIRECTIONS[direction])
        case ["pass"]:
            return Pass()
        case ["choose", number]:
            return ChooseNumber(int(number))
        case ["card", "multiplier", die]:
            return PlayMultiplier(Die(die))
        case ["card", "multiplier", die, value]:
            return PlayMultiplier(Die(die), int(value))
        case ["card", "remove", square]:
            return PlayRemove(read_square(square))
        case ["card", "nudge", square, direction]:
            return PlayNudge(read_square(square), DIRECTIONS[direction])
        case ["card", "again"]:
            return PlayAgain()
        case ["skip"]:
            return Skip()
        case ["leave", seat]:
            return Leave(int(seat))
    raise ValueError(words)
