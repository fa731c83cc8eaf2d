"""A player's current puzzle, and their streak of daily ones. Days are counted in their own time zone."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from bot.errors import Refusal
from bot.locales import _
from bot.matches.model import Stored
from bot.store import learning, preferences
from bot.store.transaction import Transaction
from rules import lineoffour
from rules.lineoffour.position import read_position

_KIND = "puzzle"


class Puzzle(Stored, frozen=True):
    serial: int = 0
    """Rises with every change. Controls carry it."""
    position: str = ""
    win_in: int = 0
    log: tuple[str, ...] = ()
    day: int | None = None
    """Set if it is a daily puzzle."""
    shown_day: int | None = None
    """The last daily puzzle whose answer was asked for."""
    solved_day: int | None = None
    streak: int = 0
    best_streak: int = 0

    @property
    def state(self) -> lineoffour.State:
        state = read_position(self.position)
        for notation in self.log:
            state = state.apply(lineoffour.read_move(notation))
        return state

    @property
    def moves_left(self) -> int:
        return self.win_in - (len(self.log) + 1) // 2

    def streak_on(self, day: int) -> int:
        return self.streak if self.solved_day is not None and day - self.solved_day <= 1 else 0


def today(tx: Transaction, user: int) -> int:
    """Days since 1970."""
    return (preferences.player(tx.db, user).day_at(tx.now) - date(1970, 1, 1)).days


def current(tx: Transaction, user: int, serial: int) -> Puzzle:
    puzzle = learning.load_solo(tx.db, user, _KIND, Puzzle)
    if puzzle is None or puzzle.serial != serial:
        raise Refusal(
            _("That puzzle has moved on. Use its newest message, or `/lineoffour puzzle` for another."),
            code="puzzle-gone",
        )
    return puzzle


def _save(tx: Transaction, user: int, puzzle: Puzzle) -> Puzzle:
    puzzle = replace(puzzle, serial=puzzle.serial + 1)
    learning.save_solo(tx.db, user, _KIND, puzzle)
    return puzzle


def begin(tx: Transaction, user: int, position: str, win_in: int, day: int | None) -> Puzzle:
    before = learning.load_solo(tx.db, user, _KIND, Puzzle) or Puzzle()
    return _save(tx, user, replace(before, position=position, win_in=win_in, log=(), day=day))


def advance(tx: Transaction, user: int, serial: int, played: Sequence[lineoffour.Move]) -> Puzzle:
    puzzle = current(tx, user, serial)
    puzzle = replace(puzzle, log=(*puzzle.log, *map(str, played)))
    day = puzzle.day
    # Moving to an earlier time zone must not make a day count twice.
    if (
        puzzle.state.outcome
        and day is not None
        and day > (puzzle.solved_day or 0)
        and day != puzzle.shown_day
    ):
        streak = puzzle.streak_on(day) + 1
        puzzle = replace(puzzle, solved_day=day, streak=streak, best_streak=max(streak, puzzle.best_streak))
    return _save(tx, user, puzzle)


def give_up(tx: Transaction, user: int, serial: int) -> Puzzle:
    """Being shown the answer keeps a daily puzzle from counting."""
    puzzle = current(tx, user, serial)
    return _save(tx, user, replace(puzzle, shown_day=puzzle.shown_day if puzzle.day is None else puzzle.day))
