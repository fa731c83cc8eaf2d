"""The reminder of homework, and the job that keeps the one message of a class's games up to date."""

import logging
from dataclasses import replace
from functools import partial
from typing import Protocol

from msgspec import structs

from bot.core import Core
from bot.features.classes import games, limits, rows
from bot.features.classes.games import GamesOverview
from bot.features.classes.news import remind
from bot.matches.boards.failures import Undeliverable
from bot.store.jobs import Job, JobKind
from bot.store.schedule import Lane

log = logging.getLogger(__name__)


class ClassCourier(Protocol):
    async def show_games(self, overview: GamesOverview) -> int:
        """Gives the message that shows them."""


def lanes(core: Core, courier: ClassCourier) -> list[Lane]:
    return [
        Lane(JobKind.CLASS_GAMES, partial(_show, core, courier)),
        Lane(JobKind.HOMEWORK_REMINDER, core.in_one_write(remind)),
    ]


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
