"""`/lineoffour`."""

import re

import discord
from discord import app_commands

from bot.client import Factorline, Interaction
from bot.clock import spell_length
from bot.errors import Refusal
from bot.games import LINE_OF_FOUR, STRONGEST
from bot.matches import agreements, moves, teams
from bot.matches.model import Match, Seat, Team
from bot.store.transaction import Transaction
from cogs.boards import answers, moving, starting
from cogs.boards.commands import GameCommands
from cogs.lineoffour import presenter, puzzle_panel
from cogs.lineoffour.options import OPTIONS
from cogs.ui import place
from cogs.ui.options import described, plain, suggest
from rules.computer.lineoffour import LEVELS
from rules.lineoffour import Cover, Move, Swap
from rules.lineoffour.typed import understand
from rules.typed import Sum, read_sum, tidy

_VOTES = {length: spell_length(length) for length in ("30s", "1m", "2m", "5m", "1h", "1d")}
_LEVELS = plain(LEVELS) | {"perfect": "perfect (in Line of Six: strongest)"}
_PUZZLES = {"daily": "today's puzzle", "2": "win in 2", "3": "win in 3", "4": "win in 4"}


class LineOfFour(GameCommands, group_name="lineoffour", group_description="Multiply to get four in a row"):
    game = LINE_OF_FOUR

    @app_commands.command(description="Challenge someone, or open a table that anyone may join")
    @described(OPTIONS)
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
        guests = starting.guest_seats(interaction, self.game.key, opponent)
        await self.open(interaction, [Seat(interaction.user.id), *guests])

    @app_commands.command(description="Play the computer, from beginner to perfect")
    @described(OPTIONS, level=("How well it plays (easy unless you choose)", _LEVELS))
    async def computer(
        self,
        interaction: Interaction,
        level: str = "easy",
        variant: str = "four",
        opening: str = "standard",
        board: str = "standard",
        first: str = "random",
        clock: str | None = None,
        thread: bool | None = None,
        style: str | None = None,
        practice: bool = False,
    ) -> None:
        level = STRONGEST if (variant, level) == ("six", "perfect") else level
        await self.open(interaction, [Seat(interaction.user.id), Seat(level=level)])

    @app_commands.command(description="One half of a class or server against the other")
    @described(
        OPTIONS,
        role1="The role that plays as the first side. Leave out both roles for Join buttons",
        role2="The role that plays as the second side",
        vote=("Time for each vote (1 minute unless you choose)", _VOTES),
        captains="A captain moves for each side, instead of a vote",
        first=("Who moves first", {"random": "random", "me": "the first side", "them": "the second side"}),
    )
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
        place.require_server(interaction, "Team games work")
        roles = [role.id if role else None for role in (role1, role2)]
        if any(roles) and (not all(roles) or role1 == role2 or interaction.guild_id in roles):
            raise Refusal(
                "Name two different roles other than @everyone, or leave both out for Join buttons."
            )
        seats = [Seat(team=Team(name, role=role)) for name, role in zip(teams.NAMES, roles, strict=True)]
        await self.open(interaction, seats)

    @app_commands.command(description="Move a marker and cover the product")
    @described(factors="The two numbers, like 4x7")
    async def move(self, interaction: Interaction, factors: str) -> None:
        given = read_sum(factors)
        product = given.answer if isinstance(given, Sum) else given
        if product is not None and await self._is_practice_answer(interaction, given):
            await self._answer(interaction, given, product)
        else:
            await moving.play(interaction, self.game.key, lambda match: understand(match.state, factors))

    async def _is_practice_answer(self, interaction: Interaction, given: Sum | int | None) -> bool:
        match = (await answers.look(interaction, self.game.key)).match
        practises = await self.app.read(lambda tx: moves.practises(tx, match, interaction.user.id))
        if not practises or match.mover is None:
            return False
        return isinstance(given, Sum) or not match.state.sets_one_marker

    async def _answer(self, interaction: Interaction, given: Sum | int | None, product: int) -> None:
        user = interaction.user.id

        def pose(tx: Transaction, match: Match) -> Match:
            moves.require_mover(match, user)
            if isinstance(given, Sum):
                return moves.choose(tx, match, user, understand(match.state, f"{given.a}x{given.b}"))
            if user not in match.questions:
                raise Refusal("In practice mode, give your two numbers first, like `4x7`.")
            return match

        await moving.give_product(interaction, self.game.key, product, pose=pose)

    @move.autocomplete("factors")
    async def _suggest_moves(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if (turn := await self.on_move(interaction)) is None:
            return []
        match, conceal = turn
        return suggest(
            (presenter.label(match.state, move, conceal=conceal), str(move))
            for move in match.state.legal_moves()
            if _fits(move, typed, conceal)
        )

    @app_commands.command(description="In the swap opening, take the first checker as your own")
    async def swap(self, interaction: Interaction) -> None:
        await moving.play(interaction, self.game.key, lambda match: Swap())

    @app_commands.command(description="Ask to take back your last move, or agree to their takeback")
    async def takeback(self, interaction: Interaction) -> None:
        await self.propose(interaction, agreements.TAKEBACK)

    @app_commands.command(description="Find the winning moves in a private puzzle")
    @described(kind=("Today's shared puzzle, or a fresh one", _PUZZLES))
    async def puzzle(self, interaction: Interaction, kind: str = "daily") -> None:
        await puzzle_panel.begin(interaction, kind)

    @app_commands.command(description="As a team's captain or the host, choose a new captain")
    @described(player="The side's new captain")
    async def captain(self, interaction: Interaction, player: discord.User) -> None:
        user, roles = interaction.user.id, place.roles_of(player)
        await answers.act(
            interaction, self.game.key, lambda tx, match: teams.hand_over(tx, match, user, player.id, roles)
        )


def _fits(move: Move, typed: str, conceal: bool) -> bool:
    numbers = re.findall(r"[0-9]+", tidy(typed))
    if not isinstance(move, Cover) or not numbers:
        return str(move).startswith(tidy(typed))
    factors = [str(move.low), str(move.high)]
    if len(numbers) > 1:
        return sorted(numbers[:2]) == factors
    return numbers[0] in factors or (not conceal and str(move.product).startswith(numbers[0]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(LineOfFour(bot))
