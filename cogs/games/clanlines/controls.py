"""The controls for each moment of a Clan Lines turn."""

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle

from bot.games.clanlines.words import capitalised, dice_button, label, spot
from bot.learning.hints import question_text
from bot.locales import _, worded
from bot.locales.signs import fact
from cogs.games.clanlines.story import ClanMatch, badge, piece_name
from cogs.match.presenter import cancel_button, move_button, step_button
from cogs.ui.screen import Block, Button, Style, choices, route, rows
from rules.clanlines import Move, State
from rules.clanlines.moves import ChooseNumber, Nudge, Pass, Place, PlayAgain, read_square
from rules.clanlines.parts import LETTERS, NUMBERS, Off, on_board
from rules.clanlines.state import ROLLS
from rules.grid import Direction, Square

_ARROWS = dict(zip(Direction, ("↖️", "⬆️", "↗️", "⬅️", "➡️", "↙️", "⬇️", "↘️"), strict=True))
_FEW_SQUARES = 2
"""More would push the board off a phone, so they go in a menu."""

Prompted = tuple[str, list[Block]]


def throw_button(match: ClanMatch, move: Move, text: str) -> Button:
    """With real dice it asks for the faces instead of throwing."""
    if match.game_options.own_dice:
        return Button(text, route("throw", match.id, match.version, move), ButtonStyle.primary)
    return move_button(match, move, text)


def compass(
    match: ClanMatch, square: Square, style: Style, route_to: Callable[[Direction], str]
) -> list[Block]:
    """The ways to nudge this piece: arrows around it, or in words a list."""
    free = match.state.nudge_directions(square)
    if style is Style.WORDS:
        return rows([Button(_way(square, way), route_to(way)) for way in free], 4)
    buttons = [
        Button(
            "",
            route_to(way),
            ButtonStyle.secondary if on_board(square.step(way)) else ButtonStyle.danger,
            arrow,
            disabled=way not in free,
        )
        for way, arrow in _ARROWS.items()
    ]
    piece = badge(match, match.state.occupants[square][0], style)
    buttons.insert(len(buttons) // 2, replace(cancel_button(match), label="", emoji=piece, disabled=True))
    return rows(buttons, 3)


def edge_warning(square: Square, style: Style) -> str:
    """It goes after the question that a compass answers."""
    at_edge = not all(on_board(square.step(way)) for way in Direction)
    return " " + _("Red arrows leave the board.") if at_edge and style is not Style.WORDS else ""


def _way(square: Square, way: Direction) -> str:
    text = capitalised(worded(way.label))
    return text if on_board(square.step(way)) else _("{direction} (off the board)", direction=text)


def picked_square(step: str) -> Square | None:
    """The square that a step is about."""
    return read_square(step.partition(":")[2]) if step else None


def controls(match: ClanMatch, step: str, style: Style, *, conceal: bool) -> Prompted:
    state = match.state
    if conceal and state.roll:
        answer = Button(_("Answer"), route("ask", match.id), ButtonStyle.primary, "✏️")
        return _("Work out your roll.") + f"\n### {question_text(*state.roll)}", [[answer]]
    if state.lone_die is not None:
        return numbers(match)
    if state.roll is None:
        rolls = [throw_button(match, roll, dice_button(roll)) for roll in ROLLS]
        return _roll_prompt(match), [rolls]
    square = picked_square(step)
    if square and step.startswith("to:"):
        prompt = _("Which piece moves to {square}?", square=spot(square))
        return prompt, [_pieces_to(match, square, style), [cancel_button(match)]]
    if square:
        prompt = _("Nudge {piece} which way?", piece=LETTERS[state.occupants[square][1]])
        ways = compass(match, square, style, lambda way: move_button(match, Nudge(square, way), "").route)
        return prompt + edge_warning(square, style), [*ways, [cancel_button(match)]]
    prompt = f"{_prompt(state)} " + _("Then roll again.") if state.rolls_again else _prompt(state)
    passing = [move_button(match, Pass(), _("Pass"), ButtonStyle.secondary)] if state.may_pass else []
    # The last row holds the place of the dice, and has no move in it. So no move comes under a finger that
    # has tapped them, nor they under one that has moved. Unlike `double_taps`, this also holds when a job
    # draws the board.
    if state.next_piece is None:
        return prompt, [passing, *_squares(match, style), *_nudges(match)]
    rolled = Button(
        _("Rolled") if style is Style.WORDS else fact(*state.roll), route("spent"), emoji="🎲", disabled=True
    )
    return prompt, [*_squares(match, style), passing, *(_nudges(match) or [[rolled]])]


def numbers(match: ClanMatch) -> Prompted:
    buttons = [move_button(match, ChooseNumber(number), str(number)) for number in NUMBERS]
    return _("Choose the number to multiply **{die}** by.", die=match.state.lone_die), rows(buttons, 4)


def _roll_prompt(match: ClanMatch) -> str:
    state = match.state
    if match.game_options.own_dice:
        prompt = _("Roll two of your dice. Then tap the pair that you rolled, and type their faces.")
    else:
        prompt = _("Pick two dice: low is 1 to 6, high is 7 to 12.")
    is_second = any(event.turn == state.turn and isinstance(event.move, PlayAgain) for event in state.recent)
    return _("**Second roll!**") + f" {prompt}" if is_second else prompt


def _prompt(state: State) -> str:
    piece = state.next_piece
    if state.anchors:
        return (
            _("You rolled your own piece, so squares by it count.")
            if piece is None
            else _("You rolled your own piece, so {piece} can go by it.", piece=LETTERS[piece])
        )
    if piece is None:
        return _("Pick a square, or pass.")
    if state.pieces[state.to_move][piece] is Off.RETURNING:
        return _("Pick a square to bring {piece} back on.", piece=LETTERS[piece])
    return _("Pick a square for piece {piece}.", piece=LETTERS[piece])


def _square_in_full(match: ClanMatch, square: Square, style: Style) -> str:
    text = spot(square)
    if occupant := match.state.occupants.get(square):
        return _("{square} (take {piece})", square=text, piece=piece_name(match, occupant, style))
    return text


def _pieces_to(match: ClanMatch, square: Square, style: Style) -> list[Button]:
    """A screen reader may reach a button without the text above it, so in words each names its square."""
    moves = [Place(square, piece) for piece in match.state.pieces_for(square)]
    return [
        move_button(match, move, label(move) if style is Style.WORDS else LETTERS[move.piece])
        for move in moves
    ]


def _square_button(match: ClanMatch, square: Square, text: str) -> Button:
    piece = match.state.next_piece
    if piece is None:
        return step_button(match, f"to:{square}", text)
    return move_button(match, Place(square, piece), text)


def _squares(match: ClanMatch, style: Style) -> list[Block]:
    buttons = [
        _square_button(match, square, capitalised(_square_in_full(match, square, style)))
        for square in match.state.targets()
    ]
    return choices(_("Pick a square…"), buttons, most_buttons=_FEW_SQUARES)


def _nudges(match: ClanMatch) -> list[Block]:
    state = match.state
    buttons = [
        step_button(
            match,
            f"nudge:{square}",
            _("Nudge {piece}", piece=LETTERS[state.occupants[square][1]]),
            ButtonStyle.secondary,
        )
        for square in state.nudgeable()
    ]
    return rows(buttons, 3)
