"""Challenging someone without typing: from `/play`, or from their Apps menu."""

import discord
from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.clock import spell_length
from bot.locales import N_, _
from bot.matches.actions.challenges import Terms
from bot.matches.game.registry import LADDERS, default_game, game_of
from bot.matches.model import Seat
from bot.people.person import mention
from cogs.match.controls import starting
from cogs.match.screens import buttons
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import CLOCKS
from cogs.ui.place import actor, picked
from cogs.ui.screen import Button, Menu, Screen, lines, route, rows, small


def _clock_label(clock: str) -> str:
    return _("No clock") if clock == "off" else _("{length} a turn", length=spell_length(clock))


def _which_game(rival: int, clock: str) -> Screen:
    question = _("### Challenge {player}\nWhich game?", player=mention(rival))
    games = [
        Button(title, route("dare", rival, ladder, clock), ButtonStyle.primary)
        for ladder, title in LADDERS.items()
    ]
    clocks = [Button(_clock_label(each), route("dare-clock", rival, each)) for each in CLOCKS]
    heading = lines(question, small(_("I'll post the invitation in this channel.")))
    return Screen([heading, *rows(games, 3), Menu(_clock_label(clock), clocks), [buttons.menu()]])


class Challenges(Cog):
    async def cog_load(self) -> None:
        # discord.py can't declare a context menu in a cog.
        menu = app_commands.ContextMenu(name=N_("Challenge"), callback=self.challenge)
        self.bot.tree.add_command(menu)

    async def challenge(self, interaction: Interaction, rival: discord.Member | discord.User) -> None:
        starting.guest_seats(interaction, default_game().key, rival)
        clock = await self.app.matches.clock_for_challenge(actor(interaction), rival.id)
        await replies.show(interaction, _which_game(rival.id, clock))

    @action("rival")
    async def rival(self, interaction: Interaction) -> None:
        await self.challenge(interaction, picked(interaction)[0])

    @action("dare-clock")
    async def clock(self, interaction: Interaction, rival: int, clock: str) -> None:
        await replies.show(interaction, _which_game(rival, clock))

    @action("dare")
    async def dare(self, interaction: Interaction, rival: int, ladder: str, clock: str) -> None:
        game, seats = game_of(ladder), [Seat(interaction.user.id), Seat(rival, accepted=False)]
        await starting.open_match(
            interaction, game.key, seats, Terms(clock=clock), game.options_for(ladder, {})
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Challenges(bot))
