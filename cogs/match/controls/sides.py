"""Team games, for every game: what `teams` and `captain` share, and the controls for joining and leaving."""

from collections.abc import Sequence

import discord

from bot.client import Factorline, Interaction
from bot.locales import N_, _
from bot.matches.actions import teams
from bot.matches.actions.finding import ById
from bot.matches.game.registry import GAMES
from bot.matches.model import Seat
from cogs.match.controls import which
from cogs.match.surfaces import board, receipts
from cogs.match.surfaces.choice import show_match
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import Option
from cogs.ui.place import actor

_VOTES = {
    "30s": N_("30 seconds"),
    "1m": N_("1 minute"),
    "2m": N_("2 minutes"),
    "5m": N_("5 minutes"),
    "1h": N_("1 hour"),
    "1d": N_("1 day"),
}
OPTIONS: dict[str, Option] = {
    "role1": N_("The role that plays as the first side. Leave out the roles for Join buttons"),
    "role2": N_("The role that plays as the second side"),
    "role3": N_("The role that plays as a third side"),
    "role4": N_("The role that plays as a fourth side"),
    "vote": (N_("Time for each vote (1 minute unless you choose)"), _VOTES),
    "captains": N_("A captain moves for each side, instead of a vote"),
    "first": (
        N_("Who moves first"),
        {"random": N_("random"), "me": N_("the first side"), "them": N_("the second side")},
    ),
    "player": N_("The side's new captain"),
}


def seats(
    interaction: Interaction, game: str, roles: Sequence[discord.Role | None], count: int | None = None
) -> list[Seat]:
    named = [role.id for role in roles if role]
    return teams.seats_for(GAMES[game], actor(interaction).venue, named, count)


async def name_captain(interaction: Interaction, game: str, player: discord.User) -> None:
    meant = await which.match_meant(interaction, game)
    named = await interaction.client.app.matches.name_captain(
        actor(interaction), meant, player.id, place.roles_of(player)
    )
    await show_match(interaction, named)


class Sides(Cog):
    @action("side")
    async def join(self, interaction: Interaction, match_id: int, team: str) -> None:
        joined = await self.app.matches.join_side(actor(interaction), ById(match_id), team)
        welcome = _(
            "You're in **{team}**! On your side's turn, pick a move on the board.", team=teams.team_name(team)
        )
        await replies.tell(interaction, welcome)
        board.lend_token(interaction, joined.match)
        await receipts.replace(interaction, joined.match)

    @action("leave-side")
    async def leave(self, interaction: Interaction, match_id: int) -> None:
        left = await self.app.matches.leave_side(actor(interaction), ById(match_id))
        await replies.tell(interaction, _("You've left your side. You can join one again at any time."))
        board.lend_token(interaction, left.match)
        await receipts.replace(interaction, left.match)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Sides(bot))
