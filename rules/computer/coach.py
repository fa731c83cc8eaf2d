"""The coach of Line of Four and Line of Six: a hint during a game, and a review after one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rules.computer.explain import explain, with_promise
from rules.computer.lessons import Lesson, last_word, lesson_of, plies_thrown_away
from rules.computer.lineoffour import choose
from rules.computer.masks import checkers
from rules.computer.proofs import Judge
from rules.computer.sixsolver import look_up
from rules.computer.solver import Solution
from rules.lineoffour import Move, State
from rules.phrases import Phrase

HINT_SECONDS = 2
_CHECKERS_TO_SOLVE_SIX = 10
"""Outside the book, an earlier position of Line of Six is seldom solved in the time of a hint."""
_PLIES_OF_AN_EASY_WIN = 7


@dataclass(frozen=True, slots=True)
class Hint:
    nudge: Phrase
    """Where to look, without the move."""
    move: Move
    reason: Phrase
    line: tuple[int, ...]
    """The cells of the line that it is about, if any."""
    owner: int
    """The seat whose line that is."""
    winning: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Verdict:
    """Who wins with best play from here. No winner means a draw, if it is `known`."""

    winner: int | None
    known: bool
    plies: int | None
    """In Line of Six, only for a win within two moves."""


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that gave up a win or a draw, or much of the time left."""

    index: int
    seat: int
    better: Move


@dataclass(frozen=True, slots=True)
class Review:
    verdicts: tuple[Verdict, ...]
    """For the position before each move, and the one after the last."""
    mistakes: tuple[Mistake, ...]
    turning_point: Mistake | None
    """The last mistake, if the result that it led to stood to the end."""
    collapse: Mistake | None = None
    """In a game that never turned: the move that hastened the loser's defeat the most."""
    lessons: tuple[Lesson, ...] = ()
    """The most useful first. Whoever lost has at least one."""


def hint(state: State, *, conceal: bool = False) -> Hint:
    """`conceal` leaves out the move's product, which a player in quiz mode is about to be asked for."""
    solvable = state.line == 4 or checkers(state) >= _CHECKERS_TO_SOLVE_SIX or look_up(state)
    found = Judge(state, HINT_SECONDS).solve(state) if solvable else Solution(False, None, None, None)
    # The unfinished search of Four has a move that held out. That of Six has nothing to say.
    sound = found.known or (state.line == 4 and not state.can_swap)
    move = found.move if sound and found.move else choose(state, "perfect", seed=0, seconds=HINT_SECONDS / 2)
    nudge, reason, line, is_theirs, winning = explain(state, move, conceal=conceal)
    if found.winner == state.to_move and found.plies != 1 and (found.plies or 0) <= _PLIES_OF_AN_EASY_WIN:
        reason = with_promise(reason, found.plies)
    return Hint(nudge, move, reason, line, state.to_move ^ is_theirs, winning)


def review(start: State, moves: Sequence[Move], seconds: float = 20, *, loser: int | None = None) -> Review:
    """Solves every position of a game. The earliest stay unknown if time runs out.

    `loser` is the seat that lost a game which was cut short, as by resigning.
    """
    states = list(accumulate(moves, State.apply, initial=start))
    judge = Judge(start, seconds)
    lessons = [] if loser is None or states[-1].outcome else [last_word(judge, len(moves), states[-1], loser)]
    # From the end backwards: late positions are quick, and what they prove helps with the earlier ones.
    for index in reversed(range(len(moves))):
        if lesson := lesson_of(judge, index, states[index], moves[index]):
            lessons.append(lesson)
    lessons.sort(key=lambda lesson: lesson.urgency)
    solutions = [judge.solve(state) for state in states]
    verdicts = tuple(Verdict(found.winner, found.known, found.plies) for found in solutions)
    mistakes = tuple(
        Mistake(index, states[index].to_move, before.move)
        for index, (before, after) in enumerate(pairwise(solutions))
        if before.known and after.known and before.winner != after.winner and before.move
    )
    if not mistakes:
        return Review(verdicts, (), None, _collapse(states, solutions), tuple(lessons))
    results_since = {verdict.winner for verdict in verdicts[mistakes[-1].index + 1 :] if verdict.known}
    return Review(verdicts, mistakes, mistakes[-1] if len(results_since) == 1 else None, None, tuple(lessons))


def _collapse(states: Sequence[State], solutions: Sequence[Solution]) -> Mistake | None:
    worst, found = 0, None
    for index, (before, after) in enumerate(pairwise(solutions)):
        seat = states[index].to_move
        thrown_away = plies_thrown_away(seat, before, after)
        if thrown_away > worst and before.move and (after.plies or 0) <= _PLIES_OF_AN_EASY_WIN:
            worst, found = thrown_away, Mistake(index, seat, before.move)
    return found
