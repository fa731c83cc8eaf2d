"""A player's private hand, and the private steps of playing a card."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.games.clanlines import CLAN_LINES
from bot.locales import N_, _, ngettext, worded
from bot.matches.finding import MatchRef
from cogs.games.clanlines.controls import direction_buttons, throw_button
from cogs.games.clanlines.presenter import PRESENTER
from cogs.games.clanlines.story import ClanMatch, piece_on
from cogs.match.presenter import move_button
from cogs.ui import replies
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, choices, lines, route, rows, small
from cogs.ui.style import Style
from rules.clanlines.moves import PlayAgain, PlayMultiplier, PlayNudge, PlayRemove, read_square
from rules.clanlines.parts import POWER_CARDS, Card, Die
from rules.clanlines.play import spend
from rules.errors import IllegalMove

EFFECTS = {
    Card.MULTIPLIER: N_("Before you roll: roll one die, and choose the other number."),
    Card.REMOVE: N_("Send an opponent's piece off the board."),
    Card.NUDGE: N_("Move any piece one step, yours or not."),
    Card.AGAIN: N_("After you roll: use this roll, then roll once more."),
}


def _step_route(match: ClanMatch, step: str) -> str:
    return route("card", match.id, match.version, step)


def _obstacle(match: ClanMatch, seat: int, card: Card) -> str | None:
    state = match.state
    if seat != state.to_move:
        return _("You can play a card on your own turn.")
    if match.questions:
        return _("Answer the question on the board first.")
    try:
        spend(state, card)
    except IllegalMove as refusal:
        return worded(refusal.args[0])
    if card is Card.REMOVE and not any(isinstance(play, PlayRemove) for play in state.card_plays()):
        return _("No opponent has a piece on the board to remove.")
    return None


def hand_blocks(match: ClanMatch, seat: int) -> list[Block]:
    hand = match.state.hands[seat]
    if not hand:
        return [_("You have no cards. Make a row of three or four to win one.")]
    held = {card: _obstacle(match, seat, card) for card in POWER_CARDS if card in hand}
    text = ["### " + ngettext("Your {count} card", "Your {count} cards", len(hand))]
    for card in held:
        copies = f" ({hand.count(card)})" if hand.count(card) > 1 else ""
        text.append(f"🃏 **{worded(card.heading)}**{copies}\n{_(EFFECTS[card])}")
    buttons = [
        move_button(match, PlayAgain(), worded(card.heading))
        if card is Card.AGAIN
        else Button(worded(card.heading), _step_route(match, card), ButtonStyle.primary)
        for card, obstacle in held.items()
        if obstacle is None
    ]
    return [lines(*text, *map(small, dict.fromkeys(held.values()))), *rows(buttons, 2)]


async def show_hand(interaction: Interaction, ref: MatchRef) -> None:
    seen, seat = await interaction.client.app.matches.look_as_player(actor(interaction), ref)
    await replies.show(interaction, Screen(hand_blocks(seen.match.of(CLAN_LINES), seat)))


async def show_step(interaction: Interaction, ref: MatchRef, step: str) -> None:
    """`step` is a card's name, and for Nudge perhaps `:` and the square."""
    match = (await interaction.client.app.matches.look_as_mover(actor(interaction), ref)).match.of(CLAN_LINES)
    name, _colon, square = step.partition(":")
    spend(match.state, Card(name))
    presenter = await PRESENTER.for_reader(interaction)
    board = presenter.board(match.state, match.emblems, conceal=False)
    cancel = [Button(_("Cancel"), route("hand", match.id))]
    await replies.show(
        interaction, Screen([board, *_targets(match, Card(name), square, presenter.style), cancel])
    )


def _targets(match: ClanMatch, card: Card, notation: str, style: Style) -> list[Block]:
    state = match.state
    if card is Card.MULTIPLIER:
        labels = {Die.LOW: _("Low (1 to 6)"), Die.HIGH: _("High (7 to 12)")}
        dice = [throw_button(match, PlayMultiplier(die), label) for die, label in labels.items()]
        return [_("**Which die will you roll?** Then you choose the other number."), dice]
    if card is Card.REMOVE:
        plays = [play for play in state.card_plays() if isinstance(play, PlayRemove)]
        buttons = [move_button(match, play, piece_on(match, play.square, style)) for play in plays]
        return [_("**Which piece leaves the board?**"), *choices(_("Pick a piece…"), buttons, most_buttons=2)]
    if notation:
        square = read_square(notation)
        return [
            _("**Nudge {piece} which way?**", piece=piece_on(match, square, style)),
            *direction_buttons(match, square, PlayNudge),
        ]
    buttons = [
        Button(piece_on(match, square, style), _step_route(match, f"{card}:{square}"))
        for square in state.occupants
        if state.nudge_directions(square)
    ]
    return [_("**Which piece will you nudge?**"), *choices(_("Pick a piece…"), buttons, most_buttons=2)]
