"""Setting homework, and doing it: in rounds of up to ten questions, over as many sittings as it takes."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta

from bot import calendar
from bot.clock import DAY, MINUTE
from bot.errors import Refusal
from bot.features.classes import access, limits, marks, rows
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.model import Class, HandIn, Homework, HomeworkStatus, Role, Sitting, standing
from bot.learning import practice
from bot.learning.drill import QUESTIONS, Drill, Marking
from bot.learning.facts import QuestionKind
from bot.learning.reading import read_tables
from bot.locales import _, day_in_words
from bot.people import channels, preferences
from bot.people.actor import Actor
from bot.store import jobs, tables
from bot.store.sql import new_id
from bot.store.transaction import Transaction

USUAL_QUESTIONS = 20
USUAL_DAYS = 7


@dataclass(frozen=True, slots=True)
class Wanted:
    """Homework as a tutor asks for it."""

    tables: str
    due: str | None = None
    questions: int = USUAL_QUESTIONS
    kind: QuestionKind = QuestionKind.MULTIPLY


@dataclass(frozen=True, slots=True)
class Task:
    """A piece of homework, as one learner stands with it."""

    group: Class
    homework: Homework
    hand_in: HandIn
    now: float

    @property
    def standing(self) -> HomeworkStatus:
        return standing(self.homework, self.hand_in, self.now)


def _read_due(tx: Transaction, tutor: int, text: str | None) -> float:
    player = preferences.player(tx.db, tutor)
    today = player.day_at(tx.now)
    day = calendar.read_date(text, today) if text else today + timedelta(USUAL_DAYS)
    if not 0 <= (day - today).days <= limits.DAYS_TO_DO:
        raise Refusal(
            _(
                "I read that as {day}. Pick a day from today to {most} days ahead, like `Friday` or "
                "`10 days`.",
                day=day_in_words(day, year=True),
                most=limits.DAYS_TO_DO,
            ),
            code="due-out-of-range",
        )
    return player.moment_on(day + timedelta(1)) - 1


def _check_room(tx: Transaction, group: Class, questions: int) -> None:
    if not 1 <= questions <= limits.QUESTIONS:
        raise Refusal(_("Set from 1 to {most} questions.", most=limits.QUESTIONS), code="too-many-questions")
    earlier = rows.homework_of(tx.db, group.id)
    if sum(each.due >= tx.now for each in earlier) >= limits.OPEN_HOMEWORK:
        raise Refusal(
            _(
                "A class can have up to {most} pieces of homework open at once. "
                "Wait until one is due, or withdraw one under **Homework** in `/class marks`.",
                most=limits.OPEN_HOMEWORK,
            ),
            code="too-much-open-homework",
        )
    if len(earlier) >= limits.HOMEWORK:
        raise Refusal(
            _(
                "A class can have up to {most} pieces of homework in all. "
                "Save its spreadsheet from `/class marks`, and start a new class.",
                most=limits.HOMEWORK,
            ),
            code="too-much-homework",
        )


def reminder_time(work: Homework) -> float:
    """A day and a quarter ahead, which is the evening before its last day. Half-way, if that is later."""
    return max(work.due - 1.25 * DAY, (work.set_at + work.due) / 2, work.set_at + MINUTE)


def assign(tx: Transaction, actor: Actor, ref: ClassRef, wanted: Wanted) -> tuple[Class, Homework]:
    group = access.find(tx, actor, ref, Purpose.TEACH).group
    channels.require_allowed(tx, actor.venue)
    chosen, due = read_tables(wanted.tables), _read_due(tx, actor.user, wanted.due)
    _check_room(tx, group, wanted.questions)
    work_id = new_id(tx.db, tables.homework, tx.now, tx.rng)
    work = Homework(
        work_id, group.id, actor.venue.channel, chosen, wanted.kind, wanted.questions, tx.now, due
    )
    rows.add_homework(tx.db, group, work)
    tx.schedule(jobs.JobKind.HOMEWORK_REMINDER, work.id, reminder_time(work))
    return group, work


def _load(tx: Transaction, homework_id: int) -> Homework:
    work = rows.load_homework(tx.db, homework_id)
    if work is None:
        raise Refusal(
            _("That homework was withdrawn, or its class was closed. You can still use `/practice`."),
            code="homework-gone",
        )
    return work


def for_tutor(tx: Transaction, actor: Actor, homework_id: int) -> Homework:
    work = _load(tx, homework_id)
    access.find(tx, actor, work.class_id, Purpose.TEACH)
    return work


def withdraw(tx: Transaction, actor: Actor, homework_id: int) -> Homework:
    """The answers that were given still count in each learner's totals."""
    work = _load(tx, homework_id)
    roll = access.find(tx, actor, work.class_id, Purpose.TEACH)
    marks.forget_hand_ins(tx.db, work, roll.having(Role.LEARNER))
    rows.drop_homework(tx.db, homework_id)
    return work


def to_do(tx: Transaction, user: int) -> list[Task]:
    """Their unfinished homework in every server, in the order in which it is due."""
    tasks = []
    for group in rows.of_user(tx.db, user, [Role.LEARNER]):
        member = rows.member(tx.db, group.id, user)
        if member is None or preferences.removed_at(tx.db, group.guild) is not None:
            continue
        hand_ins = marks.hand_ins_of(tx.db, group.id, user)
        for work in rows.homework_of(tx.db, group.id, max(member.joined, tx.now - limits.OVERDUE_LISTED)):
            if hand_ins[work.id].finished is None:
                tasks.append(Task(group, work, hand_ins[work.id], tx.now))
    return sorted(tasks, key=lambda task: task.homework.due)


def _take_up(tx: Transaction, actor: Actor, homework_id: int) -> tuple[Task, Sitting]:
    work = _load(tx, homework_id)
    group = access.load(tx, work.class_id)
    if access.require_learner(tx, group, actor).joined > work.due:
        raise Refusal(
            _("That was due before you joined, so you needn't do it. Try `/practice` instead."),
            code="before-joining",
        )
    hand_in, sitting = marks.load_hand_in(tx.db, work, actor.user)
    return Task(group, work, hand_in, tx.now), sitting


def resume(tx: Transaction, actor: Actor, homework_id: int) -> tuple[Task, Drill | None]:
    """The round under way, or the next. None once there is nothing left to ask."""
    task, sitting = _take_up(tx, actor, homework_id)
    work, before = task.homework, sitting.drill
    if before and not before.finished:
        return task, before
    if task.hand_in.finished is not None:
        return task, None
    earlier = (*sitting.earlier, *(problem.fact for problem in before.problems)) if before else ()
    count = min(QUESTIONS, work.questions - task.hand_in.asked)
    serial = before.serial + 1 if before else 0
    drill = practice.deal(tx, actor.user, serial, work.tables, work.kind, count=count, earlier=earlier)
    marks.save_hand_in(tx.db, task.group, work.id, actor.user, task.hand_in, Sitting(drill, earlier))
    return task, drill


def answer(
    tx: Transaction, actor: Actor, homework_id: int, serial: int, typed: Mapping[int, str]
) -> tuple[Task, Marking]:
    """It is handed in with the last first try. Second tries are for the learner's own good."""
    task, sitting = _take_up(tx, actor, homework_id)
    if sitting.drill is None or sitting.drill.serial != serial:
        raise Refusal(
            _("Those questions have gone by. Tap **Do homework** for the next ones."), code="question-gone"
        )
    marking, before = practice.take_form(tx, actor.user, sitting.drill, typed), task.hand_in
    asked = before.asked + len(marking.first_tries)
    correct = before.correct + sum(right for _problem, right in marking.first_tries)
    finished = before.finished or (tx.now if asked >= task.homework.questions else None)
    hand_in = HandIn(asked, correct, finished)
    sitting = Sitting() if finished and marking.drill.finished else Sitting(marking.drill, sitting.earlier)
    marks.save_hand_in(tx.db, task.group, homework_id, actor.user, hand_in, sitting)
    return Task(task.group, task.homework, hand_in, tx.now), marking
