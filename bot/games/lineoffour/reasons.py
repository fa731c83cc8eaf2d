"""Why a move of Line of Four or Line of Six was bad or good, in terms of factors, squares and lines."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.locales import _, either, listing, ngettext
from bot.locales.signs import fact
from bot.pictures.marks import Mark, Marks
from rules.computer import tactics
from rules.computer.coach import Hint
from rules.computer.proofs import Proof
from rules.grid import Square
from rules.lineoffour import Cover, Move, SetMarker, State
from rules.lineoffour.board import SIDE

_MOST_LINES = {4: 2, 6: 1}
"""To mark at once, by their length. Two show a fork, and more would fill the board."""


class Told(NamedTuple):
    """A reason, and the marks that show it."""

    text: str
    marks: Marks = ()


def label(move: Move, *, conceal: bool = False) -> str:
    if isinstance(move, Cover):
        return fact(move.low, move.high, conceal=conceal)
    return _("marker on {digit}", digit=move.digit) if isinstance(move, SetMarker) else _("swap")


def as_keyed(state: State, move: Move) -> str:
    """The marker that stays comes first, as on the move's key."""
    if isinstance(move, Cover) and move.high in state.markers and move.low not in state.markers:
        return fact(move.high, move.low)
    return label(move)


def any_of(state: State, cells: Iterable[int]) -> str:
    return either(sorted(state.board[cell] for cell in cells))


def on_cells(mark: Mark, cells: Iterable[int]) -> Marks:
    return [(Square(*divmod(cell, SIDE)), mark) for cell in cells]


def on_move(mark: Mark, state: State, move: Move | None) -> Marks:
    return on_cells(mark, [state.cell_of(move)] if isinstance(move, Cover) else [])


def joined(*parts: Told) -> Told:
    return Told(
        " ".join(part.text for part in parts if part.text), [mark for part in parts for mark in part.marks]
    )


def line_to_make(state: State, line: Sequence[int], seat: int, reader: int | None) -> Told:
    """Marks the seat's line. In Line of Six it may run through checkers that are yet to be turned."""
    return joined(
        Told("", on_cells(Mark.LINE, line)), turning(state, to_turn(state, line, seat), seat, reader)
    )


def to_turn(state: State, line: Sequence[int], seat: int) -> list[int]:
    return [cell for cell in line if state.cells[cell] == state.colour_of(1 - seat)]


def turning(state: State, turned: Sequence[int], seat: int, reader: int | None) -> Told:
    """Names and marks checkers that become the seat's."""
    if not turned:
        return Told("")
    numbers = Mark.TURNED.on(listing(state.board[cell] for cell in turned))
    if reader is None:
        text = ngettext(
            "Trapped between two checkers, {numbers} changes colour.",
            "Trapped between two checkers, {numbers} change colour.",
            len(turned),
            numbers=numbers,
        )
    elif seat == reader:
        text = ngettext(
            "Trapped between your checkers, {numbers} becomes yours.",
            "Trapped between your checkers, {numbers} become yours.",
            len(turned),
            numbers=numbers,
        )
    else:
        text = ngettext(
            "Trapped between their checkers, {numbers} becomes theirs.",
            "Trapped between their checkers, {numbers} become theirs.",
            len(turned),
            numbers=numbers,
        )
    return Told(text, on_cells(Mark.TURNED, turned))


def pointers(state: State, hint: Hint) -> Told:
    """The marks of a hint, with the words that say what each stands for."""
    reader = state.to_move
    if not hint.line:
        return turning(state, sorted(state.apply(hint.move).turned), reader, reader)
    text = _("Watch the 🟨 line.")
    if hint.winning:
        text = _("Watch the 🟨 line, and {numbers}.", numbers=Mark.WINS.on(any_of(state, hint.winning)))
    line = Told(text, [*on_cells(Mark.LINE, hint.line), *on_cells(Mark.WINS, hint.winning)])
    turned = to_turn(state, hint.line, hint.owner)
    if hint.owner == reader or not turned:
        return joined(line, turning(state, turned, reader, reader))
    numbers = Mark.TURNED.on(listing(state.board[cell] for cell in turned))
    text = _("To finish it, they would trap and turn {numbers}.", numbers=numbers)
    return joined(line, Told(text, on_cells(Mark.TURNED, turned)))


def trap(state: State, reader: int) -> Told:
    """For a position in which every move loses at once."""
    cells, winner = tactics.squares_handed_over(state), 1 - state.to_move
    numbers = Mark.WINS.on(any_of(state, cells))
    if winner == reader:
        text = _("Then any move lets you win on {numbers}.", numbers=numbers)
    else:
        text = _("Then any move lets them win on {numbers}.", numbers=numbers)
    answers = map(state.apply, state.covers())
    lines = [after.apply(move).winning_lines[0] for after in answers for move in tactics.winning_moves(after)]
    # The lines that are nearest to done are the easiest to recognise.
    colour = state.colour_of(winner)
    fullest = sorted(set(lines), key=lambda line: (-sum(state.cells[cell] == colour for cell in line), line))
    shown = [cell for line in fullest[: _MOST_LINES[state.line]] for cell in line]
    line = joined(Told(_("Watch the 🟨 line.")), line_to_make(state, shown, winner, reader))
    return joined(Told(text, on_cells(Mark.WINS, cells)), line)


def harm(state: State, proof: Proof) -> Told:
    """What the proof's first move lets the rival do."""
    if proof.winner is None:
        return Told(_("After that, best play only draws."))
    _start, after, answered, *_rest = proof.states(state)
    move, reader = proof.moves[1], state.to_move
    answer, marks = Mark.REPLY.on(f"**{as_keyed(after, move)}**"), on_move(Mark.REPLY, after, move)
    if answered.outcome:
        assert isinstance(move, Cover)
        digit = move.low if move.low in after.markers else move.high
        facts = {"digit": digit, "answer": answer}
        if after.cell_of(move) not in tactics.squares_needed(state, proof.winner):
            text = _("That opens the 🟨 line, and they win with {answer}.", answer=answer)
        elif digit in state.markers:
            text = _("Leaving a marker on {digit} lets them finish the 🟨 line with {answer}.", **facts)
        else:
            text = _("Moving a marker to {digit} lets them finish the 🟨 line with {answer}.", **facts)
        return joined(Told(text, marks), line_to_make(after, proof.line, proof.winner, reader))
    if tactics.win_in(answered, proof.winner, 1):
        return joined(Told(_("They can answer {answer}.", answer=answer), marks), trap(answered, reader))
    if state.line == 6:
        return Told(_("With {answer} they can force a win.", answer=answer), marks)
    text = ngettext(
        "With {answer} they can force a win in {count} move, as on the 🟨 line.",
        "With {answer} they can force a win in {count} moves, as on the 🟨 line.",
        len(proof.moves) // 2,
        answer=answer,
    )
    return Told(text, [*marks, *on_cells(Mark.LINE, proof.line)])


def quick_win(state: State, move: Move) -> Told:
    """For a move that wins now, or whatever the reply."""
    after, reader = state.apply(move), state.to_move
    if not after.winning_lines:
        return trap(after, reader)
    line = line_to_make(state, after.winning_lines[0], reader, reader)
    return joined(Told(_("That finishes your 🟨 line.")), line)


def defence(state: State, move: Move, moves: int) -> Told:
    """How a move keeps the rival from winning in so many moves."""
    after = state.apply(move)
    blocks = after.last_cell in tactics.squares_needed(state, after.to_move)
    if tactics.win_in(after, after.to_move):
        if blocks:
            return Told(_("That takes a square that they need, and holds out longer."))
        return Told(_("That holds out longer."))
    if blocks:
        return Told(_("That takes a square that they need."))
    if moves > 1:
        return Told(_("That avoids the trap."))
    if not after.outcome and (needed := tactics.squares_needed(after, after.to_move)):
        numbers = Mark.WINS.on(any_of(state, needed))
        text = _("Then no marker can make {numbers}, where they'd win.", numbers=numbers)
        return Told(text, on_cells(Mark.WINS, needed))
    return Told(_("Then they can't win at once."))
