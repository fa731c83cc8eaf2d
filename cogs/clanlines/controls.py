"""The controls for each moment of a Clan Lines turn."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.matches.model import Match
from cogs.boards.presenter import cancel_button, move_button, step_button
from cogs.clanlines.story import dice, emblem, spot
from cogs.ui.screen import Block, Button, choices, route, rows
from rules.clanlines import Move, State
from rules.clanlines.moves import ChooseNumber, Nudge, Pass, Place, read_square
from rules.clanlines.parts import LETTERS, NUMBERS, Off, on_board, product
from rules.clanlines.state import ROLLS
from rules.grid import Direction, Square

_ARROWS = dict(zip(Direction, ("↖️", "⬆️", "↗️", "⬅️", "➡️", "↙️", "⬇️", "↘️"), strict=True))


def throw_button(match: Match, move: Move, label: str) -> Button:
    """With real dice it asks for the faces instead of throwing."""
    if match.options.own_dice:
        return Button(label, route("throw", match.id, match.version, move), ButtonStyle.primary)
    return move_button(match, move, label)


def direction_buttons(
    match: Match, square: Square, nudge: Callable[[Square, Direction], Move]
) -> list[Block]:
    buttons = []
    for way in match.state.nudge_directions(square):
        label = str(way).capitalize() + ("" if on_board(square.step(way)) else " (off the board)")
        buttons.append(move_button(match, nudge(square, way), label, ButtonStyle.secondary, _ARROWS[way]))
    return rows(buttons, 2)


def controls(match: Match, step: str, *, conceal: bool) -> tuple[str, list[Block]]:
    state: State = match.state
    if conceal and state.roll:
        answer = Button("Answer", route("ask", match.id), ButtonStyle.primary, "✏️")
        return f"Work out your roll.\n### What is {state.roll[0]} × {state.roll[1]}?", [[answer]]
    if state.lone_die is not None:
        numbers = [move_button(match, ChooseNumber(number), str(number)) for number in NUMBERS]
        return f"Choose the number to multiply **{state.lone_die}** by.", rows(numbers, 4)
    if state.roll is None:
        rolls = [throw_button(match, roll, dice(roll)) for roll in ROLLS]
        verb = (
            "Roll two of your own dice, then tap the kind"
            if match.options.own_dice
            else "Pick two dice to roll"
        )
        return f"{verb}: low is 1 to 6, high is 7 to 12.", [rolls]
    kind, _, notation = step.partition(":")
    if kind == "to":
        return _which_piece(match, state, read_square(notation))
    if kind == "nudge":
        square = read_square(notation)
        letter = LETTERS[state.occupants[square][1]]
        return f"Nudge {letter} which way?", [
            *direction_buttons(match, square, Nudge),
            [cancel_button(match)],
        ]
    return _prompt(state), _uses_of_roll(match, state)


def _prompt(state: State) -> str:
    piece = state.next_piece
    if piece is None:
        prompt = "Pick a square to move a piece to, or pass."
    elif state.pieces[state.to_move][piece] is Off.RETURNING:
        prompt = f"Pick a square to bring {LETTERS[piece]} back on."
    else:
        prompt = f"Pick a square for piece {LETTERS[piece]}."
    return prompt + (" You rolled your own piece, so the squares next to it count." if state.anchors else "")


def _uses_of_roll(match: Match, state: State) -> list[Block]:
    places = []
    for square in state.targets():
        label, pieces = spot(square).capitalize(), state.pieces_for(square)
        if occupant := state.occupants.get(square):
            label += f" (take {emblem(match, occupant[0])} {LETTERS[occupant[1]]})"
        elif square not in state.rolled_squares:
            label += f" ({product(square)})"
        if len(pieces) == 1:
            places.append(move_button(match, Place(square, pieces[0]), label))
        else:
            places.append(step_button(match, f"to:{square}", label))
    others = [
        step_button(
            match, f"nudge:{square}", f"Nudge {LETTERS[state.occupants[square][1]]}", ButtonStyle.secondary
        )
        for square in state.nudgeable()
    ]
    if state.may_pass:
        others.append(move_button(match, Pass(), "Pass", ButtonStyle.secondary))
    return [*choices("Pick a square…", places), *rows(others, 3)]


def _which_piece(match: Match, state: State, square: Square) -> tuple[str, list[Block]]:
    pieces = [move_button(match, Place(square, piece), LETTERS[piece]) for piece in state.pieces_for(square)]
    return f"Which piece moves to {spot(square)}?", rows([*pieces, cancel_button(match)], 3)
