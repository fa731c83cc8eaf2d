"""Clan Lines' own controls: the hand, cards and real dice."""

from bot.client import Interaction
from bot.errors import Stale
from bot.games.clanlines.requests import TapCard, Throw
from bot.locales import N_, _
from bot.matches.actions.finding import ById
from cogs.games.clanlines import hand
from cogs.match.controls import moving
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import route
from rules.clanlines.moves import CardPlay, PlayMultiplier, Roll, read_move
from rules.clanlines.parts import Card, Die

_FACES: dict[tuple[Die, ...], str] = {
    (Die.LOW,): N_("The face of your low die"),
    (Die.HIGH,): N_("The face of your high die"),
    (Die.LOW, Die.LOW): N_("Faces of your two low dice"),
    (Die.LOW, Die.HIGH): N_("Faces of your low die and high die"),
    (Die.HIGH, Die.LOW): N_("Faces of your high die and low die"),
    (Die.HIGH, Die.HIGH): N_("Faces of your two high dice"),
}


def _dice_in(notation: str) -> Roll | PlayMultiplier:
    move = read_move(notation)
    if not isinstance(move, Roll | PlayMultiplier):
        raise Stale
    return move


class ClanControls(Cog):
    @action("hand")
    async def hand(self, interaction: Interaction, match_id: int) -> None:
        await hand.show_hand(interaction, ById(match_id))

    @action("card")
    async def card(self, interaction: Interaction, match_id: int, version: int, step: str) -> None:
        """`step` is a card, and for Nudge perhaps `:` and a square. Looking needs no version."""
        hand.stop_following(interaction, match_id)
        card, _colon, square = step.partition(":")
        await hand.show_step(interaction, ById(match_id), Card(card), square)

    @action("play-card")
    async def play_card(self, interaction: Interaction, match_id: int, turn: int, notation: str) -> None:
        hand.stop_following(interaction, match_id)
        move = read_move(notation)
        if not isinstance(move, CardPlay):
            raise Stale
        try:
            outcome = await self.app.matches.play(actor(interaction), ById(match_id), TapCard(move, turn))
        except Stale:
            moved_on = _("The board has changed since you opened your cards, so nothing was played.")
            await hand.show_hand(interaction, ById(match_id), moved_on)
        else:
            await moving.show_outcome(interaction, outcome)

    @action("throw")
    async def throw(self, interaction: Interaction, match_id: int, version: int, notation: str) -> None:
        await self.app.matches.look_as_mover(actor(interaction), ById(match_id, version))
        move = _dice_in(notation)
        dice = (move.first, move.second) if isinstance(move, Roll) else (move.die,)
        question, example = _(_FACES[dice]), "3 5" if isinstance(move, Roll) else "3"
        form, again = (route(name, match_id, version, move) for name in ("faces", "throw"))
        await replies.ask(interaction, form, _("Your roll"), question, example, again=again)

    @action("faces")
    async def faces(self, interaction: Interaction, match_id: int, version: int, notation: str) -> None:
        hand.stop_following(interaction, match_id)
        thrown = Throw(_dice_in(notation), replies.typed(interaction))
        outcome = await self.app.matches.play(actor(interaction), ById(match_id, version), thrown)
        await moving.show_outcome(interaction, outcome)
