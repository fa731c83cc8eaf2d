"""A line is a run of moves by both sides, from where a match stands now."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Stale
from bot.matches.play import Play

Line = tuple[str, ...]
Lines = tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Walk:
    """A line that has been played out, and so is known to be legal."""

    end: Play
    moves: tuple[object, ...] = ()
    seats: tuple[int, ...] = ()
    """Who makes each move."""
    picks: bytes = b""
    """Each move's place among the legal ones."""

    @classmethod
    def along(cls, start: Play, line: Line) -> "Walk":
        walk = cls(start)
        for notation in line:
            walk = walk.then(start.rules.read_move(notation))
        return walk

    @classmethod
    def decoded(cls, start: Play, code: str) -> "Walk":
        walk = cls(start)
        try:
            for pick in urlsafe_b64decode(f"{code}=="):
                walk = walk.then(walk.end.state.legal_moves()[pick])
        except (IndexError, ValueError):
            raise Stale from None
        return walk

    def then(self, move: object) -> "Walk":
        """Raises `IllegalMove`."""
        state, end = self.end.state, self.end.after(move)
        pick = bytes([state.legal_moves().index(move)])
        return Walk(end, (*self.moves, move), (*self.seats, state.to_move), self.picks + pick)

    @property
    def line(self) -> Line:
        return tuple(map(str, self.moves))

    def code(self, *, undoing: int = 0) -> str:
        """Short enough for a control to carry a whole game, which the moves' notation is not."""
        return urlsafe_b64encode(self.picks[: len(self.picks) - undoing]).decode().rstrip("=")

    def ends_in_reply_by(self, seat: int) -> bool:
        return self.seats[-1:] == (seat,) and set(self.seats) != {seat}


def remaining(lines: Lines, played: Sequence[str]) -> Lines:
    """What is left of the lines that foresaw these moves."""
    count = len(played)
    return tuple(line[count:] for line in lines if line[:count] == tuple(played) and line[count:])


def contradicts(line: Line, new: Walk, seat: int) -> bool:
    """Whether they answer one move in two ways. A first move of one's own is no reply: it is made by hand."""
    pairs = enumerate(zip(line, new.line, strict=False))
    fork = next((index for index, (old, other) in pairs if old != other), 0)
    return fork > 0 and new.seats[fork] == seat


def with_line(lines: Lines, new: Line) -> Lines:
    """Of two lines where one begins the other, the longer says it all."""
    if any(line[: len(new)] == new for line in lines):
        return lines
    return *(line for line in lines if new[: len(line)] != line), new
