"""A player's private hand, and the private steps of playing a card."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.matches import moves, turns
from bot.matches.model import Match
from cogs.boards import answers
from cogs.boards.answers import Target
from cogs.boards.presenter import move_button
from cogs.clanlines import presenter
from cogs.clanlines.controls import direction_buttons, throw_button
from cogs.clanlines.story import piece_on
from cogs.ui import replies, viewer
from cogs.ui.screen import Block, Button, Screen, choices, route, rows
from cogs.ui.words import counted
from rules.clanlines import State
from rules.clanlines.moves import PlayAgain, PlayMultiplier, PlayNudge, PlayRemove, read_square
from rules.clanlines.parts import POWER_CARDS, Card, Die
from rules.clanlines.play import spend
from rules.errors import IllegalMove

EFFECTS = {
    Card.MULTIPLIER: "Before you roll: roll one die, and choose the other number.",
    Card.REMOVE: "Send an opponent's piece off the board.",
    Card.NUDGE: "Move any piece one step, yours or not.",
    Card.AGAIN: "After you roll: use this roll, then roll once more.",
}


def _step_route(match: Match, step: str) -> str:
    return route("card", match.id, match.version, step)


def _obstacle(match: Match, seat: int, card: Card) -> str | None:
    state: State = match.state
    if seat != state.to_move:
        return "You can play a card on your own turn."
    if match.questions:
        return "Answer the question on the board first."
    try:
        spend(state, card)
    except IllegalMove as refusal:
        return str(refusal)
    if card is Card.REMOVE and not any(isinstance(play, PlayRemove) for play in state.card_plays()):
        return "No opponent has a piece on the board to remove."
    return None


async def show_hand(interaction: Interaction, target: Target) -> None:
    match = (await answers.look(interaction, target)).match
    turns.require_active(match)
    seat = turns.require_seat(match, interaction.user.id)
    hand = match.state.hands[seat]
    if not hand:
        await replies.show(
            interaction, Screen(["You have no cards. Make a row of three or four to win one."])
        )
        return
    held = {card: _obstacle(match, seat, card) for card in POWER_CARDS if card in hand}
    lines = [f"### Your {counted(len(hand), 'card')}"]
    for card in held:
        copies = f" ({hand.count(card)})" if hand.count(card) > 1 else ""
        lines.append(f"🃏 **{card.heading}**{copies}\n{EFFECTS[card]}")
    lines += [f"-# {obstacle}" for obstacle in dict.fromkeys(held.values()) if obstacle]
    buttons = [
        move_button(match, PlayAgain(), card.heading)
        if card is Card.AGAIN
        else Button(card.heading, _step_route(match, card), ButtonStyle.primary)
        for card, obstacle in held.items()
        if obstacle is None
    ]
    await replies.show(interaction, Screen(["\n".join(lines), *rows(buttons, 2)]))


async def show_step(interaction: Interaction, target: Target, step: str, version: int | None = None) -> None:
    """`step` is a card's name, and for Nudge perhaps `:` and the square."""
    match = (await answers.look(interaction, target)).match
    moves.require_mover(match, interaction.user.id, version)
    name, _, square = step.partition(":")
    spend(match.state, Card(name))
    picture = await viewer.wants_picture(interaction)
    board = presenter.position(match, match.state, picture=picture, conceal=False)
    cancel = [Button("Cancel", route("hand", match.id))]
    await replies.show(interaction, Screen([board, *_targets(match, Card(name), square), cancel]))


def _targets(match: Match, card: Card, notation: str) -> list[Block]:
    state: State = match.state
    if card is Card.MULTIPLIER:
        dice = [
            throw_button(
                match, PlayMultiplier(die), f"{die.capitalize()} ({die.faces[0]} to {die.faces[-1]})"
            )
            for die in Die
        ]
        return ["**Which die will you roll?** Then you choose the other number.", dice]
    if card is Card.REMOVE:
        plays = [play for play in state.card_plays() if isinstance(play, PlayRemove)]
        buttons = [move_button(match, play, piece_on(match, state, play.square)) for play in plays]
        return ["**Which piece leaves the board?**", *choices("Pick a piece…", buttons, most_buttons=2)]
    if notation:
        square = read_square(notation)
        return [
            f"**Nudge {piece_on(match, state, square)} which way?**",
            *direction_buttons(match, square, PlayNudge),
        ]
    buttons = [
        Button(piece_on(match, state, square), _step_route(match, f"{card}:{square}"))
        for square in state.occupants
        if state.nudge_directions(square)
    ]
    return ["**Which piece will you nudge?**", *choices("Pick a piece…", buttons, most_buttons=2)]
