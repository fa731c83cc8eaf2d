"""Line of Four's words, pictures and controls. This module is the game's `Presenter`."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from bot.pictures import Picture, lineoffour
from bot.pictures.replay import lineoffour_replay
from cogs.boards.presenter import cancel_button, move_button, step_button
from cogs.ui.screen import Block, Button, Grid, route, rows
from cogs.ui.words import counted, fact, name
from rules.lineoffour import Cover, Move, SetMarker, State, Swap
from rules.lineoffour.board import BLACK, DIGITS

RULES = """\
### How to play Line of Four
Get **four of your checkers in a row**: across, down or diagonally.
- Two red markers sit on the numbers 1 to 9. Both sides share them.
- The first player sets both, and covers their product.
- After that, move **one** marker and cover the new product. Its square must be free.
- Both markers may share a number, as in 5 × 5.
- If you have no move, the game is a draw.
**Line of Six:** get six in a row. Trap a straight run of the other colour between two of your checkers, \
and it turns to yours.
**Going first helps a lot.** With the *split* opening each player sets one marker. With *swap* the second \
player may take the first checker as their own.
-# Tip: the centre is strong in Line of Four, and the edges in Line of Six."""


def variant_notes(match: Match) -> list[str]:
    options = match.options
    notes = [] if options.opening == "standard" else [f"{options.opening} opening"]
    return notes if options.board == "standard" else [*notes, "scrambled board"]


def badge(match: Match, state: State, seat: int) -> str:
    return "⚫" if state.colour_of(seat) == BLACK else "⚪"


def _who(match: Match, state: State, seat: int) -> str:
    return f"{badge(match, state, seat)} {name(match.seats[seat])}"


def players(match: Match, state: State) -> str:
    black = 0 if state.colour_of(0) == BLACK else 1
    return f"⚫ Black: {name(match.seats[black])}\n⚪ White: {name(match.seats[1 - black])}"


def conceals(taken: Snapshot) -> bool:
    return taken.practice


def position(match: Match, state: State, *, picture: bool, conceal: bool) -> Picture | str:
    return board(state, picture=picture, conceal=conceal)


def board(state: State, *, picture: bool, conceal: bool = False) -> Picture | str:
    marks = not conceal
    return lineoffour.draw(state, marks=marks) if picture else Grid(lineoffour.grid(state, marks=marks))


def story(match: Match, state: State, *, conceal: bool) -> str:
    who = _who(match, state, 1 - state.to_move)
    match state.last_move:
        case Cover(low, high):
            turned = f" and turned {counted(len(state.turned), 'checker')}" if state.turned else ""
            return f"{who} played **{fact(low, high)}**{turned}."
        case SetMarker(digit):
            return f"{who} set the first marker on **{digit}**."
        case Swap():
            return f"{who} swapped, and took the first checker."
    return f"Get {'four' if state.line == 4 else 'six'} in a row to win."


def label(state: State, move: Move, *, conceal: bool) -> str:
    if isinstance(move, Cover):
        return fact(move.low, move.high, conceal=conceal)
    return f"marker on {move.digit}" if isinstance(move, SetMarker) else "swap"


def _key(kept: int, move: Cover, conceal: bool) -> str:
    """The marker that stays comes first, so that the keys read as its times table."""
    other = move.product // kept
    return f"{kept} × {other}" if conceal else f"{kept}×{other}={move.product}"


def keypad(state: State, *, conceal: bool) -> list[list[tuple[Cover, str, ButtonStyle]]]:
    """Rows of the legal moves once a marker is set: one times table for each marker."""
    layout = []
    kept_markers = sorted(set(state.markers) - {0})
    for kept, style in zip(kept_markers, (ButtonStyle.primary, ButtonStyle.success), strict=False):
        keys = [
            (move, _key(kept, move, conceal), style)
            for move in state.covers()
            if kept in (move.low, move.high)
        ]
        layout += [keys[start : start + 3] for start in range(0, len(keys), 3)]
    return layout


def controls(match: Match, step: str, *, conceal: bool) -> tuple[str, list[Block]]:
    state: State = match.state
    low, high = state.markers
    if state.sets_one_marker:
        keys = [move_button(match, SetMarker(digit), str(digit)) for digit in DIGITS]
        return "Put the first marker on a number. Nothing is covered yet.", rows(keys, 3)
    if not high and not step:
        keys = [step_button(match, str(digit), str(digit)) for digit in DIGITS]
        return "Pick a number for the first marker.", rows(keys, 3)
    if not high:
        moves = [Cover.of(int(step), digit) for digit in DIGITS]
        keys = [move_button(match, move, _key(int(step), move, conceal)) for move in moves]
        return f"One marker is on {step}. Now set the other.", [*rows(keys, 3), [cancel_button(match)]]
    blocks: list[Block] = [
        [move_button(match, move, text, style) for move, text, style in row]
        for row in keypad(state, conceal=conceal)
    ]
    prompt = f"Keep {low} or {high}, and move the other marker."
    if low in (0, high):
        prompt = f"Keep {high}, and {'move' if low else 'set'} the other marker."
    return prompt + (" Or **swap**, and take the first checker as yours." if state.can_swap else ""), blocks


def extras(match: Match) -> list[Button]:
    if match.status is Status.ACTIVE:
        return (
            [move_button(match, Swap(), "Swap", ButtonStyle.secondary, "🔄")] if match.state.can_swap else []
        )
    reviewable = match.options.variant == "four" and len(match.log) > 1
    return [Button("Review", route("review", match.id, -1))] if reviewable else []


def animate(match: Match, states: Sequence[State], limit: int) -> Picture:
    return lineoffour_replay(states, limit=limit)
