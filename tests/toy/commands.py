"""The toy's extension: its presenter and `/doubles`."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.client import Factorline, Interaction
from bot.locales import N_, _
from bot.matches.actions.challenges import Terms
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Seat
from cogs.match.controls import starting
from cogs.match.controls.game_commands import GameCommands
from cogs.match.presenter import Presenter, enlist, move_button
from cogs.ui.options import described
from cogs.ui.screen import Block, Grid
from tests.toy.game import Toy, ToyOptions
from tests.toy.rules import Move, State

ToyMatch = Match[State, ToyOptions]


class ToyPresenter(Presenter[State, Move, ToyOptions]):
    game = Toy()

    def rules(self) -> str:
        return _("Take turns to add a double to the total. Whoever brings it to the goal wins.")

    def badge(self, match: ToyMatch, state: State, seat: int) -> str:
        return "🔴🟢🔵"[seat]

    def board(self, state: State, emblems: Sequence[str], *, conceal: bool) -> Grid:
        return Grid(f"## {state.total} / {state.goal}")

    def story(self, match: ToyMatch, state: State, *, conceal: bool) -> str:
        """It takes no care at all, and so shows whatever the shared code lets slip."""
        return f"{state.tickets} {match.state.tickets} {match.setup} {match.log[-3:]}"

    def outcome(self, state: State) -> str:
        return _("That reached the goal.")

    def controls(self, match: ToyMatch, step: str, *, conceal: bool) -> tuple[str, list[Block]]:
        moves = match.state.legal_moves()
        row = [move_button(match, move, self.game.label(move, conceal=conceal)) for move in moves]
        return _("Pick a double."), [row]


class Doubles(GameCommands, group_name=Toy.key, group_description=N_("Race to the goal in doubles")):
    key = Toy.key

    @app_commands.command(description=N_("Challenge one or two people, or open a table"))
    @described(opponent2=N_("A third player"), goal=(N_("How far to go"), Toy.choices["goal"]))
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        opponent2: discord.User | None = None,
        goal: str = "near",
        first: str = "random",
        clock: str | None = None,
        style: str | None = None,
    ) -> None:
        seats = [Seat(interaction.user.id), *starting.guest_seats(interaction, self.key, opponent, opponent2)]
        await self.open(interaction, seats, Terms(first, clock, style=style), ToyOptions(goal))


class FullDoubles(Doubles, group_name=Toy.key, group_description=N_("Race to the goal in doubles")):
    @app_commands.command(description=N_("Play the computer"))
    @described()
    async def computer(self, interaction: Interaction, first: str = "random") -> None:
        seats = [Seat(interaction.user.id), Seat(level="timid")]
        await self.open(interaction, seats, Terms(first), ToyOptions())


async def setup(bot: Factorline) -> None:
    enlist(ToyPresenter())
    await bot.add_cog(FullDoubles(bot) if GAMES[Toy.key].computer else Doubles(bot))
