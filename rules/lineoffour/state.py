"""A position in Line of Four or Line of Six, and how a move changes it."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from functools import cache
from typing import Self

from rules.errors import IllegalMove
from rules.game import Outcome
from rules.lineoffour.board import BLACK, CELLS, DIGITS, FREE, STANDARD_BOARD, WHITE, enclosed, lines_through
from rules.lineoffour.moves import Cover, Move, SetMarker, Swap
from rules.phrases import N_


class Opening(StrEnum):
    STANDARD = "standard"
    SPLIT = "split"
    SWAP = "swap"


class Why(Enum):
    GAME_OVER = N_("This game is over. Start a new one to play again.")
    NOT_A_DIGIT = N_("The markers only go on 1 to 9. Pick numbers from that track.")
    ONE_MARKER_FIRST = N_("In the split opening you set just one marker first. Give one number from 1 to 9.")
    TWO_FACTORS = N_("This move needs two numbers, one for each marker, like `4x7`.")
    KEEP_THE_MARKER = N_("The first marker stays on {high}. Use {high} as one of your two numbers.")
    BOTH_MOVED = N_(
        "You can move only one marker. They are on {low} and {high}, so keep one of those numbers."
    )
    NONE_MOVED = N_("The markers are already on {low} and {high}. Move one of them to another number.")
    COVERED = N_("{low} × {high} lands on a square that is already covered. Pick a free one.")
    NUMBER_COVERED = N_("{number} is already covered. Pick a free square.")
    OUT_OF_REACH = N_("No move covers {number} right now. Give two numbers, keeping one of the markers.")
    NOT_ON_BOARD = N_("{number} is not on the board. Give the two numbers to multiply, like `4x7`.")
    NO_SWAP = N_("You can swap only as the second move of a game with the swap opening. Make a move instead.")


@cache
def _keeping_one(markers: tuple[int, int]) -> list[tuple[Cover, int]]:
    """The pairs that keep a marker, if any is set, each with its product."""
    kept = set(markers) - {0} or DIGITS
    return [(cover, cover.product) for cover in sorted({Cover.of(a, b) for a in kept for b in DIGITS})]


@dataclass(frozen=True, slots=True)
class State:
    """
    >>> State().apply(Cover(4, 7)).markers
    (4, 7)
    """

    line: int = 4
    opening: Opening = Opening.STANDARD
    board: tuple[int, ...] = STANDARD_BOARD
    cells: str = FREE * CELLS
    markers: tuple[int, int] = (0, 0)
    """The smaller first; 0 is a marker that is not yet set."""
    turn: int = 0
    swapped: bool = False
    last_move: Move | None = None
    turned: tuple[int, ...] = ()
    """The cells that the last move turned."""
    winning_lines: tuple[tuple[int, ...], ...] = ()
    outcome: Outcome | None = None

    @property
    def to_move(self) -> int:
        return self.turn % 2

    def colour_of(self, seat: int) -> str:
        black_seat = 1 if self.swapped or self.opening is Opening.SPLIT else 0
        return BLACK if seat == black_seat else WHITE

    def cell_of(self, move: Cover) -> int:
        return self.board.index(move.product)

    @property
    def last_cell(self) -> int | None:
        """Where the newest checker lies."""
        return self.cell_of(Cover(*self.markers)) if self.markers[0] else None

    @property
    def can_swap(self) -> bool:
        return self.opening is Opening.SWAP and self.turn == 1

    @property
    def sets_one_marker(self) -> bool:
        return self.opening is Opening.SPLIT and self.turn == 0

    def covers(self) -> list[Cover]:
        """The legal moves that place a checker, in rising order."""
        if self.outcome or self.sets_one_marker:
            return []
        cells, cell_of = self.cells, self.board.index
        return [cover for cover, product in _keeping_one(self.markers) if cells[cell_of(product)] == FREE]

    def legal_moves(self) -> list[Move]:
        if self.sets_one_marker:
            return [SetMarker(digit) for digit in DIGITS]
        return [*self.covers(), Swap()] if self.can_swap else [*self.covers()]

    def view(self, seat: int | None) -> Self:
        return self

    def apply(self, move: Move) -> Self:
        if self.outcome:
            raise IllegalMove(Why.GAME_OVER)
        match move:
            case Swap():
                if not self.can_swap:
                    raise IllegalMove(Why.NO_SWAP)
                return replace(self, swapped=True, turn=self.turn + 1, last_move=move)
            case SetMarker(digit):
                if not self.sets_one_marker:
                    raise IllegalMove(Why.TWO_FACTORS)
                if digit not in DIGITS:
                    raise IllegalMove(Why.NOT_A_DIGIT)
                return replace(self, markers=(0, digit), turn=1, last_move=move)
            case Cover():
                self._check(move)
                return self._cover(move)

    def _check(self, move: Cover) -> None:
        low, high = self.markers
        if self.sets_one_marker:
            raise IllegalMove(Why.ONE_MARKER_FIRST)
        if not 1 <= move.low <= move.high <= 9:
            raise IllegalMove(Why.NOT_A_DIGIT)
        if (move.low, move.high) == self.markers:
            raise IllegalMove(Why.NONE_MOVED, low=low, high=high)
        if high and move.low not in self.markers and move.high not in self.markers:
            raise IllegalMove(Why.BOTH_MOVED if low else Why.KEEP_THE_MARKER, low=low, high=high)
        if self.cells[self.cell_of(move)] != FREE:
            raise IllegalMove(Why.COVERED, low=move.low, high=move.high)

    def _cover(self, move: Cover) -> Self:
        colour, cell = self.colour_of(self.to_move), self.cell_of(move)
        turned = enclosed(self.cells, cell, colour) if self.line == 6 else ()
        changed = (cell, *turned)
        marks = list(self.cells)
        for index in changed:
            marks[index] = colour
        cells = "".join(marks)
        lines = sorted({line for index in changed for line in lines_through(cells, index, self.line)})
        after = replace(
            self,
            cells=cells,
            markers=(move.low, move.high),
            turn=self.turn + 1,
            last_move=move,
            turned=turned,
            winning_lines=tuple(lines),
        )
        return after.judged()

    def judged(self) -> Self:
        """This state with its outcome, if the last move ended the game."""
        if self.winning_lines:
            reason = "four in a row" if self.line == 4 else "six in a row"
            return replace(self, outcome=Outcome(1 - self.to_move, reason))
        if not self.legal_moves():
            return replace(
                self, outcome=Outcome(None, "no move left" if FREE in self.cells else "board full")
            )
        return self
