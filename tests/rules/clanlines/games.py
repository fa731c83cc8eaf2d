"""Clan Lines positions for tests."""

from dataclasses import replace

from rules.clanlines import State, read_move
from rules.clanlines.moves import Skip, read_square
from rules.clanlines.parts import DECK, Card, Die, Off

SCATTERED = "3x7 1x1 5x5 9x9 12x2"
"""Five pieces, none near another."""


def position(mine="", theirs="", *more, hand="", deck=DECK, anywhere=False):
    """Seat 0 is to move. Each seat's pieces are listed from A on; `off` was sent off, the rest are fresh."""
    pieces = []
    for listed in (mine, theirs, *more):
        places = [Off.RETURNING if word == "off" else read_square(word) for word in listed.split()]
        pieces.append((*places, *[Off.FRESH] * (5 - len(places))))
    # The last seat's turn is skipped, so that seat 0's begins as any turn does, knowing its rows.
    last = len(pieces) - 1
    state = replace(State.new(len(pieces), (), anywhere=anywhere), pieces=tuple(pieces), to_move=last)
    hands = (tuple(map(Card, hand.split())), *state.hands[1:])
    return replace(state.apply(Skip()), hands=hands, deck=deck, turn=0, recent=())


def play(state, moves):
    """Moves in their notation, but a roll is just its numbers, as in `3x7`."""
    for notation in moves.split():
        if notation[0].isdigit():
            first, second = (Die.LOW if value <= 6 else Die.HIGH for value in read_square(notation))
            notation = f"roll:{first}:{second}:{notation}"
        state = state.apply(read_move(notation))
    return state


def squares(text):
    return {read_square(word) for word in text.split()}


def offered(state, prefix=""):
    return {str(move) for move in state.legal_moves() if str(move).startswith(prefix)}
