"""Boards in chats that the bot is not in. They fall behind once the last token dies, until the next tap.

A typed command posts a new board. The old one is deleted if its token lives, and otherwise stays and works.
"""

from contextlib import suppress

from bot.client import Interaction
from bot.errors import NoMatch, Refusal
from bot.matches.actions.finding import ById
from bot.matches.snapshot import Snapshot
from cogs.match.surfaces.board import PublicBoard
from cogs.ui import place
from cogs.ui.actions import Route

_MOVES = "play", "step"
"""Their own answer is the board."""


async def guest_match(interaction: Interaction, route: Route) -> Snapshot | None:
    """The match that the control names, if it is played in this chat and the bot is a guest to it."""
    if route.subject is not None and place.visit(interaction):
        with suppress(NoMatch):
            seen = await interaction.client.app.matches.look(place.actor(interaction), ById(route.subject))
            if seen.match.visit and seen.match.channel == interaction.channel_id:
                return seen
    return None


class GuestBoard(PublicBoard):
    async def answer(self, route: Route) -> None:
        """Only the first response can change the tapped message, so a board that is behind gets that."""
        interaction = self.interaction
        if (seen := await guest_match(interaction, route)) is None:
            await super().answer(route)
            return
        is_retired = interaction.message is not None and interaction.message.id != seen.match.board
        if (seen.match.repost or is_retired) and route.action not in _MOVES:
            await self.show(seen)
        try:
            await super().answer(route)
        except Refusal:
            latest = await self.app.matches.look(place.actor(interaction), ById(seen.match.id))
            is_behind = is_retired or not self.app.boards.on_screen.is_current(latest)
            if is_behind and not interaction.response.is_done():
                await self.show(latest)
            raise
