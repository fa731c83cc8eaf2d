"""The job that keeps the one message of a class's games up to date."""

import logging
from dataclasses import replace

from msgspec import structs

from bot.core import Core
from bot.features.classes import games, limits, rows
from bot.notices.courier import Courier, Undeliverable
from bot.store.jobs import Job

log = logging.getLogger(__name__)


async def show(core: Core, courier: Courier, job: Job) -> float | None:
    overview = await core.write(games.look, job.subject)
    if overview is None:
        return None
    afresh = replace(overview, games=structs.replace(overview.games, message=None))
    try:
        message = await courier.show_class_games(afresh if overview.comes_down else overview)
    except Undeliverable as refusal:
        log.warning("The games of class %d can't be shown: %s", overview.group.id, refusal)
    else:
        if message != overview.games.message:
            await core.write(games.note_message, job.subject, message, overview.comes_down)
    if overview.is_over:
        await core.write(lambda tx: rows.drop_games(tx.db, job.subject))
        return None
    return None if overview.games.matches else overview.games.created + limits.ROLL_CALL_LIFE
