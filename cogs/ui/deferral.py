"""Discord gives an interaction three seconds. One that is still unanswered after two is deferred."""

import asyncio
import logging

from bot.client import Interaction
from cogs.ui.exchange import exchange
from cogs.ui.outgoing import DELIVERY_ERRORS

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 2.0
"""The rest is for the interaction's way here, and the deferral's way back."""


async def _defer(interaction: Interaction) -> None:
    try:
        # Whether a deferral is private can't be changed later, and the answer may be a secret.
        await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
    except DELIVERY_ERRORS as error:
        log.warning("Could not defer an interaction: %r", error)


def watch(interaction: Interaction) -> None:
    """Call it from the task that answers the interaction."""
    noted = exchange(interaction)

    def run_out() -> None:
        if not interaction.response.is_done():
            noted.deferring = asyncio.create_task(_defer(interaction))

    noted.deferral_timer = timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, run_out)
    if task := asyncio.current_task():
        task.add_done_callback(lambda task: timer.cancel())


async def take_over(interaction: Interaction) -> None:
    """Call it just before responding. Afterwards `interaction.response` says whether it was deferred."""
    noted = exchange(interaction)
    if noted.deferral_timer:
        noted.deferral_timer.cancel()
    if noted.deferring:
        await noted.deferring
