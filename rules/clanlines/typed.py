"""Turns what a player typed into Clan Lines moves."""

import re
from collections.abc import Sequence

from rules.clanlines.moves import Nudge, Place, Roll
from rules.clanlines.parts import LETTERS, Die, on_board, product
from rules.clanlines.play import check_target, require_roll
from rules.clanlines.refusals import Why
from rules.clanlines.state import State
from rules.errors import AmbiguousMove, IllegalMove, MalformedMove
from rules.grid import Direction, Square
from rules.phrases import Phrase
from rules.typed import Sum, bare, read_sum, tidy

_ROW_AND_COLUMN = re.compile(r"r(?:ow)? ?([0-9]{1,2}),? ?c(?:ol|olumn)? ?([0-9]{1,2})")
# Discord sometimes sends a suggestion's label, such as "A, on row 3, column 7", in place of its letter.
_PIECE_LETTER = re.compile(r"(?:piece ?)?([a-e])(?:,? (?:waiting|sent off|on .+))?")


def read_square_or_number(text: str) -> Sum | int | None:
    return read_sum(_ROW_AND_COLUMN.sub(r"\1x\2", tidy(text)))


def reads_as_piece(text: str) -> bool:
    return _PIECE_LETTER.fullmatch(bare(text)) is not None or isinstance(read_square_or_number(text), Sum)


def understand_squares(text: str, among: Sequence[Square]) -> list[Square]:
    """The square that `3x7` names, or those `among` the given ones that show a lone number."""
    match read_square_or_number(text):
        case Sum() as typed:
            if not on_board(Square(typed.a, typed.b)):
                raise IllegalMove(Why.OFF_THE_BOARD)
            typed.check()
            return [Square(typed.a, typed.b)]
        case int(number):
            if squares := [square for square in among if product(square) == number]:
                return squares
            raise MalformedMove(
                Phrase(
                    "No square that you can use shows {number}. Give row x column, like `3x7`.", number=number
                )
            )
    raise MalformedMove(Phrase("I couldn't read that as a square. Give row x column, like `3x7`."))


def understand_piece(state: State, text: str) -> int:
    """One of the mover's pieces, by its letter or by the square that it stands on."""
    if letter := _PIECE_LETTER.fullmatch(bare(text)):
        return LETTERS.index(letter[1].upper())
    typed = read_square_or_number(text)
    if isinstance(typed, Sum) and state.owner(Square(typed.a, typed.b)) == state.to_move:
        return state.occupants[Square(typed.a, typed.b)][1]
    raise IllegalMove(Why.NO_SUCH_PIECE)


def understand_place(state: State, square_text: str, piece_text: str | None = None) -> Place:
    require_roll(state)
    squares = understand_squares(square_text, state.targets())
    for square in squares:
        check_target(state, square)
    if piece_text is None:
        moves = [Place(square, piece) for square in squares for piece in state.pieces_for(square)]
    else:
        piece = understand_piece(state, piece_text)
        places = state.pieces[state.to_move]
        # Pieces that wait for the same reason are alike, so any of their letters means the next one.
        if state.next_piece is not None and places[piece] is places[state.next_piece]:
            piece = state.next_piece
        moves = [Place(square, piece) for square in squares]
    if len(squares) > 1:
        raise AmbiguousMove(
            Phrase("More than one square shows {number}. Which do you mean?", number=product(squares[0])),
            moves,
        )
    if len(moves) > 1:
        raise AmbiguousMove(Phrase("All five of your pieces are on the board. Which one should move?"), moves)
    return moves[0]


def understand_nudge(state: State, direction: Direction, square_text: str | None = None) -> Nudge:
    require_roll(state)
    squares = state.anchors if square_text is None else understand_squares(square_text, state.anchors)
    if not squares:
        raise IllegalMove(Why.NOTHING_TO_NUDGE)
    moves = [Nudge(square, direction) for square in squares]
    if len(moves) > 1:
        raise AmbiguousMove(Phrase("You rolled more than one of your pieces. Which should I nudge?"), moves)
    return moves[0]


def convert_face(die: Die, face: int) -> int:
    """What an ordinary die counts as: a high die is its face plus six. A real high die's 7 to 12 stand."""
    if face in die.faces:
        return face
    if die is Die.HIGH and face in Die.LOW.faces:
        return face + 6
    raise IllegalMove(Why.BAD_FACE, face=face)


def understand_faces(first: Die, second: Die, text: str) -> Roll:
    """A roll of real dice, from their two faces."""
    typed = read_sum(text)
    if isinstance(typed, int) and 11 <= typed <= 99:
        typed = Sum(*divmod(typed, 10))
    if not isinstance(typed, Sum):
        raise MalformedMove(Phrase("I couldn't read that as two dice. Give both faces, like `3 5`."))
    a, b = typed.a, typed.b
    for_low, for_high = (a, b) if first is Die.LOW else (b, a)
    # Only the high die can show 7 to 12, so such a face is that die's in whichever order it was typed.
    if first is not second and for_low in Die.HIGH.faces and for_high in Die.LOW.faces:
        a, b = b, a
    return Roll(first, second, (convert_face(first, a), convert_face(second, b)))
