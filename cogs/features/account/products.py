"""The switch of `/settings practice`, where a learner meets it: after a first win, and in Options."""

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.features.account.players import PlayerChoices
from bot.locales import _
from bot.matches.actions.finding import ById
from cogs.match.screens import solo
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, lines, route, small


class Products(Cog):
    async def _choose(self, interaction: Interaction, hidden: int) -> None:
        await self.app.account.change_settings(actor(interaction), PlayerChoices(practice=bool(hidden)))

    @action("products")
    async def after_a_win(self, interaction: Interaction, hidden: int, match_id: int) -> None:
        match = (await self.app.matches.look(actor(interaction), ById(match_id))).match
        await self._choose(interaction, hidden)
        if hidden:
            text = lines(
                _("### Now you do the multiplying\nI'll ask you for the product of each move."),
                small(_("Quiz mode stays on in all your games, until you turn it off.")),
            )
        else:
            text = _("The buttons show their products again.")
        other_way = _("Show me the products") if hidden else _("Hide the products")
        row = [Button(other_way, route("products", int(not hidden), match_id))]
        if interaction.user.id in match.people:
            row.insert(0, Button(_("Rematch"), route("rematch", match_id), ButtonStyle.primary))
        await replies.show(interaction, Screen([text, row]))

    @action("solo-products")
    async def among_options(self, interaction: Interaction, hidden: int, text: str) -> None:
        wishes = solo.Wishes.read(text)
        await self._choose(interaction, hidden)
        await replies.show(interaction, solo.options_screen(wishes, practises=bool(hidden)))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Products(bot))
