"""Turns what a player typed into a Line of Four move."""

import re

from rules.errors import AmbiguousMove, IllegalMove, MalformedMove
from rules.lineoffour.board import FREE
from rules.lineoffour.moves import Cover, Move, SetMarker, Swap
from rules.lineoffour.state import State, Why
from rules.phrases import Either, Phrase
from rules.typed import Sum, bare, read_sum

_MARKER_ON = re.compile(r"marker (?:on )?([0-9]{1,4})")


def reads_as_move(text: str) -> bool:
    """Whether it has the form of a move, legal or not."""
    return read_sum(text) is not None or bare(text) == "swap" or _MARKER_ON.fullmatch(bare(text)) is not None


def understand(state: State, text: str) -> Move:
    """The move that the text names. Two factors are not checked against the position: `apply` does that.

    >>> understand(State(), "7 × 4 = 28")
    Cover(low=4, high=7)
    """
    words = bare(text)
    if words == "swap":
        return Swap()
    if marker := _MARKER_ON.fullmatch(words):
        return SetMarker(int(marker[1]))
    match read_sum(text):
        case Sum() as typed:
            if not (1 <= typed.a <= 9 and 1 <= typed.b <= 9):
                raise IllegalMove(Why.NOT_A_DIGIT)
            typed.check()
            return Cover.of(typed.a, typed.b)
        case int(number):
            return SetMarker(number) if state.sets_one_marker else _by_product(state, number)
    if state.sets_one_marker:
        raise MalformedMove(Phrase("I couldn't read that. Give one number from 1 to 9 for the first marker."))
    raise MalformedMove(Phrase("I couldn't read that as a move. Give two numbers from 1 to 9, like `4x7`."))


def _by_product(state: State, number: int) -> Cover:
    if number not in state.board:
        raise IllegalMove(Why.NOT_ON_BOARD, number=number)
    if state.cells[state.board.index(number)] != FREE:
        raise IllegalMove(Why.NUMBER_COVERED, number=number)
    candidates = [move for move in state.covers() if move.product == number]
    if not candidates:
        raise IllegalMove(Why.OUT_OF_REACH, number=number)
    if len(candidates) > 1:
        ways = Either(Phrase("{a} × {b}", a=move.low, b=move.high) for move in candidates)
        raise AmbiguousMove(
            Phrase("{number} can be {ways}. Which do you mean?", number=number, ways=ways), candidates
        )
    return candidates[0]
