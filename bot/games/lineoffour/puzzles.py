"""A player's current puzzle, and their streak of daily ones. Days are counted in their own time zone."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import Refusal
from bot.games.lineoffour import puzzle_grades
from bot.learning import rows
from bot.locales import _
from bot.matches.game.days import day_number
from bot.matches.model import Stored
from bot.people import preferences
from bot.store.transaction import Transaction
from rules import lineoffour
from rules.lineoffour.position import read_position

_KIND = "puzzle"
_DAYS_KEPT = 4
"""All the dates that can be today somewhere, and the one before them."""
_REDEEMED_KEPT = 200

Source = tuple[int, int]
"""A match, and how many of its moves came before a position."""


class Attempt(Stored, frozen=True):
    """How one day's puzzle has gone."""

    misses: int = 0
    shown: bool = False
    """Its answer was asked for."""
    hinted: bool = False
    solution: tuple[str, ...] = ()
    """As far as they have got."""
    streak: int = 0
    """The days in a row up to this one, if it counted."""


class Puzzle(Stored, frozen=True):
    serial: int = 0
    """Rises whenever the moves on offer change. Controls carry it."""
    position: str = ""
    line: int = 4
    win_in: int = 0
    """0 if the task is to find the only move that holds."""
    log: tuple[str, ...] = ()
    day: int | None = None
    """Set if it is a daily puzzle."""
    source: Source | None = None
    """Set if it is a win that the player missed."""
    shown_day: int | None = None
    """The last daily puzzle whose answer was asked for."""
    solved_day: int | None = None
    streak: int = 0
    best_streak: int = 0
    attempts: dict[int, Attempt] = {}
    """By day, for the latest few."""
    redeemed: tuple[Source, ...] = ()
    """Missed wins that have since been solved."""
    grade: int = puzzle_grades.FIRST
    slipped: bool = False
    """This one has had a wrong try, a hint or its answer."""

    @property
    def is_graded(self) -> bool:
        """Only wins in Line of Four that are new to the player can be told apart by their length."""
        return self.line == 4 and self.win_in > 0 and self.source is None

    @property
    def state(self) -> lineoffour.State:
        return self.after(self.log)

    def after(self, log: Sequence[str]) -> lineoffour.State:
        state = read_position(self.position, self.line)
        for notation in log:
            state = state.apply(lineoffour.read_move(notation))
        return state

    @property
    def moves_left(self) -> int:
        return self.win_in - (len(self.log) + 1) // 2

    @property
    def is_solved(self) -> bool:
        if self.day is not None and self.attempt(self.day).streak:
            return True
        return self.state.outcome is not None if self.win_in else bool(self.log)

    @property
    def is_at_stake(self) -> bool:
        """Whether solving it would add to the streak."""
        return self.day is not None and not (self.is_solved or self.attempt(self.day).shown)

    def attempt(self, day: int) -> Attempt:
        """For a day that has no record, it is worked out from the streak."""
        if day in self.attempts:
            return self.attempts[day]
        days_ago = -1 if self.solved_day is None else self.solved_day - day
        return Attempt(
            shown=day == self.shown_day, streak=self.streak - days_ago if 0 <= days_ago < self.streak else 0
        )

    def streak_on(self, day: int) -> int:
        return self.streak if self.solved_day is not None and day - self.solved_day <= 1 else 0


def today(tx: Transaction, user: int) -> int:
    """Days since 1970."""
    return day_number(tx.now, preferences.player(tx.db, user).zone)


def latest(tx: Transaction, user: int) -> Puzzle:
    return rows.load_solo(tx.db, user, _KIND, Puzzle) or Puzzle()


def current(tx: Transaction, user: int, serial: int) -> Puzzle:
    puzzle = latest(tx, user)
    if not puzzle.position or puzzle.serial != serial:
        raise Refusal(
            _("That puzzle has moved on. Use its newest message, or `/lineoffour puzzle` for another."),
            code="puzzle-gone",
        )
    return puzzle


def _save(tx: Transaction, user: int, puzzle: Puzzle, *, moved_on: bool = True) -> Puzzle:
    puzzle = replace(puzzle, serial=puzzle.serial + moved_on)
    rows.save_solo(tx.db, user, _KIND, puzzle)
    return puzzle


def _with_attempt(puzzle: Puzzle, day: int, attempt: Attempt) -> Puzzle:
    attempts = sorted((puzzle.attempts | {day: attempt}).items())
    return replace(puzzle, attempts=dict(attempts[-_DAYS_KEPT:]))


def begin(
    tx: Transaction,
    user: int,
    position: str,
    win_in: int,
    day: int | None,
    line: int = 4,
    source: Source | None = None,
) -> Puzzle:
    """A daily puzzle opens as it was left."""
    before = latest(tx, user)
    attempt = Attempt() if day is None else before.attempt(day)
    log = before.log if day is not None and day == before.day else attempt.solution
    slipped = bool(attempt.misses) or attempt.shown or attempt.hinted
    puzzle = replace(before, position=position, line=line, win_in=win_in, log=log, day=day, source=source)
    return _save(tx, user, replace(puzzle, slipped=slipped))


def advance(tx: Transaction, user: int, serial: int, played: Sequence[lineoffour.Move]) -> Puzzle:
    before = current(tx, user, serial)
    puzzle = replace(before, log=(*before.log, *map(str, played)))
    if puzzle.is_solved and puzzle.source:
        puzzle = replace(puzzle, redeemed=(*puzzle.redeemed, puzzle.source)[-_REDEEMED_KEPT:])
    if puzzle.is_solved and puzzle.is_graded and not puzzle.slipped:
        puzzle = replace(puzzle, grade=puzzle_grades.after_solving(puzzle.grade, puzzle.win_in))
    if (day := puzzle.day) is not None:
        puzzle = _with_attempt(puzzle, day, replace(puzzle.attempt(day), solution=puzzle.log))
        puzzle = _counted(puzzle, day) if puzzle.state.outcome and before.is_at_stake else puzzle
    return _save(tx, user, puzzle)


def _counted(puzzle: Puzzle, day: int) -> Puzzle:
    """A server's post may be a day ahead of a player, so a day can join two runs."""
    streak = puzzle.attempt(day - 1).streak
    while True:
        streak += 1
        puzzle = _with_attempt(puzzle, day, replace(puzzle.attempt(day), streak=streak))
        if not puzzle.attempt(day + 1).streak:
            break
        day += 1
    puzzle = replace(puzzle, best_streak=max(streak, puzzle.best_streak))
    return replace(puzzle, solved_day=day, streak=streak) if day >= (puzzle.solved_day or 0) else puzzle


def _slipped(puzzle: Puzzle) -> Puzzle:
    if puzzle.slipped or not puzzle.is_graded:
        return puzzle
    return replace(puzzle, slipped=True, grade=puzzle_grades.after_slipping(puzzle.grade, puzzle.win_in))


def miss(tx: Transaction, user: int, serial: int) -> Puzzle:
    puzzle = _slipped(current(tx, user, serial))
    if puzzle.day is not None and puzzle.is_at_stake:
        attempt = puzzle.attempt(puzzle.day)
        puzzle = _with_attempt(puzzle, puzzle.day, replace(attempt, misses=attempt.misses + 1))
    return _save(tx, user, puzzle, moved_on=False)


def take_hint(tx: Transaction, user: int, serial: int) -> Puzzle:
    """It costs a daily puzzle nothing."""
    puzzle = _slipped(current(tx, user, serial))
    if puzzle.day is not None:
        puzzle = _with_attempt(puzzle, puzzle.day, replace(puzzle.attempt(puzzle.day), hinted=True))
    return _save(tx, user, puzzle, moved_on=False)


def give_up(tx: Transaction, user: int, serial: int) -> Puzzle:
    """Being shown the answer keeps a daily puzzle from counting."""
    puzzle = _slipped(current(tx, user, serial))
    if (day := puzzle.day) is not None and puzzle.is_at_stake:
        puzzle = _with_attempt(replace(puzzle, shown_day=day), day, replace(puzzle.attempt(day), shown=True))
    return _save(tx, user, puzzle)
