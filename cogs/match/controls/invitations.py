"""The controls that get a match going."""

from bot.client import Factorline, Interaction
from bot.matches.actions.challenges import Terms
from bot.matches.actions.finding import ById
from bot.matches.game.registry import GAMES
from bot.matches.model import Seat
from cogs.match.controls import starting
from cogs.match.screens.invitation import offer_to_block
from cogs.match.surfaces.choice import show_match
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor


class Invitations(Cog):
    @action("accept")
    async def accept(self, interaction: Interaction, match_id: int) -> None:
        await show_match(interaction, await self.app.matches.accept(actor(interaction), ById(match_id)))

    @action("decline")
    async def decline(self, interaction: Interaction, match_id: int) -> None:
        declined = await self.app.matches.decline(actor(interaction), ById(match_id))
        await show_match(interaction, declined)
        if offer := offer_to_block(declined.match, interaction.user.id):
            await replies.show_as_it_is(interaction, offer, new=True)

    @action("withdraw")
    async def withdraw(self, interaction: Interaction, match_id: int) -> None:
        await show_match(interaction, await self.app.matches.withdraw(actor(interaction), ById(match_id)))

    @action("join")
    async def join(self, interaction: Interaction, match_id: int) -> None:
        await show_match(interaction, await self.app.matches.join(actor(interaction), ById(match_id)))

    @action("start")
    async def start(self, interaction: Interaction, match_id: int) -> None:
        await show_match(interaction, await self.app.matches.start(actor(interaction), ById(match_id)))

    @action("clan")
    async def emblem(self, interaction: Interaction, match_id: int, emblem: str) -> None:
        picked = await self.app.matches.pick_emblem(actor(interaction), ById(match_id), emblem)
        await show_match(interaction, picked)

    @action("fill")
    async def fill(self, interaction: Interaction, match_id: int, seat: int, level: str) -> None:
        filled = await self.app.matches.add_computer(actor(interaction), ById(match_id), seat, level)
        await show_match(interaction, filled)

    @action("table")
    async def table(self, interaction: Interaction, game: str) -> None:
        seats = [Seat(interaction.user.id), *starting.guest_seats(interaction, game)]
        await starting.open_match(interaction, game, seats, Terms(), GAMES[game].options_type())

    @action("quick")
    async def quick(self, interaction: Interaction, game: str, level: str) -> None:
        seats = [Seat(interaction.user.id), *[Seat(level=level)] * (GAMES[game].seats[0] - 1)]
        await starting.open_match(interaction, game, seats, Terms(first="me"), GAMES[game].options_type())

    @action("rematch")
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        await starting.rematch(interaction, match_id)

    @action("refit")
    async def easier_or_harder(self, interaction: Interaction, match_id: int, harder: int) -> None:
        await starting.rematch(interaction, match_id, bool(harder))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Invitations(bot))
