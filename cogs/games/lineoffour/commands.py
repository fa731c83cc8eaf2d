"""`/lineoffour`, and the extension that loads all of the game's cogs."""

import discord
from discord import app_commands

from bot.client import Factorline, Interaction
from bot.games.lineoffour import LINE_OF_FOUR
from bot.games.lineoffour.computer import LineComputer
from bot.games.lineoffour.options import BOARDS, OPENINGS, LineOptions
from bot.games.lineoffour.typed_moves import Typed, fits
from bot.locales import N_
from bot.matches.actions import agreements
from bot.matches.actions.challenges import Terms
from bot.matches.game.game import Exactly
from bot.matches.game.parts import AUTO
from bot.matches.model import Seat
from cogs.features.plans import plans
from cogs.games.lineoffour import puzzles
from cogs.match.controls import sides, starting
from cogs.match.controls.game_commands import GameCommands
from cogs.ui.options import FIRST_MOVERS, Option, Suggestions, described, suggest
from rules.lineoffour import Move, State, Swap

_COMPUTER = LineComputer()
_OPTIONS: dict[str, Option] = {
    "variant": (
        N_("Which game"),
        {"four": "Line of Four", "six": N_("Line of Six, with checkers that turn")},
    ),
    "opening": (N_("How play starts"), OPENINGS),
    "board": (N_("The order of the numbers"), BOARDS),
    "first": (N_("Who moves first"), FIRST_MOVERS | {"them": N_("them")}),
}
_LEVELS = {
    level: N_("perfect (in Line of Six: strongest)") if level == "perfect" else _COMPUTER.level_names[level]
    for level in _COMPUTER.offered
}


class LineOfFour(
    GameCommands, group_name="lineoffour", group_description=N_("Multiply to get four in a row")
):
    key = LINE_OF_FOUR.key

    @app_commands.command(description=N_("Challenge someone, or open a table that anyone may join"))
    @described(_OPTIONS)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        variant: str = "four",
        opening: str = "standard",
        board: str = "standard",
        first: str = "random",
        clock: str | None = None,
        thread: bool | None = None,
        style: str | None = None,
        practice: bool = False,
        rated: bool = True,
    ) -> None:
        seats = [Seat(interaction.user.id), *starting.guest_seats(interaction, self.key, opponent)]
        terms = Terms(first, clock, thread, style, practice, rated)
        await self.open(interaction, seats, terms, LineOptions(variant, opening, board))

    @app_commands.command(description=N_("Play the computer, from beginner to perfect"))
    @described(_OPTIONS, level=(N_("How well it plays (it fits itself to you unless you choose)"), _LEVELS))
    async def computer(
        self,
        interaction: Interaction,
        level: str = AUTO,
        variant: str = "four",
        opening: str = "standard",
        board: str = "standard",
        first: str = "random",
        clock: str | None = None,
        thread: bool | None = None,
        style: str | None = None,
        practice: bool = False,
        private: bool = False,
    ) -> None:
        options = LineOptions(variant, opening, board)
        seats = [Seat(interaction.user.id), Seat(level=_COMPUTER.seated_as(level, options))]
        await self.open(
            interaction, seats, Terms(first, clock, thread, style, practice, private=private), options
        )

    @app_commands.command(description=N_("One half of a class or server against the other"))
    @described(_OPTIONS, sides.OPTIONS)
    async def teams(
        self,
        interaction: Interaction,
        role1: discord.Role | None = None,
        role2: discord.Role | None = None,
        vote: str = "1m",
        captains: bool = False,
        variant: str = "four",
        opening: str = "standard",
        board: str = "standard",
        first: str = "random",
        clock: str | None = None,
        thread: bool | None = None,
        style: str | None = None,
        practice: bool = False,
    ) -> None:
        seats = sides.seats(interaction, self.key, [role1, role2])
        terms = Terms(first, clock, thread, style, practice, vote=vote, captains=captains)
        await self.open(interaction, seats, terms, LineOptions(variant, opening, board))

    @app_commands.command(description=N_("Move a marker and cover the product"))
    @described(factors=N_("The two numbers, like 4x7"))
    async def move(self, interaction: Interaction, factors: str) -> None:
        await self.play(interaction, Typed(factors))

    @move.autocomplete("factors")
    async def _suggest_moves(self, interaction: Interaction, typed: str) -> Suggestions:
        if (seen := await self.on_move(interaction)) is None:
            return []
        return suggest(
            (LINE_OF_FOUR.label(move, conceal=seen.practice), str(move))
            for move in seen.match.of(LINE_OF_FOUR).state.legal_moves()
            if fits(move, typed, conceal=seen.practice)
        )

    @app_commands.command(description=N_("In the swap opening, take the first checker as your own"))
    async def swap(self, interaction: Interaction) -> None:
        await self.play(interaction, Exactly[State, Move, LineOptions](Swap()))

    @app_commands.command(description=N_("Plan replies that are played at once, or see your plan"))
    @described(
        moves=N_("Their move, your reply and so on, like 4x5 5x6 6x6 6x9. Leave it out to see your plan")
    )
    async def plan(self, interaction: Interaction, moves: str | None = None) -> None:
        await plans.show_plan(interaction, await self.here(interaction), moves)

    @app_commands.command(description=N_("Ask to take back your last move, or agree to their takeback"))
    async def takeback(self, interaction: Interaction) -> None:
        await self.propose(interaction, agreements.TAKEBACK)

    @app_commands.command(description=N_("Find the winning moves in a private puzzle"))
    @described(kind=(N_("Today's puzzle and then ones at your level, unless you choose"), puzzles.KINDS))
    async def puzzle(self, interaction: Interaction, kind: str | None = None) -> None:
        await puzzles.begin(interaction, kind)

    @app_commands.command(description=N_("As a team's captain or the host, choose a new captain"))
    @described(sides.OPTIONS)
    async def captain(self, interaction: Interaction, player: discord.User) -> None:
        await sides.name_captain(interaction, self.key, player)


async def setup(bot: Factorline) -> None:
    for cog in (LineOfFour, puzzles.Puzzles):
        await bot.add_cog(cog(bot))
