"""A learner's own drill, which lasts until they begin another."""

import dataclasses
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.errors import Refusal
from bot.learning import answers, drill, rows, syllabus
from bot.learning.drill import QUESTIONS, Drill, Grade, Marking
from bot.learning.facts import Fact, Problem, QuestionKind
from bot.learning.splits import Split, best_split
from bot.locales import _
from bot.people import preferences
from bot.store.transaction import Transaction


def deal(
    tx: Transaction,
    user: int,
    serial: int,
    tables: tuple[int, ...],
    kind: QuestionKind,
    *,
    count: int = QUESTIONS,
    earlier: Sequence[Fact] = (),
    timed: bool = False,
    only: Sequence[Fact] = (),
) -> Drill:
    day_at = preferences.player(tx.db, user).day_at
    memories = rows.memories(tx.db, user, day_at)
    facts = syllabus.pick(memories, tables, count, day_at(tx.now), tx.rng, earlier, only)
    problems = tuple(syllabus.pose(facts, tables, kind, tx.rng))
    return Drill(serial, problems, (Grade.WAITING,) * len(problems), tables, kind, tx.now if timed else None)


def take_form(
    tx: Transaction,
    user: int,
    before: Drill,
    typed: Mapping[int, str],
    guild: int | None,
    seconds: float | None = None,
) -> Marking:
    """`guild` is where it was sent from, and `seconds` how long it was open."""
    marking = drill.mark(before, typed)
    tries = [(problem.fact, correct) for problem, correct in marking.first_tries]
    pace = seconds / len(marking.tried + marking.unread) if seconds is not None and tries else None
    answers.record(tx, user, tries, guild=guild, pace=pace)
    return dataclasses.replace(marking, drill=_timed(_with_splits(tx, user, marking.drill), tx.now))


def _last_tries(tx: Transaction, user: int) -> dict[Fact, bool]:
    return {fact: tally.last_correct for fact, tally in rows.tallies(tx.db, user).items()}


def split_for(tx: Transaction, user: int, problem: Problem) -> Split:
    return best_split(problem, _last_tries(tx, user))


def _with_splits(tx: Transaction, user: int, marked: Drill) -> Drill:
    if not (missed := marked.marked(Grade.MISSED)):
        return marked
    last_tries = _last_tries(tx, user)
    splits = {index: best_split(marked.problems[index], last_tries) for index in missed}
    return replace(marked, splits=marked.splits | splits)


def _timed(marked: Drill, now: float) -> Drill:
    if marked.started is None or marked.seconds is not None or not marked.is_scored:
        return marked
    return replace(marked, seconds=round(now - marked.started))


def begin(tx: Transaction, user: int, tables: tuple[int, ...], kind: QuestionKind, timed: bool) -> Drill:
    before = rows.load_drill(tx.db, user)
    dealt = deal(tx, user, before.serial + 1 if before else 0, tables, kind, timed=timed)
    rows.save_drill(tx.db, user, dealt)
    return dealt


def current(tx: Transaction, user: int, serial: int, to_answer: bool = True) -> Drill:
    found = rows.load_drill(tx.db, user)
    if found is None or found.serial != serial or (to_answer and found.finished):
        raise Refusal(
            _("Those questions have gone by. Use the newest ones, or start again with `/practice`."),
            code="question-gone",
        )
    return found


def answer(
    tx: Transaction, user: int, serial: int, typed: Mapping[int, str] | str, guild: int | None
) -> Marking:
    """A form of release 0.1.0 sends one text, which is for the question that it showed."""
    before = current(tx, user, serial)
    if isinstance(typed, str):
        typed = {before.marked(Grade.MISSED, Grade.WAITING)[0]: typed}
    marking = take_form(tx, user, before, typed, guild)
    rows.save_drill(tx.db, user, marking.drill)
    return marking
