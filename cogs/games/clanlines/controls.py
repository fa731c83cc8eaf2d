"""The controls for each moment of a Clan Lines turn."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.games.clanlines.words import capitalised, dice, spot
from bot.learning.hints import question_text
from bot.locales import _, worded
from cogs.games.clanlines.story import ClanMatch, piece_name
from cogs.match.presenter import cancel_button, move_button, step_button
from cogs.ui.screen import Block, Button, choices, route, rows
from cogs.ui.style import Style
from rules.clanlines import Move, State
from rules.clanlines.moves import ChooseNumber, Nudge, Pass, Place, read_square
from rules.clanlines.parts import LETTERS, NUMBERS, Off, on_board, product
from rules.clanlines.state import ROLLS
from rules.grid import Direction, Square

_ARROWS = dict(zip(Direction, ("↖️", "⬆️", "↗️", "⬅️", "➡️", "↙️", "⬇️", "↘️"), strict=True))


def throw_button(match: ClanMatch, move: Move, label: str) -> Button:
    """With real dice it asks for the faces instead of throwing."""
    if match.game_options.own_dice:
        return Button(label, route("throw", match.id, match.version, move), ButtonStyle.primary)
    return move_button(match, move, label)


def direction_buttons(
    match: ClanMatch, square: Square, nudge: Callable[[Square, Direction], Move]
) -> list[Block]:
    buttons = []
    for way in match.state.nudge_directions(square):
        label = capitalised(worded(way.label))
        if not on_board(square.step(way)):
            label = _("{direction} (off the board)", direction=label)
        buttons.append(move_button(match, nudge(square, way), label, ButtonStyle.secondary, _ARROWS[way]))
    return rows(buttons, 2)


def controls(match: ClanMatch, step: str, style: Style, *, conceal: bool) -> tuple[str, list[Block]]:
    state = match.state
    if conceal and state.roll:
        answer = Button(_("Answer"), route("ask", match.id), ButtonStyle.primary, "✏️")
        return _("Work out your roll.") + f"\n### {question_text(*state.roll)}", [[answer]]
    if state.lone_die is not None:
        numbers = [move_button(match, ChooseNumber(number), str(number)) for number in NUMBERS]
        return _("Choose the number to multiply **{die}** by.", die=state.lone_die), rows(numbers, 4)
    if state.roll is None:
        rolls = [throw_button(match, roll, capitalised(dice(roll))) for roll in ROLLS]
        if match.game_options.own_dice:
            return _(
                "Tap the dice that you'll roll, then type their faces: low is 1 to 6, high is 7 to 12."
            ), [rolls]
        return _("Pick two dice to roll: low is 1 to 6, high is 7 to 12."), [rolls]
    kind, _colon, notation = step.partition(":")
    if kind == "to":
        return _which_piece(match, state, read_square(notation))
    if kind == "nudge":
        square = read_square(notation)
        letter = LETTERS[state.occupants[square][1]]
        return _("Nudge {piece} which way?", piece=letter), [
            *direction_buttons(match, square, Nudge),
            [cancel_button(match)],
        ]
    return _prompt(state), _uses_of_roll(match, state, style)


def _prompt(state: State) -> str:
    piece = state.next_piece
    if piece is None:
        prompt = _("Pick a square to move a piece to, or pass.")
    elif state.pieces[state.to_move][piece] is Off.RETURNING:
        prompt = _("Pick a square to bring {piece} back on.", piece=LETTERS[piece])
    else:
        prompt = _("Pick a square for piece {piece}.", piece=LETTERS[piece])
    return (
        f"{prompt} " + _("You rolled your own piece, so the squares next to it count.")
        if state.anchors
        else prompt
    )


def _uses_of_roll(match: ClanMatch, state: State, style: Style) -> list[Block]:
    places = []
    for square in state.targets():
        label, pieces = capitalised(spot(square)), state.pieces_for(square)
        if occupant := state.occupants.get(square):
            label = _(
                "{square} (take {piece})",
                square=label,
                piece=piece_name(match, occupant, style),
            )
        elif square not in state.rolled_squares:
            label += f" ({product(square)})"
        if len(pieces) == 1:
            places.append(move_button(match, Place(square, pieces[0]), label))
        else:
            places.append(step_button(match, f"to:{square}", label))
    others = [
        step_button(
            match,
            f"nudge:{square}",
            _("Nudge {piece}", piece=LETTERS[state.occupants[square][1]]),
            ButtonStyle.secondary,
        )
        for square in state.nudgeable()
    ]
    if state.may_pass:
        others.append(move_button(match, Pass(), _("Pass"), ButtonStyle.secondary))
    return [*choices(_("Pick a square…"), places), *rows(others, 3)]


def _which_piece(match: ClanMatch, state: State, square: Square) -> tuple[str, list[Block]]:
    pieces = [move_button(match, Place(square, piece), LETTERS[piece]) for piece in state.pieces_for(square)]
    return _("Which piece moves to {square}?", square=spot(square)), rows([*pieces, cancel_button(match)], 3)
