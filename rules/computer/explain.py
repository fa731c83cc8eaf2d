"""Puts a good move of Line of Four or Line of Six into plain words."""

from typing import NamedTuple

from rules.computer.judgement import threats
from rules.computer.masks import Bits, layout, lines
from rules.lineoffour import Cover, Move, Opening, SetMarker, State, Swap
from rules.lineoffour.board import SIDE


class Words(NamedTuple):
    nudge: str
    reason: str


_SWAP_QUESTION = "You may take their first checker as your own. Would you rather have it, or move next?"


def explain(state: State, move: Move) -> Words:
    match move:
        case Swap():
            return Words(_SWAP_QUESTION, "Swap. Their first checker is a good one, so make it yours.")
        case SetMarker(digit):
            return Words(
                "They get to multiply your number. Which times table has the least useful squares?",
                f"Put the marker on {digit}. The {digit} times table gives them the least to start with.",
            )
        case Cover():
            nudge, why = _tactics(state, move) or _opening(state) or _plan(state, move)
            return Words(nudge, f"{move.low} × {move.high} = {move.product}. {why}")


def _tactics(state: State, move: Cover) -> Words | None:
    after, line = state.apply(move), state.line
    if after.winning_lines:
        return Words("You can win right now! Which free square finishes your line?", "That wins the game!")
    if after.outcome:
        return Words(
            "Can you leave them with no move at all?", "They have no move after that, so it is a draw."
        )
    before, then = Bits.of(state), Bits.of(after)
    theirs = threats(line, before.theirs, before.mine)
    if _in_reach(after, threats(line, then.mine, then.theirs)):
        return Words(
            "This is a tough spot: they can win next whatever you do. Can you see their square?",
            "They can still win, but they have to spot it. Keep going!",
        )
    if state.cell_of(move) in theirs:
        return Words(
            f"They threaten {move.product}: which factors make it?",
            "Cover it yourself, and their line is blocked.",
        )
    mine = threats(line, then.theirs, then.mine)
    if new := sorted(set(mine) - set(threats(line, before.mine, before.theirs))):
        return Words(
            "You can get one square away from winning. Which of your lines could grow?",
            f"Then you need only {_either(state, new)} to win.",
        )
    if theirs:
        return Words(
            f"They threaten {state.board[theirs[0]]}: which factors make it? Keep the markers off those.",
            f"From there they can't reach {_either(state, theirs)}.",
        )
    if mine:
        return Words(
            f"You need {_either(state, mine)} to win. Can you leave them few safe places for a marker?",
            f"If they leave a marker where you can make {_either(state, mine)}, you win.",
        )
    return None


def _opening(state: State) -> Words | None:
    if state.can_swap:
        return Words(_SWAP_QUESTION, "Their first checker is nothing special, so place your own.")
    if state.opening is Opening.SWAP and state.turn == 0:
        return Words(
            "They may take your first checker. Which square is not too good and not too bad?",
            "That is a fair start, whether they swap or not.",
        )
    return None


def _plan(state: State, move: Cover) -> Words:
    kept = move.low if move.low in state.markers else move.high
    where = "near the middle" if state.line == 4 else "on the edges"
    nudge = (
        f"Try keeping a marker on {kept}. Which free squares are in the {kept} times table?"
        if kept in state.markers
        else f"Squares {where} are often the most useful. Which of them could you make?"
    )
    return Words(nudge, _merit(state, move))


def _merit(state: State, move: Cover) -> str:
    cell = state.cell_of(move)
    if state.line == 6:
        edges = sum(place in (0, SIDE - 1) for place in divmod(cell, SIDE))
        if edges:
            return "A corner can never be turned." if edges == 2 else "Checkers on an edge are hard to turn."
        if turned := len(state.apply(move).turned):
            return f"That turns {turned} of their checkers to your colour."
    mine, theirs, _, _ = Bits.of(state)
    through = [line for line in lines(state.line) if line >> cell & 1]
    if any((line & theirs).bit_count() > 1 and not line & mine for line in through):
        return "That gets in the way of a line they are building."
    if any(line & mine and not line & theirs for line in through):
        return "That lines up with a checker of yours, with room to grow."
    if any(not line & theirs for line in through):
        return "That gives you room to start a line."
    return "That is a safe square for now."


def _in_reach(state: State, cells: list[int]) -> bool:
    moves = Bits.of(state).moves
    return any(moves & layout(state.board).pairs_of_cell[cell] for cell in cells)


def _either(state: State, cells: list[int]) -> str:
    return " or ".join(str(state.board[cell]) for cell in cells)
