"""Doing homework: in rounds of up to ten questions, over as many sittings as it takes."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from bot.clock import MINUTE
from bot.errors import Refusal
from bot.features.classes import access, limits, marks, rows
from bot.features.classes.model import (
    Class,
    HandIn,
    Homework,
    HomeworkStatus,
    Member,
    Sitting,
    is_set_for,
    standing,
)
from bot.learning import practice
from bot.learning.answers import SITTING
from bot.learning.drill import QUESTIONS, Drill, Marking
from bot.locales import _
from bot.people import preferences
from bot.people.actor import Actor
from bot.store.transaction import Transaction

_LONGEST_FORM = 10 * MINUTE
"""One that was open for longer was put down, and says nothing of pace."""


class HomeworkGone(Refusal):
    def __init__(self) -> None:
        gone = _("That homework was withdrawn, or its class was closed. You can still use `/practice`.")
        super().__init__(gone, code="homework-gone")


@dataclass(frozen=True, slots=True)
class Task:
    """A piece of homework, as one learner stands with it."""

    group: Class
    member: Member
    homework: Homework
    hand_in: HandIn
    standing: HomeworkStatus


def _task(tx: Transaction, group: Class, member: Member, work: Homework, hand_in: HandIn) -> Task:
    player = preferences.player(tx.db, member.user)
    return Task(group, member, work, hand_in, standing(work, hand_in, player, tx.now))


def load(tx: Transaction, homework_id: int) -> Homework:
    if (work := rows.load_homework(tx.db, homework_id)) is None:
        raise HomeworkGone
    return work


def to_do(tx: Transaction, user: int) -> list[Task]:
    """The homework that they owe, in every server, in the order in which it is due."""
    tasks = []
    for group in rows.learning_in(tx.db, user):
        member = rows.member(tx.db, group.id, user)
        if member is None or preferences.removed_at(tx.db, group.guild) is not None:
            continue
        hand_ins = marks.hand_ins_of(tx.db, group.id, user)
        for work in rows.homework_of(tx.db, group.id, tx.now - limits.OVERDUE_LISTED):
            if is_set_for(work, member, hand_ins):
                tasks.append(_task(tx, group, member, work, hand_ins.get(work.id, HandIn())))
    return sorted((task for task in tasks if task.standing.is_owed), key=lambda task: task.homework.due)


def take_up(tx: Transaction, actor: Actor, homework_id: int) -> tuple[Task, Sitting]:
    work = load(tx, homework_id)
    group = access.load(tx, work.class_id)
    member, hand_ins = (
        access.require_learner(tx, group, actor),
        marks.hand_ins_of(tx.db, group.id, actor.user),
    )
    if not is_set_for(work, member, hand_ins):
        if work.for_some:
            raise HomeworkGone
        raise Refusal(
            _("That was due before you joined, so you needn't do it. Try `/practice` instead."),
            code="before-joining",
        )
    task = _task(tx, group, member, work, hand_ins.get(work.id, HandIn()))
    return task, marks.load_sitting(tx.db, work, actor.user)


def _next_round(tx: Transaction, task: Task, sitting: Sitting) -> Sitting:
    work, before = task.homework, sitting.drill
    earlier = (*sitting.earlier, *(problem.fact for problem in before.problems)) if before else ()
    drill = practice.deal(
        tx,
        task.member.user,
        before.serial + 1 if before else 0,
        work.tables,
        work.kind,
        count=min(QUESTIONS, work.questions - task.hand_in.asked),
        earlier=earlier,
        only=work.facts,
    )
    return replace(sitting, drill=drill, earlier=earlier, opened=None)


def _open_for(tx: Transaction, sitting: Sitting) -> float | None:
    seconds = None if sitting.opened is None else tx.now - sitting.opened
    return seconds if seconds is not None and 0 <= seconds <= _LONGEST_FORM else None


def resume(tx: Transaction, actor: Actor, homework_id: int, skipping: bool) -> tuple[Task, Drill | None]:
    """The round under way, or the next. None once there is nothing left to ask.

    `skipping` passes over the second tries that end a round.
    """
    task, sitting = take_up(tx, actor, homework_id)
    if sitting.drill is None or (sitting.drill.is_scored if skipping else sitting.drill.finished):
        if task.hand_in.finished is not None:
            if sitting.drill:
                marks.save_hand_in(tx.db, task.group, homework_id, actor.user, task.hand_in, Sitting())
            return task, None
        sitting = _next_round(tx, task, sitting)
    # Closing a form to work its answers out does not start its time again.
    if task.member.shares_pace and _open_for(tx, sitting) is None:
        sitting = replace(sitting, opened=tx.now)
    marks.save_hand_in(tx.db, task.group, homework_id, actor.user, task.hand_in, sitting)
    return task, sitting.drill


def answer(
    tx: Transaction, actor: Actor, homework_id: int, serial: int, typed: Mapping[int, str]
) -> tuple[Task, Marking]:
    """For someone known to be in its server. It is handed in with the last question's first answer."""
    task, sitting = take_up(tx, actor, homework_id)
    if sitting.drill is None or sitting.drill.serial != serial:
        raise Refusal(
            _("Those questions have gone by. Tap **Do homework** for the next ones."), code="question-gone"
        )
    marking = practice.take_form(
        tx, actor.user, sitting.drill, typed, task.group.guild, _open_for(tx, sitting)
    )
    shown = sitting.shown if tx.now - sitting.answered < SITTING else ()
    fresh = {problem.fact: right for problem, right in marking.first_tries if problem.fact not in shown}
    before, asked = task.hand_in, task.hand_in.asked + len(marking.first_tries)
    hand_in = before._replace(
        asked=asked,
        correct=before.correct + sum(fresh.values()),
        repeats=before.repeats + len(marking.first_tries) - len(fresh),
        finished=before.finished or (tx.now if asked >= task.homework.questions else None),
    )
    over = hand_in.finished and marking.drill.finished
    sitting = Sitting() if over else Sitting(marking.drill, sitting.earlier, (*shown, *fresh), tx.now)
    marks.save_hand_in(tx.db, task.group, homework_id, actor.user, hand_in, sitting)
    return _task(tx, task.group, task.member, task.homework, hand_in), marking
