"""Clan Lines' own controls: the hand, cards and real dice."""

from bot.client import Factorline, Interaction
from bot.matches import moves
from cogs.boards import answers
from cogs.clanlines import dice, hand
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.screen import route
from rules.clanlines.moves import PlayMultiplier, Roll, read_move


class ClanControls(Cog):
    @action("hand")
    async def hand(self, interaction: Interaction, match_id: int) -> None:
        await hand.show_hand(interaction, match_id)

    @action("card")
    async def card(self, interaction: Interaction, match_id: int, version: int, step: str) -> None:
        await hand.show_step(interaction, match_id, step, version)

    @action("throw")
    async def throw(self, interaction: Interaction, match_id: int, version: int, notation: str) -> None:
        match = (await answers.look(interaction, match_id)).match
        moves.require_mover(match, interaction.user.id, version)
        move = moves.offered(match, notation)
        if isinstance(move, Roll):
            question, example = f"Faces of your {move.first} die and {move.second} die", "3 5"
        else:
            question, example = f"The face of your {move.die} die", "3"
        await replies.ask(
            interaction, route("faces", match_id, version, move), "Your roll", question, example
        )

    @action("faces")
    async def faces(self, interaction: Interaction, match_id: int, version: int, notation: str) -> None:
        move = read_move(notation)
        assert isinstance(move, Roll | PlayMultiplier)
        await dice.play_throw(interaction, match_id, move, replies.typed(interaction), version)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(ClanControls(bot))
