"""A desk's own buttons."""

from bot.client import Factorline, Interaction
from bot.matches.inbox import QueueSpot
from cogs.match.door import panel
from cogs.match.screens import buttons, desk
from cogs.match.screens import desk_address as desks
from cogs.match.screens.board import match_screen
from cogs.match.screens.desk_address import DeskAddress, Verb
from cogs.match.surfaces import desk_boards
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Menu, Screen


class Desks(Cog):
    @action("turns")
    async def turns(self, interaction: Interaction) -> None:
        await desk_boards.turns(interaction, QueueSpot())

    @action(desks.ACTION)
    async def desk(self, interaction: Interaction, verb: str, text: str) -> None:
        at = DeskAddress.read(text)
        if verb == Verb.LEAVE:
            await panel.show(interaction)
        elif verb == Verb.SKIP:
            await desk_boards.turns(interaction, at.skipped_to or QueueSpot(), skip=at.match)
        else:
            await desk_boards.desk(interaction, at)

    @action("resume")
    async def resume(self, interaction: Interaction, match_id: int) -> None:
        await desk_boards.desk(interaction, DeskAddress(match_id))

    @action("share")
    async def share(self, interaction: Interaction, match_id: int) -> None:
        place.require_audience(interaction)
        seen = await self.app.matches.result_to_share(actor(interaction), match_id)

        def result() -> Screen:
            board = match_screen(seen, place.abilities(interaction))
            shown = [block for block in board.blocks if not isinstance(block, list | Menu)]
            return Screen([*shown, desk.head_start(seen.match), [buttons.play()]])

        await replies.share(interaction, result)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Desks(bot))
