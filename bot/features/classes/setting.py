"""Setting homework, and changing it without losing anyone's work."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec.structs import replace

from bot import calendar
from bot.clock import DAY, MINUTE
from bot.errors import Refusal
from bot.features.classes import access, homework, labels, limits, marks, rows, topics
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.model import (
    Class,
    HandIn,
    Homework,
    Member,
    Post,
    Register,
    Role,
    Sitting,
    is_set_for,
)
from bot.features.classes.news import HomeworkDue, HomeworkSet
from bot.learning.facts import QuestionKind
from bot.locales import _, day_in_words
from bot.people import channels, news, preferences
from bot.people.actor import Actor
from bot.store import tables
from bot.store.jobs import JobKind
from bot.store.sql import new_id
from bot.store.transaction import Transaction

USUAL_QUESTIONS = 20
USUAL_DAYS = 7
_TIMES_EACH_FACT = 2


@dataclass(frozen=True, slots=True)
class Wanted:
    """Homework as a tutor asks for it."""

    tables: str
    due: str | None = None
    questions: int | None = None
    kind: QuestionKind = QuestionKind.MULTIPLY
    learners: str | None = None
    repeats: bool = False


def _read_due(tx: Transaction, tutor: int, text: str | None) -> float:
    player = preferences.player(tx.db, tutor)
    today = player.day_at(tx.now)
    if not text:
        return player.moment_on(today + timedelta(USUAL_DAYS + 1)) - 1
    due = calendar.read_deadline(
        text, datetime.fromtimestamp(tx.now, calendar.zone_of(player.zone))
    ).timestamp()
    if due <= tx.now or (player.day_at(due) - today).days > limits.DAYS_TO_DO:
        raise Refusal(
            _(
                "I read that as {day}. Pick a time from now to {most} days ahead, like `Friday 9am` or "
                "`10 days`.",
                day=day_in_words(player.day_at(due), year=True),
                most=limits.DAYS_TO_DO,
            ),
            code="due-out-of-range",
        )
    return due


def _check_room(tx: Transaction, others: Sequence[Homework]) -> None:
    if sum(each.due > tx.now for each in others) >= limits.OPEN_HOMEWORK:
        raise Refusal(
            _(
                "A class can have up to {most} pieces of homework open at once. "
                "Wait until one is due, or withdraw one under **Homework** in `/class marks`.",
                most=limits.OPEN_HOMEWORK,
            ),
            code="too-much-open-homework",
        )
    if len(others) >= limits.HOMEWORK:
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


def schedule(tx: Transaction, work: Homework) -> None:
    tx.schedule(JobKind.HOMEWORK_REMINDER, work.id, reminder_time(work))
    tx.schedule(JobKind.HOMEWORK_DUE, work.id, work.due)


def _set(tx: Transaction, group: Class, work: Homework, chosen: Sequence[int]) -> Homework:
    rows.save_homework(tx.db, group, work)
    for user in chosen:
        marks.save_hand_in(tx.db, group, work.id, user, HandIn(), Sitting())
    news.post(tx, HomeworkSet(work.id), chosen, group.guild, wait=0)
    schedule(tx, work)
    if work.posts:
        tx.schedule(JobKind.HOMEWORK_POSTS, work.id)
    return work


def assign(
    tx: Transaction, actor: Actor, ref: ClassRef, wanted: Wanted, posted_here: bool = True
) -> tuple[Class, Homework]:
    """With `posted_here`, the caller posts it where it was set, unless it is for chosen learners."""
    roll = access.find(tx, actor, ref, Purpose.TEACH)
    group, here = roll.group, actor.venue.channel
    if posted_here and wanted.learners is None:
        channels.require_allowed(tx, actor.venue)
    (chosen_tables, facts), due = topics.read(wanted.tables), _read_due(tx, actor.user, wanted.due)
    chosen = [] if wanted.learners is None else labels.read_learners(tx, roll, wanted.learners)
    questions = wanted.questions or min(USUAL_QUESTIONS, _TIMES_EACH_FACT * len(facts) or USUAL_QUESTIONS)
    if not 1 <= questions <= limits.QUESTIONS:
        raise Refusal(_("Set from 1 to {most} questions.", most=limits.QUESTIONS), code="too-many-questions")
    _check_room(tx, rows.homework_of(tx.db, group.id))
    work = Homework(
        new_id(tx.db, tables.homework, tx.now, tx.rng),
        group.id,
        here,
        chosen_tables,
        wanted.kind,
        questions,
        tx.now,
        due,
        facts,
        for_some=bool(chosen),
        repeats=wanted.repeats,
        posts=() if chosen or (posted_here and here == group.channel) else (Post(group.channel),),
    )
    return group, _set(tx, group, work, chosen)


def assign_facts(tx: Transaction, actor: Actor, class_id: int, facts: str) -> tuple[Class, Homework]:
    """From the markbook. A second tap sets nothing more."""
    group = access.find(tx, actor, class_id, Purpose.TEACH).group
    for work in rows.homework_of(tx.db, class_id, tx.now):
        if (work.tables, work.facts) == topics.read(facts) and not work.for_some:
            return group, work
    return assign(tx, actor, class_id, Wanted(facts), posted_here=False)


def note_post(tx: Transaction, homework_id: int, post: Post) -> None:
    if (found := rows.load_homework_and_class(tx.db, homework_id)) is None:
        _take_down(tx, [post])
        return
    group, work = found
    posts = (*(each for each in work.posts if each.channel != post.channel), post)
    rows.save_homework(tx.db, group, replace(work, posts=posts))


def note_refused(tx: Transaction, homework_id: int, post: Post) -> None:
    """If it never reached the learners' channel, they are told privately."""
    if found := rows.load_homework_and_class(tx.db, homework_id):
        group, work = found
        rows.save_homework(tx.db, group, replace(work, posts=tuple(p for p in work.posts if p != post)))
        if post.message is None:
            learners = rows.roll_of(tx.db, group).having(Role.LEARNER)
            news.post(tx, HomeworkSet(work.id), learners, group.guild, wait=0)


def _take_down(tx: Transaction, posts: Sequence[Post]) -> None:
    for post in posts:
        if post.message:
            tx.schedule(JobKind.DELETE_MESSAGE, post.message, channel=post.channel)


def for_tutor(
    tx: Transaction, actor: Actor, homework_id: int, purpose: Purpose = Purpose.TEACH
) -> tuple[Register, Homework]:
    work = homework.load(tx, homework_id)
    return access.find(tx, actor, work.class_id, purpose), work


def move_date(tx: Transaction, actor: Actor, homework_id: int, text: str) -> Homework:
    roll, work = for_tutor(tx, actor, homework_id)
    work = replace(work, due=_read_due(tx, actor.user, text))
    _check_room(tx, [each for each in rows.homework_of(tx.db, work.class_id) if each.id != work.id])
    rows.save_homework(tx.db, roll.group, work)
    schedule(tx, work)
    tx.schedule(JobKind.HOMEWORK_POSTS, work.id)
    return work


def set_repeating(tx: Transaction, actor: Actor, homework_id: int, repeats: bool) -> Homework:
    roll, work = for_tutor(tx, actor, homework_id)
    if work.due <= tx.now:
        raise Refusal(
            _("That one is past. Open the latest under **Homework** in `/class marks`."), code="homework-past"
        )
    rows.save_homework(tx.db, roll.group, work := replace(work, repeats=repeats))
    return work


def _set_for(tx: Transaction, roll: Register, work: Homework) -> list[int]:
    def is_theirs(member: Member) -> bool:
        hand_ins = marks.hand_ins_of(tx.db, work.class_id, member.user) if work.for_some else {}
        return is_set_for(work, member, hand_ins)

    return [member.user for member in roll.members if member.role is Role.LEARNER and is_theirs(member)]


def excuse(tx: Transaction, actor: Actor, homework_id: int, user: int, excused: bool) -> Homework:
    roll, work = for_tutor(tx, actor, homework_id)
    if user not in _set_for(tx, roll, work):
        raise access.not_a_learner()
    marks.excuse(tx.db, roll.group, work.id, user, excused)
    return work


def withdraw(tx: Transaction, actor: Actor, homework_id: int) -> Homework:
    """The answers that were given still count in each learner's totals."""
    roll, work = for_tutor(tx, actor, homework_id)
    marks.forget_hand_ins(tx.db, work, [member.user for member in roll.members])
    rows.drop_homework(tx.db, homework_id)
    _take_down(tx, work.posts)
    return work


def remind(tx: Transaction, roll: Register, work: Homework) -> None:
    players = preferences.many_players(tx.db, _set_for(tx, roll, work))
    # The digest lists it already. Those who have finished drop out when the news is recalled.
    readers = (user for user, player in players.items() if not player.takes_digest)
    news.post(tx, HomeworkDue(work.id), readers, roll.group.guild, wait=0)


def set_again(tx: Transaction, roll: Register, work: Homework) -> None:
    """For the same hour of the week, by the first tutor's clock. At the class's limit, it stops."""
    rows.save_homework(tx.db, roll.group, replace(work, repeats=False))
    chosen = _set_for(tx, roll, work) if work.for_some else []
    if len(rows.homework_of(tx.db, work.class_id)) >= limits.HOMEWORK or (work.for_some and not chosen):
        return
    zone = calendar.zone_of(preferences.player(tx.db, roll.having(Role.TUTOR)[0]).zone)
    weeks = math.ceil((tx.now + DAY - work.due) / (7 * DAY))
    again = replace(
        work,
        id=new_id(tx.db, tables.homework, tx.now, tx.rng),
        set_at=tx.now,
        due=(datetime.fromtimestamp(work.due, zone) + timedelta(weeks=weeks)).timestamp(),
        posts=() if chosen else (Post(roll.group.channel),),
    )
    _set(tx, roll.group, again, chosen)
