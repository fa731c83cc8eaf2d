"""What a class does by itself: its public messages, reminders, summaries, and tidying up."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from msgspec import structs

from bot.core import Core
from bot.errors import TryLater
from bot.features.classes import games, limits, members, rows, setting, sharing
from bot.features.classes.games import GamesOverview
from bot.features.classes.model import Class, Homework, Post, Register, Role
from bot.features.classes.news import SUMMARY_LIFE, HomeworkSummary
from bot.matches.boards.failures import Undeliverable
from bot.people import news
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)


class ClassCourier(Protocol):
    async def show_games(self, overview: GamesOverview) -> int:
        """Gives the message that shows them."""

    async def show_homework(self, group: Class, work: Homework, post: Post) -> int:
        """Gives the message that shows it."""

    async def show_invitation(self, roll: Register, post: Post) -> None: ...

    async def remind_class(self, group: Class, work: Homework) -> None:
        """One line for everyone, which names nobody."""

    async def is_member(self, guild: int, user: int) -> bool | None:
        """Asks Discord. None if it refuses to say, as when the bot is not in that server."""


def lanes(core: Core, courier: ClassCourier) -> list[Lane]:
    return [
        Lane(JobKind.CLASS_GAMES, partial(_show, core, courier)),
        Lane(JobKind.CLASS_INVITATIONS, partial(_show_invitations, core, courier)),
        Lane(JobKind.HOMEWORK_POSTS, partial(_show_homework, core, courier)),
        Lane(JobKind.HOMEWORK_REMINDER, partial(_remind, core, courier)),
        Lane(JobKind.HOMEWORK_DUE, partial(_fall_due, core, courier)),
        Lane(JobKind.CLASS_HELD_WORK, partial(_settle_held_work, core, courier), width=2, gives_way=True),
        Lane(JobKind.CLASS_TIDY, core.in_one_write(members.tidy)),
    ]


def _roll(tx: Transaction, class_id: int) -> Register | None:
    group = rows.load(tx.db, class_id)
    return rows.roll_of(tx.db, group) if group else None


def _running(tx: Transaction, homework_id: int) -> tuple[Register, Homework] | None:
    """Reopening a class schedules its homework again."""
    if (found := rows.load_homework_and_class(tx.db, homework_id)) is None:
        return None
    group, work = found
    return (rows.roll_of(tx.db, group), work) if group.closed is None else None


async def _show_invitations(core: Core, courier: ClassCourier, job: Job) -> None:
    if roll := await core.read(_roll, job.subject):
        for post in roll.group.invitations:
            with suppress(Undeliverable):
                await courier.show_invitation(roll, post)


async def _show_homework(core: Core, courier: ClassCourier, job: Job) -> None:
    if found := await core.read(lambda tx: rows.load_homework_and_class(tx.db, job.subject)):
        group, work = found
        for post in work.posts:
            try:
                message = await courier.show_homework(group, work, post)
            except Undeliverable:
                await core.write(setting.note_refused, work.id, post)
            else:
                if message != post.message:
                    await core.write(setting.note_post, work.id, Post(post.channel, message))


def _remind_each(tx: Transaction, homework_id: int) -> None:
    if found := _running(tx, homework_id):
        setting.remind(tx, *found)


async def _remind(core: Core, courier: ClassCourier, job: Job) -> float | None:
    found = await core.read(_running, job.subject)
    if found is None or core.clock() >= found[1].due:
        return None
    roll, work = found
    if core.clock() < setting.reminder_time(work):
        return setting.reminder_time(work)
    # It goes whoever has finished, so that it says nothing of anyone.
    if not work.for_some and roll.having(Role.LEARNER):
        # The private reminders matter more, so they never wait for the channel.
        with suppress(Undeliverable, TryLater):
            await courier.remind_class(roll.group, work)
    await core.write(_remind_each, work.id)
    return None


def _sum_up(tx: Transaction, homework_id: int, tutors: list[int]) -> None:
    if (found := _running(tx, homework_id)) and found[1].due <= tx.now:
        roll, work = found
        still = set(tutors) & set(roll.having(Role.TUTOR))
        news.post(tx, HomeworkSummary(work.id), still, roll.group.guild, wait=0)
        if work.repeats:
            setting.set_again(tx, roll, work)


async def _fall_due(core: Core, courier: ClassCourier, job: Job) -> float | None:
    if (found := await core.read(_running, job.subject)) is None:
        return None
    roll, work = found
    if core.clock() < work.due:
        return work.due
    # The summary names learners, so a tutor who has left the server must not get it.
    is_worth_telling = core.clock() < work.due + SUMMARY_LIFE and roll.having(Role.LEARNER)
    tutors = roll.having(Role.TUTOR) if is_worth_telling else []
    await core.write(
        _sum_up, work.id, [each for each in tutors if await courier.is_member(roll.group.guild, each)]
    )
    return None


async def _settle_held_work(core: Core, courier: ClassCourier, job: Job) -> None:
    for guild in await core.read(sharing.servers_to_ask, job.subject):
        await core.write(sharing.settle, job.subject, guild, await courier.is_member(guild, job.subject))


async def _show(core: Core, courier: ClassCourier, job: Job) -> float | None:
    overview = await core.write(games.look, job.subject)
    if overview is None:
        return None
    afresh = replace(overview, games=structs.replace(overview.games, message=None))
    try:
        message = await courier.show_games(afresh if overview.comes_down else overview)
    except Undeliverable as refusal:
        log.warning("The games of class %d can't be shown: %s", overview.group.id, refusal)
    else:
        if message != overview.games.message:
            await core.write(games.note_message, job.subject, message, overview.comes_down)
    if overview.is_over:
        await core.write(lambda tx: rows.drop_games(tx.db, job.subject))
        return None
    return None if overview.games.matches else overview.games.created + limits.ROLL_CALL_LIFE
