"""Why a move of Line of Four or Line of Six was bad or good, in terms of factors, squares and lines."""

from collections.abc import Iterable

from bot.locales import _, either, listing, ngettext
from bot.locales.signs import fact
from rules.computer import tactics
from rules.computer.proofs import Proof
from rules.lineoffour import Cover, Move, SetMarker, State


def label(move: Move, *, conceal: bool = False) -> str:
    if isinstance(move, Cover):
        return fact(move.low, move.high, conceal=conceal)
    return _("marker on {digit}", digit=move.digit) if isinstance(move, SetMarker) else _("swap")


def as_keyed(state: State, move: Move) -> str:
    """The marker that stays comes first, as on the move's key."""
    if isinstance(move, Cover) and move.high in state.markers and move.low not in state.markers:
        return fact(move.high, move.low)
    return label(move)


def line_of(state: State, cells: Iterable[int]) -> str:
    return listing(state.board[cell] for cell in cells)


def any_of(state: State, cells: Iterable[int]) -> str:
    return either(sorted(state.board[cell] for cell in cells))


def no_way_out(state: State, winner: str) -> str:
    """For a position in which every move loses at once."""
    numbers = any_of(state, tactics.squares_handed_over(state))
    return _("Every move then lets {player} cover {numbers} and win.", player=winner, numbers=numbers)


def harm(state: State, proof: Proof, rival: str) -> str:
    """What the proof's first move lets the rival do."""
    if proof.winner is None:
        return _("After that, best play only draws.")
    _start, after, answered, *_rest = proof.states(state)
    answer, line = proof.moves[1], line_of(state, proof.line)
    words = {"rival": rival, "answer": as_keyed(after, answer), "line": line}
    if answered.outcome:
        assert isinstance(answer, Cover)
        if after.cell_of(answer) not in tactics.squares_needed(state, after.to_move):
            return _("That opens the line {line}: {rival} can finish it with **{answer}**.", **words)
        digit = answer.low if answer.low in after.markers else answer.high
        return _(
            "That leaves a marker on {digit}, so {rival} can play **{answer}** and finish the line {line}.",
            digit=digit,
            **words,
        )
    if tactics.win_in(answered, after.to_move, 1):
        numbers = any_of(state, tactics.squares_handed_over(answered))
        return _(
            "Now {rival} can play **{answer}**. After that, every move leaves a factor of {numbers}, "
            "and that square wins.",
            numbers=numbers,
            **words,
        )
    if state.line == 6:
        return _("Now {rival} can force a win with **{answer}**, as on the line {line}.", **words)
    return ngettext(
        "Now {rival} can force a win in {count} move with **{answer}**, as on the line {line}.",
        "Now {rival} can force a win in {count} moves with **{answer}**, as on the line {line}.",
        len(proof.moves) // 2,
        **words,
    )


def gain(state: State, proof: Proof, player: str) -> str:
    """What the proof's first move gets its player: a win or a draw."""
    if proof.winner is None:
        return _("With best play that draws.")
    after, line = state.apply(proof.moves[0]), line_of(state, proof.line)
    if after.outcome:
        return _("That finishes the line {line}.", line=line)
    if tactics.win_in(after, proof.winner, 1):
        return no_way_out(after, player)
    if state.line == 6:
        return _("With best play that wins.")
    moves = (len(proof.moves) + 1) // 2
    return ngettext(
        "With best play that wins in {count} move.", "With best play that wins in {count} moves.", moves
    )


def defence(state: State, move: Move, moves: int, rival: str) -> str:
    """How a move keeps the rival from winning in so many moves."""
    after = state.apply(move)
    if after.last_cell in tactics.squares_needed(state, after.to_move):
        return _("That covers the square that {rival} needs.", rival=rival)
    if moves == 1 and not after.outcome and (needed := tactics.squares_needed(after, after.to_move)):
        return _("That leaves no marker that can make {numbers}.", numbers=any_of(state, needed))
    return ngettext(
        "That leaves {rival} no win in {count} move.",
        "That leaves {rival} no forced win in {count} moves.",
        moves,
        rival=rival,
    )
