"""Checks a Clan Lines move and carries it out."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from rules.clanlines.events import Event
from rules.clanlines.moves import (
    ChooseNumber,
    Leave,
    Move,
    Nudge,
    Pass,
    Place,
    PlayAgain,
    PlayMultiplier,
    PlayNudge,
    PlayRemove,
    Roll,
    Skip,
)
from rules.clanlines.parts import LETTERS, NUMBERS, Card, Off, on_board
from rules.clanlines.refusals import Why
from rules.errors import IllegalMove
from rules.game import Outcome
from rules.grid import Square, runs

if TYPE_CHECKING:
    from rules.clanlines.state import State

T = TypeVar("T")


def apply(state: State, move: Move) -> State:
    if state.outcome:
        raise IllegalMove(Why.GAME_OVER)
    if state.lone_die is not None and not isinstance(move, ChooseNumber | Skip | Leave):
        raise IllegalMove(Why.CHOOSE_FIRST, die=state.lone_die)
    event = Event(state.turn, state.to_move, move)
    match move:
        case Roll():
            return _roll(state, move, event)
        case Place():
            return _roll_used(_place(state, move, event))
        case Nudge():
            require_roll(state)
            if move.square not in state.anchors:
                raise IllegalMove(Why.NOTHING_TO_NUDGE)
            if Off.RETURNING in state.pieces[state.to_move]:
                raise IllegalMove(Why.RETURN_FIRST)
            return _roll_used(_nudge(state, move, event))
        case Pass():
            require_roll(state)
            if not state.may_pass:
                raise IllegalMove(Why.MUST_PLACE)
            return _roll_used(_noted(state, event))
        case PlayMultiplier():
            state = spend(state, Card.MULTIPLIER)
            if move.value not in move.die.faces:
                raise IllegalMove(Why.BAD_DICE)
            return _noted(_changed(state, lone_die=move.value), event)
        case ChooseNumber(number):
            if state.lone_die is None:
                raise IllegalMove(Why.NOTHING_TO_CHOOSE)
            if number not in NUMBERS:
                raise IllegalMove(Why.BAD_NUMBER)
            roll = (state.lone_die, number)
            return _noted(_changed(state, lone_die=None, roll=roll), replace(event, roll=roll))
        case PlayRemove(square):
            state = spend(state, Card.REMOVE)
            if state.owner(square) in (None, state.to_move):
                raise IllegalMove(Why.NO_OPPONENT_THERE)
            return _shift(state, state.occupants[square], None, event)
        case PlayNudge():
            return _nudge(spend(state, Card.NUDGE), move, event)
        case PlayAgain():
            return _noted(_changed(spend(state, Card.AGAIN), rolls_again=True), event)
        case Skip():
            return _end_turn(_noted(state, event))
        case Leave(seat):
            return _leave(state, seat, replace(event, seat=seat))


def require_roll(state: State) -> None:
    if state.lone_die is not None:
        raise IllegalMove(Why.CHOOSE_FIRST, die=state.lone_die)
    if state.roll is None:
        raise IllegalMove(Why.ROLL_FIRST)


def spend(state: State, card: Card) -> State:
    """Moves the card from the mover's hand to under the deck, if it may be played now."""
    hand = list(state.hands[state.to_move])
    if card not in hand:
        raise IllegalMove(Why.CARD_NOT_HELD, card=card.heading)
    if state.card_played:
        raise IllegalMove(Why.ONE_CARD)
    if state.next_piece is not None:
        raise IllegalMove(Why.CARD_NEEDS_FIVE)
    if card is Card.MULTIPLIER and state.roll:
        raise IllegalMove(Why.BEFORE_ROLLING)
    if card is Card.AGAIN and not state.roll:
        raise IllegalMove(Why.AFTER_ROLLING)
    hand.remove(card)
    hands = _with(state.hands, state.to_move, tuple(hand))
    return _changed(state, hands=hands, deck=(*state.deck, card), card_played=True)


def _changed(state: State, **fields: object) -> State:
    """`dataclasses.replace` would be the largest cost of replaying a log, and would forget the occupants."""
    changed = object.__new__(type(state))
    vars(changed).update(vars(state), **fields)
    if "pieces" in fields:
        vars(changed).pop("occupants", None)
    return changed


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _noted(state: State, event: Event) -> State:
    oldest = state.turn - len(state.pieces)
    return _changed(state, recent=(*(old for old in state.recent if old.turn > oldest), event))


def _roll(state: State, move: Roll, event: Event) -> State:
    if state.roll:
        raise IllegalMove(Why.ALREADY_ROLLED, a=state.roll[0], b=state.roll[1])
    if not move.values or move.values[0] not in move.first.faces or move.values[1] not in move.second.faces:
        raise IllegalMove(Why.BAD_DICE)
    return _noted(_changed(state, roll=move.values), replace(event, roll=move.values))


def check_target(state: State, square: Square) -> None:
    require_roll(state)
    if not on_board(square):
        raise IllegalMove(Why.OFF_THE_BOARD)
    if square in state.anchors:
        raise IllegalMove(Why.OWN_PIECE)
    if square not in state.targets():
        raise IllegalMove(Why.NOT_ROLLED, row=square.row, column=square.column)


def _place(state: State, move: Place, event: Event) -> State:
    check_target(state, move.square)
    if move.piece not in range(len(LETTERS)):
        raise IllegalMove(Why.NO_SUCH_PIECE)
    if move.piece not in state.pieces_for(move.square):
        if state.next_piece is not None:
            raise IllegalMove(Why.BRING_ON, letter=LETTERS[state.next_piece])
        raise IllegalMove(Why.ANCHOR_STAYS)
    if taken := state.occupants.get(move.square):
        state = _put(state, taken, Off.RETURNING)
    return _shift(state, (state.to_move, move.piece), move.square, replace(event, taken=taken))


def _nudge(state: State, move: Nudge | PlayNudge, event: Event) -> State:
    if move.square not in state.occupants:
        raise IllegalMove(Why.NO_PIECE_THERE)
    destination = move.square.step(move.direction)
    if destination in state.occupants:
        raise IllegalMove(Why.NUDGE_BLOCKED)
    return _shift(state, state.occupants[move.square], destination if on_board(destination) else None, event)


def _put(state: State, piece: tuple[int, int], place: Square | Off) -> State:
    seat, letter = piece
    return _changed(state, pieces=_with(state.pieces, seat, _with(state.pieces[seat], letter, place)))


def _shift(state: State, piece: tuple[int, int], destination: Square | None, event: Event) -> State:
    """Moves a piece, or sends it off. Five in a row win for their owner, whoever moved."""
    seat, letter = piece
    was = state.pieces[seat][letter]
    event = replace(
        event, piece=piece, origin=was if isinstance(was, Square) else None, destination=destination
    )
    state = _noted(_put(state, piece, destination or Off.RETURNING), event)
    if line := next(runs(state.squares_of(seat), len(LETTERS)), None):
        return _changed(state, roll=None, winning_line=line, outcome=Outcome(seat, "five in a row"))
    return state


def _roll_used(state: State) -> State:
    if state.outcome:
        return state
    return _changed(state, roll=None, rolls_again=False) if state.rolls_again else _end_turn(state)


def _rows(state: State, seat: int) -> tuple[frozenset[Square], ...]:
    return tuple(frozenset(run) for run in runs(state.squares_of(seat), 3))


def _end_turn(state: State) -> State:
    seat = state.to_move
    earned = any(not any(row <= old for old in state.rows_at_start) for row in _rows(state, seat))
    if earned and state.deck:
        state = _changed(
            state,
            hands=_with(state.hands, seat, (*state.hands[seat], state.deck[0])),
            deck=state.deck[1:],
            recent=(*state.recent[:-1], replace(state.recent[-1], drew_card=True)),
        )
    return _next_turn(state)


def _next_turn(state: State) -> State:
    seat = next((later for later in state.playing if later > state.to_move), state.playing[0])
    return _changed(
        state,
        to_move=seat,
        turn=state.turn + 1,
        roll=None,
        lone_die=None,
        card_played=False,
        rolls_again=False,
        rows_at_start=_rows(state, seat),
    )


def _leave(state: State, seat: int, event: Event) -> State:
    if seat not in state.playing:
        raise IllegalMove(Why.NOT_PLAYING)
    state = _changed(
        _noted(state, event),
        pieces=_with(state.pieces, seat, (Off.FRESH,) * len(LETTERS)),
        hands=_with(state.hands, seat, ()),
        deck=state.deck + state.hands[seat],
        playing=tuple(other for other in state.playing if other != seat),
    )
    if len(state.playing) == 1:
        return _changed(
            state, roll=None, lone_die=None, outcome=Outcome(state.playing[0], "last player left")
        )
    return _next_turn(state) if seat == state.to_move else state
