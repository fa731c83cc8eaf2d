"""`/play`, and the controls of its panel."""

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.locales import N_, _
from bot.matches.actions.finding import ById
from bot.matches.game.registry import GAMES
from bot.matches.inbox import QueueSpot
from cogs.match.controls import starting
from cogs.match.door import panel
from cogs.match.screens import buttons, solo
from cogs.match.screens.solo import Wishes
from cogs.match.surfaces import access, desk_boards
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, route, rows


class Door(Cog):
    @app_commands.command(description=N_("Start here: your turns, the computer, a friend, or a puzzle"))
    async def play(self, interaction: Interaction) -> None:
        await panel.show(interaction)

    @action("door")
    async def door(self, interaction: Interaction) -> None:
        await panel.show(interaction)

    @action("solo")
    async def solo(self, interaction: Interaction, text: str) -> None:
        wishes = Wishes.read(text)
        seats = wishes.seats(interaction.user.id)
        await starting.open_match(interaction, wishes.game.key, seats, wishes.terms, wishes.options)

    @action("solo-options")
    async def solo_options(self, interaction: Interaction, text: str) -> None:
        practises = (await self.app.people.settings(interaction.user.id)).practice
        await replies.show(interaction, solo.options_screen(Wishes.read(text), practises=practises))

    @action("sit")
    async def sit(self, interaction: Interaction, match_id: int) -> None:
        table = (await self.app.matches.look(actor(interaction), ById(match_id))).match
        joined = await self.app.matches.join(await access.actor_at(interaction, table), ById(match_id))
        await desk_boards.turns(interaction, QueueSpot(), last=joined.match, acted=True)

    @action("learn")
    async def learn(self, interaction: Interaction) -> None:
        courses = [
            Button(_("Learn {title}", title=game.title), route("tutorial", key, 0), ButtonStyle.primary)
            for key, game in GAMES.items()
            if game.tutorial
        ]
        invitation = _("### Learn to play\nEach game takes a minute or two to learn, by playing a few moves.")
        await replies.show(interaction, Screen([invitation, *rows(courses, 2), [buttons.menu()]]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Door(bot))
