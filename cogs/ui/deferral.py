"""Discord gives an interaction three seconds. One that is still unanswered after two is deferred."""

import asyncio
import logging

from bot.client import Interaction
from cogs.ui.outgoing import DELIVERY_ERRORS

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 2.0
"""The rest is for the interaction's way here, and the deferral's way back."""

_KEY = "deferral"


class _Watch:
    def __init__(self, interaction: Interaction) -> None:
        self.deferring: asyncio.Task[None] | None = None
        self.timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._run_out, interaction)

    def _run_out(self, interaction: Interaction) -> None:
        if not interaction.response.is_done():
            self.deferring = asyncio.create_task(_defer(interaction))


async def _defer(interaction: Interaction) -> None:
    try:
        # Whether a deferral is private can't be changed later, and the answer may be a secret.
        await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
    except DELIVERY_ERRORS as error:
        log.warning("Could not defer an interaction: %r", error)


def watch(interaction: Interaction) -> None:
    """Call it from the task that answers the interaction."""
    interaction.extras[_KEY] = watching = _Watch(interaction)
    if task := asyncio.current_task():
        task.add_done_callback(lambda task: watching.timer.cancel())


async def take_over(interaction: Interaction) -> None:
    """Call it just before responding. Afterwards `interaction.response` says whether it was deferred."""
    watching: _Watch | None = interaction.extras.pop(_KEY, None)
    if watching:
        watching.timer.cancel()
        if watching.deferring:
            await watching.deferring
