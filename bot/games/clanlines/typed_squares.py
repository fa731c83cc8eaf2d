"""Squares, pieces and dice as they are typed in any language, and the labels that suggest them."""

import re

from bot.games.clanlines.words import capitalised, spot
from bot.locales import _
from bot.locales import vocabulary as words
from bot.locales.typed_words import Topic, value_of_label
from rules.clanlines import State
from rules.clanlines.parts import LETTERS, product
from rules.clanlines.typed import read_square_or_number, reads_as_piece
from rules.grid import Square
from rules.typed import tidy

_WORDS = Topic(
    (words.ROW, words.COLUMN, words.PIECE, words.TIMES, words.AND, words.EQUALS),
    skipped=(words.THE, words.SMALL_WORDS, words.AND),
    kept=[letter.lower() for letter in LETTERS],
)


def square_label(square: Square) -> str:
    return f"{capitalised(spot(square))} = {product(square)}"


def piece_labels(state: State) -> list[tuple[str, str]]:
    """For each of the mover's pieces, with its letter."""
    return [
        (_("{piece}, on {square}", piece=letter, square=spot(where)), letter)
        if isinstance(where, Square)
        else (_("{piece}, waiting", piece=letter), letter)
        for letter, where in zip(LETTERS, state.pieces[state.to_move], strict=True)
    ]


def _has_numbers(text: str) -> bool:
    return read_square_or_number(text) is not None


def faces_in_english(text: str) -> str:
    return _WORDS.in_english(text, _has_numbers)


def square_in_english(text: str) -> str:
    if _has_numbers(text):
        return text
    numbers = [int(each) for each in re.findall(r"[0-9]{1,3}", tidy(text))[:3]]
    squares = (Square(row, column) for row in numbers for column in numbers)
    offered = ((square_label(square), str(square)) for square in squares)
    return value_of_label(text, offered) or _WORDS.in_english(text, _has_numbers)


def piece_in_english(state: State, text: str) -> str:
    if reads_as_piece(text):
        return text
    return value_of_label(text, piece_labels(state)) or _WORDS.in_english(text, reads_as_piece)
