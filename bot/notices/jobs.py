"""The jobs that reach Discord through the courier."""

from contextlib import suppress
from functools import partial

from bot.core import Core
from bot.matches.boards.boards import Boards
from bot.matches.boards.failures import Undeliverable
from bot.matches.rows import matches
from bot.notices import group_news
from bot.notices.board_job import BoardJob
from bot.notices.clock_job import ClockJob, send_digest
from bot.notices.courier import Courier
from bot.people.names import Name, Names
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane
from bot.store.transaction import Transaction


def lanes(core: Core, boards: Boards, names: Names, courier: Courier) -> list[Lane]:
    board_job = BoardJob(core, boards, courier)
    clock_job = ClockJob(core, board_job, courier)
    # A channel that is out of requests holds one place in a lane, so the lanes that send are wide.
    return [
        Lane(JobKind.BOARD, board_job, width=64),
        Lane(JobKind.QUICK_CLOCK, clock_job, width=32),
        Lane(JobKind.CLOCK, clock_job, width=32, gives_way=True),
        Lane(JobKind.DIGEST, partial(send_digest, core, courier), width=4, gives_way=True),
        Lane(JobKind.THREAD_LOCKED, core.in_one_write(_look_at_boards)),
        Lane(JobKind.SHARED_NEWS, partial(group_news.tell_group, core, courier)),
        Lane(JobKind.DELETE_MESSAGE, partial(_delete, courier), width=32),
        Lane(JobKind.LEARN_NAME, partial(_learn_name, names, courier), width=1),
    ]


async def _delete(courier: Courier, job: Job) -> None:
    with suppress(Undeliverable):
        await courier.delete(job.channel_id, job.subject)


async def _learn_name(names: Names, courier: Courier, job: Job) -> None:
    with suppress(Undeliverable):
        await names.keep([Name(None, job.subject, await courier.name_of(job.subject))])


def _look_at_boards(tx: Transaction, job: Job) -> None:
    for match in matches.open_in_channel(tx.db, job.subject):
        tx.schedule(JobKind.BOARD, match.id)
