"""What the analysis board, plans and a move to confirm share: each is a private panel beside its match."""

from collections.abc import Sequence

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.matches.actions.finding import ById
from bot.matches.lines import Walk
from bot.matches.model import Match
from cogs.match.presenter import Presenter, presenter_of
from cogs.match.screens import desk_address
from cogs.match.surfaces import desk as showing
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREY, Button, Screen, route
from cogs.ui.words import link


async def own_presenter(interaction: Interaction, match: Match) -> Presenter:
    return await presenter_of(match.game).for_reader(interaction, match)


def way_back(interaction: Interaction, match: Match, label: str) -> Sequence[Button]:
    """A desk adds its own."""
    return [] if desk_address.tapped(interaction) else [Button(label, route("aside-close", match.id))]


def line_in_words(match: Match, walk: Walk, seat: int | None) -> str:
    """With this seat's moves in bold. Without products, it is short and safe in practice mode."""
    labels = (match.kind.label(move, conceal=True).replace(" ", "\N{NO-BREAK SPACE}") for move in walk.moves)
    return " → ".join(
        f"**{label}**" if mover == seat else label for label, mover in zip(labels, walk.seats, strict=True)
    )


class Aside(Cog):
    @action("aside-close")
    async def close(self, interaction: Interaction, match_id: int) -> None:
        seen = await self.app.matches.look(actor(interaction), ById(match_id))
        if seen.match.private:
            await showing.private_game(interaction, seen)
            return
        text = _("Nothing was played. {link}", link=link(seen.match, _("Go to the board")))
        await replies.show(interaction, Screen([text], GREY))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Aside(bot))
