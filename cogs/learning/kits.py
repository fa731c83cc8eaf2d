"""`/print`: a game to play on paper."""

from functools import partial

from discord import app_commands

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.games import GAMES, LINE_OF_FOUR
from bot.printing import PAPERS, make_kit
from bot.workers import Pool
from cogs.ui import place, replies
from cogs.ui.actions import Cog
from cogs.ui.options import described, plain


class Kits(Cog):
    @app_commands.command(name="print", description="Get a game as a PDF to print, cut out and play")
    @described(
        game=("Which game", {key: game.title for key, game in GAMES.items()}),
        paper=("The paper size", {paper: paper.capitalize() for paper in PAPERS}),
        board=("Line of Four only: the order of the numbers", plain(("standard", "scrambled"))),
    )
    async def print_kit(
        self, interaction: Interaction, game: str = "lineoffour", paper: str = "a4", board: str = "standard"
    ) -> None:
        if board == "scrambled" and game != LINE_OF_FOUR.key:
            raise Refusal("Only Line of Four has a scrambled board. Leave out `board`, and try again.")
        if not place.abilities(interaction).attach:
            raise Refusal(
                "I need the **Attach Files** permission here to send a PDF. Try it in a DM with me."
            )
        await replies.think(interaction)
        kit = await self.app.workers.run(
            Pool.MEDIUM, partial(make_kit, game, paper, scrambled=board == "scrambled")
        )
        note = f"Your {GAMES[game].title} kit. Print it at actual size; black and white works too."
        await replies.attach(interaction, note, f"{game}-{paper}.pdf", kit)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Kits(bot))
