"""An unfinished position as plain JSON values, so that nobody has to replay its log."""

from dataclasses import replace
from typing import Any

from rules.clanlines.events import Event
from rules.clanlines.moves import read_move
from rules.clanlines.parts import Card, Off
from rules.clanlines.state import State
from rules.grid import Square

_CARDS = {card.value[0]: card for card in Card}
_OFF = {off.name[0]: off for off in Off}


def pack(state: State) -> list[Any]:
    return [
        [[place.name[0] if isinstance(place, Off) else place for place in own] for own in state.pieces],
        ["".join(card[0] for card in cards) for cards in (state.deck, *state.hands)],
        [sorted(row) for row in state.rows_at_start],
        [_pack_event(event) for event in state.recent],
        [state.playing, state.to_move, state.turn, state.rounds_left],
        [state.roll, state.lone_die, state.card_played, state.rolls_again],
    ]


def unpack(start: State, packed: list[Any]) -> State:
    pieces, cards, rows, events, (playing, to_move, turn, rounds_left), this_turn = packed
    deck, *hands = (tuple(_CARDS[initial] for initial in initials) for initials in cards)
    roll, lone_die, card_played, rolls_again = this_turn
    return replace(
        start,
        pieces=tuple(tuple(_OFF[at] if isinstance(at, str) else Square(*at) for at in own) for own in pieces),
        hands=tuple(hands),
        deck=deck,
        playing=tuple(playing),
        to_move=to_move,
        turn=turn,
        roll=roll and tuple(roll),
        lone_die=lone_die,
        card_played=card_played,
        rolls_again=rolls_again,
        rows_at_start=tuple(frozenset(Square(*at) for at in row) for row in rows),
        recent=tuple(map(_unpack_event, events)),
        rounds_left=rounds_left,
    )


def _pack_event(event: Event) -> list[Any]:
    shift = event.piece, event.origin, event.destination, event.taken
    return [event.turn, event.seat, str(event.move), event.roll, *shift, event.drew_card]


def _unpack_event(packed: list[Any]) -> Event:
    turn, seat, move, roll, piece, origin, destination, taken, drew_card = packed
    return Event(
        turn,
        seat,
        read_move(move),
        roll and tuple(roll),
        piece and tuple(piece),
        origin and Square(*origin),
        destination and Square(*destination),
        taken and tuple(taken),
        drew_card,
    )
