"""`/print`: a game to play on paper."""

from discord import app_commands

from bot.client import Factorline, Interaction
from bot.locales import N_, _
from bot.matches.game.registry import GAMES
from bot.printing.kits import PAPERS
from cogs.ui import place, replies
from cogs.ui.actions import Cog
from cogs.ui.options import described
from cogs.ui.place import actor

_GAMES = {key: game for key, game in GAMES.items() if game.kit}
_PAPERS = {"letter": N_("US Letter")}
_BOARDS = {"standard": N_("standard"), "scrambled": N_("scrambled")}


class Kits(Cog):
    @app_commands.command(name="print", description=N_("Get a game as a PDF to print, cut out and play"))
    @described(
        game=(N_("Which game"), {key: game.title for key, game in _GAMES.items()}),
        paper=(N_("The paper size"), {paper: _PAPERS.get(paper, paper.upper()) for paper in PAPERS}),
        board=(N_("The order of the numbers, in a game that can scramble them"), _BOARDS),
    )
    async def print_kit(
        self,
        interaction: Interaction,
        game: str = next(iter(_GAMES)),
        paper: str = "a4",
        board: str = "standard",
    ) -> None:
        place.require_attaching(interaction)
        await replies.think(interaction)
        kit = await self.app.practice.kit(
            actor(interaction), _GAMES[game], paper, scrambled=board == "scrambled"
        )
        note = _(
            "Your {title} kit. Print it at actual size; black and white works too.", title=_GAMES[game].title
        )
        await replies.attach(interaction, note, f"{game}-{paper}.pdf", kit)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Kits(bot))
