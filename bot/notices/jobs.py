"""Which handler runs each kind of job, and the handlers that take only a few lines."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot import limits
from bot.core import Core
from bot.features.account import privacy
from bot.features.classes import jobs
from bot.features.classes.news import remind
from bot.features.daily.job import post_puzzle
from bot.features.tournaments import job as tournaments
from bot.matches import changes, computer
from bot.matches.actions import private, referee, voting
from bot.matches.boards.boards import Boards
from bot.matches.heartbeat import trusted_from
from bot.matches.model import Ending, Status
from bot.notices import group_news
from bot.notices.board_job import BoardJob
from bot.notices.clock_job import ClockJob
from bot.notices.courier import Courier, Undeliverable
from bot.people.names import Name, Names
from bot.store.jobs import Job, Kind
from bot.store.schedule import Handler
from bot.store.transaction import Transaction


def register(core: Core, boards: Boards, names: Names, courier: Courier) -> None:
    handle, board_job = core.scheduler.handle, BoardJob(core, boards, courier)

    def in_one_write(work: Callable[[Transaction, Job], float | None]) -> Handler:
        return lambda job: core.write(work, job)

    # A channel that is out of requests holds one place in a lane, so the lanes that send are wide.
    handle(Kind.BOARD, board_job, width=64, essential=False)
    handle(Kind.CLOCK, ClockJob(core, board_job, courier), width=32, gives_way=True)
    handle(Kind.SHARED_NEWS, partial(group_news.tell_group, core, courier), essential=False)
    handle(Kind.DELETE_MESSAGE, partial(_delete, courier), width=16, essential=False)
    handle(Kind.COMPUTER, partial(computer.take_turn, core), width=8)
    handle(Kind.SLOW_COMPUTER, partial(computer.take_turn, core), width=core.settings.workers + 1)
    handle(Kind.TOURNAMENT, partial(tournaments.advance, core, courier))
    handle(Kind.CLASS_GAMES, partial(jobs.show, core, courier), essential=False)
    handle(Kind.HOMEWORK_REMINDER, in_one_write(remind))
    handle(Kind.DAILY_PUZZLE, partial(post_puzzle, core, courier), width=4)
    handle(Kind.VOTE, in_one_write(_close_vote))
    handle(Kind.EXPIRY, in_one_write(_expire))
    handle(Kind.SET_ASIDE, in_one_write(_set_aside))
    handle(Kind.ERASE_USER, in_one_write(_go_on_erasing), width=1)
    handle(Kind.ERASE_SERVER, in_one_write(_erase_server), width=1)
    handle(Kind.LEARN_NAME, partial(_learn_name, names, courier), width=1, essential=False)


async def _delete(courier: Courier, job: Job) -> None:
    with suppress(Undeliverable):
        await courier.delete(job.channel_id, job.subject)


async def _learn_name(names: Names, courier: Courier, job: Job) -> None:
    with suppress(Undeliverable):
        await names.keep([Name(None, job.subject, await courier.name_of(job.subject))])


def _close_vote(tx: Transaction, job: Job) -> float | None:
    ballot = changes.change(tx, job.subject, voting.close_when_due, redraw=True).ballot
    return ballot.closes if ballot else None


def _expire(tx: Transaction, job: Job) -> float | None:
    match = changes.load(tx, job.subject, lock=True)
    if match.private:
        return private.close_if_abandoned(tx, match)
    if match.status is not Status.WAITING:
        return None
    due = max(match.created + limits.INVITATION_LIFE, trusted_from(tx, match.guild))
    if due > tx.now:
        return due
    changes.change(tx, match.id, partial(referee.cancel, reason=Ending.EXPIRED), redraw=True)
    return None


def _set_aside(tx: Transaction, job: Job) -> None:
    """Any change to a damaged match sets it aside first."""
    changes.change(tx, job.subject, lambda tx, match: match)


def _go_on_erasing(tx: Transaction, job: Job) -> None:
    privacy.erase_some(tx, job.subject)


def _erase_server(tx: Transaction, job: Job) -> float | None:
    trusted = trusted_from(tx, job.subject)
    return trusted if trusted > tx.now else privacy.erase_some_of_server(tx, job.subject)
