"""The commands that every game has."""

from typing import ClassVar

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import Interaction
from bot.errors import Refusal
from bot.games import Game
from bot.matches import agreements, export
from bot.matches.model import Match, Options, Seat
from cogs.boards import answers, starting
from cogs.boards.registry import PRESENTERS
from cogs.ui import replies
from cogs.ui.actions import Cog
from cogs.ui.screen import Button, Screen, route


def rules_screen(game: str) -> Screen:
    tutorial = Button("Learn by playing", route("tutorial", game, 0), ButtonStyle.primary)
    return Screen([PRESENTERS[game].RULES, [tutorial]])


class GameCommands(Cog, commands.GroupCog):
    game: ClassVar[Game]

    async def open(self, interaction: Interaction, seats: list[Seat], **more: object) -> None:
        """The command's options that have a match option's name become the match's."""
        chosen = {name: value for name, value in interaction.namespace if name in Options.__struct_fields__}
        await starting.open_match(interaction, self.game.key, seats, **chosen, **more)

    @app_commands.command(description="Bring your match's board back to the bottom of the channel")
    async def board(self, interaction: Interaction) -> None:
        await answers.present(interaction, await answers.look(interaction, self.game.key))

    @app_commands.command(description="How to play, in a minute")
    async def rules(self, interaction: Interaction) -> None:
        await replies.show(interaction, rules_screen(self.game.key))

    @app_commands.command(description="Give up your match here, or withdraw or decline an invitation")
    async def resign(self, interaction: Interaction) -> None:
        user = interaction.user.id
        await answers.act(interaction, self.game.key, lambda tx, match: agreements.resign(tx, match, user))

    @app_commands.command(description="Offer a draw, or accept one that is on offer")
    async def draw(self, interaction: Interaction) -> None:
        await self.propose(interaction, agreements.DRAW)

    async def propose(self, interaction: Interaction, kind: str) -> None:
        user = interaction.user.id
        await answers.act(
            interaction, self.game.key, lambda tx, match: agreements.propose(tx, match, user, kind)
        )

    @app_commands.command(description="Get your current or latest match here as a JSON file")
    async def export(self, interaction: Interaction) -> None:
        match = (await answers.look(interaction, self.game.key, or_latest=True)).match
        document = replies.as_json(export.export(match, interaction.user.id))
        await replies.attach(
            interaction, f"Your {match.title} match.", f"{match.game}-{match.id}.json", document
        )

    async def on_move(self, interaction: Interaction) -> tuple[Match, bool] | None:
        """For autocomplete: the caller's match if it is their turn, and whether products are concealed."""
        try:
            taken = await answers.look(interaction, self.game.key)
        except Refusal:
            return None
        match = taken.match
        if match.mover is None or interaction.user.id not in match.mover.people:
            return None
        return match, PRESENTERS[match.game].conceals(taken)
