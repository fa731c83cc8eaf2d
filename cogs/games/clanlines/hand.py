"""A player's private hand, and the private steps of playing a card.

A hand offers only what can be played now, so it is redrawn as its owner's turn comes and goes, and at a roll.
A restart, or a long wait, can cost it that. Then **Refresh** brings it up to date.
"""

from functools import partial

from discord import ButtonStyle

from bot.client import Interaction
from bot.games.clanlines import CLAN_LINES
from bot.games.clanlines.requests import aimed_at
from bot.locales import N_, _, ngettext, worded
from bot.matches.actions.finding import ById
from bot.matches.model import Match
from bot.pictures.text.clanlines_words import clan_name, on_the_board
from cogs.games.clanlines.controls import compass, edge_warning, numbers, throw_button
from cogs.games.clanlines.presenter import PRESENTER
from cogs.games.clanlines.story import ClanMatch, badge, piece_on
from cogs.match.surfaces import desk_boards
from cogs.match.surfaces.choice import surface_of
from cogs.match.surfaces.desk import Desk
from cogs.ui import place, replies
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, Style, choices, lines, route, small
from rules.clanlines.moves import CardPlay, PlayAgain, PlayMultiplier, PlayNudge, PlayRemove
from rules.clanlines.parts import LETTERS, POWER_CARDS, Card, Die
from rules.clanlines.play import spend
from rules.clanlines.refusals import Why
from rules.errors import IllegalMove
from rules.grid import Direction, Square

EFFECTS = {
    Card.MULTIPLIER: N_("Before you roll: roll one die, and choose the other number."),
    Card.REMOVE: N_("Send an opponent's piece off the board."),
    Card.NUDGE: N_("Move any piece one step, yours or not."),
    Card.AGAIN: N_("After you roll: use this roll, then roll once more."),
}


def _step_route(match: ClanMatch, step: str) -> str:
    return route("card", match.id, match.version, step)


def _play_route(match: ClanMatch, play: CardPlay) -> str:
    """It holds the turn and not the version, which a roll changes."""
    return route("play-card", match.id, match.state.turn, play)


def _obstacle(match: ClanMatch, seat: int) -> str | None:
    """Why no card can be played in this turn."""
    state = match.state
    if seat != state.to_move:
        return _("You can play a card on your own turn.")
    if state.card_played:
        return _(Why.ONE_CARD.value)
    return None if state.next_piece is None else _(Why.CARD_NEEDS_FIVE.value)


def _is_its_moment(match: ClanMatch, card: Card) -> bool:
    """Two cards go only before a roll, or only after."""
    return card is not (Card.MULTIPLIER if match.state.roll else Card.AGAIN)


def hand_blocks(match: ClanMatch, seat: int, style: Style) -> list[Block]:
    hand = match.state.hands[seat]
    if not hand:
        return [_("You have no cards. Make a row of three or four to win one.")]
    held, obstacle = [card for card in POWER_CARDS if card in hand], _obstacle(match, seat)
    playable = [] if obstacle else [card for card in held if _is_its_moment(match, card)]
    blocks: list[Block] = ["### " + ngettext("Your {count} card", "Your {count} cards", len(hand))]
    for card in held:
        copies = f" ({hand.count(card)})" if hand.count(card) > 1 else ""
        blocks.append(lines(f"🃏 **{worded(card.heading)}**{copies}", small(_(EFFECTS[card]))))
        if card in playable:
            blocks += _ways_to_play(match, card, style, alone=len(held) == 1)
    shared = _("Only your clan can see these. Picking one is your vote.") if match.ballot else None
    is_early = seat != match.state.to_move or (obstacle is None and len(playable) < len(held))
    refresh = [Button(_("Refresh"), route("hand", match.id))] if is_early else None
    return [*blocks, small(obstacle or shared), refresh]


def _ways_to_play(match: ClanMatch, card: Card, style: Style, *, alone: bool) -> list[Block]:
    """A card's targets come with a board, for which there is room only if it is `alone` in the hand."""
    if card is Card.MULTIPLIER:
        return [_dice(match)]
    if card is Card.AGAIN:
        return [[Button(worded(card.heading), _play_route(match, PlayAgain()), ButtonStyle.primary)]]
    if alone:
        return [_board(match, style), *_targets(match, card, style)]
    return [[Button(worded(card.heading), _step_route(match, card), ButtonStyle.primary)]]


async def _style(interaction: Interaction, match: ClanMatch) -> Style:
    """Pictures are everyone's default, so a match that asked to do without them goes first."""
    own = await place.own_style(interaction, match)
    return Style(match.options.style) if own is Style.PICTURE else own


async def show_hand(interaction: Interaction, ref: ById, note: str | None = None) -> None:
    seen, seat = await interaction.client.app.matches.look_as_player(actor(interaction), ref)
    match = seen.match.of(CLAN_LINES)
    blocks = hand_blocks(match, seat, await _style(interaction, match))
    await replies.show(interaction, Screen([*blocks, note]))
    await _follow(interaction, seen.match, seat)


async def _follow(interaction: Interaction, shown: Match, seat: int) -> None:
    """On a desk the hand has taken the board's place, and the desk has its own way back."""
    state = shown.of(CLAN_LINES).state
    if state.hands[seat] and not isinstance(surface_of(interaction, shown), Desk):
        redraw = partial(_redraw, shown.id, shown.version, seat == state.to_move)
        await desk_boards.on_change(interaction, shown, redraw)


async def _redraw(match_id: int, version: int, was_to_move: bool, interaction: Interaction) -> None:
    matches, user = interaction.client.app.matches, interaction.user.id
    seen = await matches.look(actor(interaction), ById(match_id))
    if seen.match.result or seen.match.seat_seen_by(user, actor(interaction).roles) not in seen.match.playing:
        return
    seen, seat = await matches.look_as_player(actor(interaction), ById(match_id))
    match = seen.match.of(CLAN_LINES)
    # The other clans' moves change nothing in it, so they cost no request.
    if match.version != version and (was_to_move or seat == match.state.to_move):
        blocks = hand_blocks(match, seat, await _style(interaction, match))
        await replies.show_again(interaction, Screen(blocks))
    await _follow(interaction, seen.match, seat)


def stop_following(interaction: Interaction, match_id: int) -> None:
    """Whatever answers a tap on a hand takes its place, and must not be drawn over."""
    if place.from_private_panel(interaction):
        interaction.client.app.boards.watchers.drop(match_id, interaction.user.id)


async def show_step(
    interaction: Interaction,
    ref: ById,
    card: Card,
    square: str | None = None,
    way: Direction | None = None,
) -> None:
    """Asks for whatever the card still lacks. A nudge may have its square or its way already."""
    match = (await interaction.client.app.matches.look_as_mover(actor(interaction), ref)).match.of(CLAN_LINES)
    style = await _style(interaction, match)
    if card is Card.MULTIPLIER and match.state.lone_die is not None:
        prompt, buttons = numbers(match)
        await replies.show(interaction, Screen([_board(match, style), prompt, *buttons]))
        return
    spend(match.state, card)
    blocks: list[Block]
    if card is Card.MULTIPLIER:
        blocks = [_("**Which die will you roll?** Then you choose the other number."), _dice(match)]
    elif card is Card.NUDGE and square and len(meant := aimed_at(match.state, card, square)) == 1:
        blocks = _ways(match, meant[0], style)
    else:
        blocks = _targets(match, card, style, way)
    cancel = [Button(_("Cancel"), route("hand", match.id))]
    await replies.show(interaction, Screen([_board(match, style), *blocks, cancel]))


def _board(match: ClanMatch, style: Style) -> Block:
    return PRESENTER.in_style(style).board(match.state, match.emblems, conceal=bool(match.questions))


def _dice(match: ClanMatch) -> list[Button]:
    labels = {Die.LOW: _("Low (1 to 6)"), Die.HIGH: _("High (7 to 12)")}
    if match.game_options.own_dice:
        return [throw_button(match, PlayMultiplier(die), text) for die, text in labels.items()]
    return [
        Button(text, _play_route(match, PlayMultiplier(die)), ButtonStyle.primary)
        for die, text in labels.items()
    ]


def _ways(match: ClanMatch, square: Square, style: Style) -> list[Block]:
    if square not in match.state.occupants:
        raise IllegalMove(Why.NO_PIECE_THERE)
    prompt = _("**Nudge {piece} which way?**", piece=piece_on(match, square, style))
    return [
        prompt + edge_warning(square, style),
        *compass(match, square, style, lambda way: _play_route(match, PlayNudge(square, way))),
    ]


def _target_route(match: ClanMatch, card: Card, square: Square, way: Direction | None) -> str | None:
    """None if the card can't be played on this piece."""
    state = match.state
    if card is Card.REMOVE:
        return None if state.owner(square) == state.to_move else _play_route(match, PlayRemove(square))
    free = state.nudge_directions(square)
    if way:
        return _play_route(match, PlayNudge(square, way)) if way in free else None
    return _step_route(match, f"{card}:{square}") if free else None


def _targets(match: ClanMatch, card: Card, style: Style, way: Direction | None = None) -> list[Block]:
    """Under a picture, one clan's pieces are a row of letters. Several rows would look alike."""
    state = match.state
    routes = {
        square: to
        for seat in state.playing
        for square in on_the_board(state, seat).values()
        if (to := _target_route(match, card, square, way))
    }
    blocks: list[Block]
    if style is Style.PICTURE and len(owners := {state.occupants[square][0] for square in routes}) == 1:
        (seat,) = owners
        row = [Button(LETTERS[state.occupants[at][1]], to, ButtonStyle.primary) for at, to in routes.items()]
        blocks = [small(f"{badge(match, seat, style)} {clan_name(match.emblems[seat])}"), row]
    else:
        pieces = [Button(piece_on(match, square, style), to) for square, to in routes.items()]
        blocks = choices(_("Pick a piece…"), pieces, most_buttons=0)
    if card is Card.REMOVE:
        nobody = _("No opponent has a piece on the board to remove.")
        return [_("**Which piece leaves the board?**") if blocks else nobody, *blocks]
    if way:
        return [_("**Which piece will you nudge {direction}?**", direction=worded(way.label)), *blocks]
    return [_("**Which piece will you nudge?**"), *blocks]
