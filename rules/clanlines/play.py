"""Checks a Clan Lines move and carries it out."""

from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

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
from rules.clanlines.position import Position
from rules.clanlines.refusals import Why
from rules.clanlines.standing import leader, longest_rows
from rules.errors import IllegalMove
from rules.game import Outcome
from rules.grid import Square, runs

T = TypeVar("T")
PositionT = TypeVar("PositionT", bound=Position)


def apply(state: PositionT, move: Move) -> PositionT:
    if state.outcome:
        raise IllegalMove(Why.GAME_OVER)
    if state.lone_die is not None and not isinstance(move, ChooseNumber | Skip | Leave):
        raise IllegalMove(Why.CHOOSE_FIRST, die=state.lone_die)
    event = Event(state.turn, state.to_move, move)
    match move:
        case Roll():
            return _roll(state, move, event)
        case Place():
            return _finish_roll(_place(state, move, event))
        case Nudge():
            require_roll(state)
            if move.square not in state.anchors:
                raise IllegalMove(Why.NOTHING_TO_NUDGE)
            if Off.RETURNING in state.pieces[state.to_move]:
                raise IllegalMove(Why.RETURN_FIRST)
            return _finish_roll(_nudge(state, move, event))
        case Pass():
            require_roll(state)
            if not state.may_pass:
                raise IllegalMove(Why.MUST_PLACE)
            return _finish_roll(_with_event(state, event))
        case PlayMultiplier():
            state = spend(state, Card.MULTIPLIER)
            if move.value not in move.die.faces:
                raise IllegalMove(Why.BAD_DICE)
            return _with_event(replace(state, lone_die=move.value), event)
        case ChooseNumber(number):
            if state.lone_die is None:
                raise IllegalMove(Why.NOTHING_TO_CHOOSE)
            if number not in NUMBERS:
                raise IllegalMove(Why.BAD_NUMBER)
            roll = (state.lone_die, number)
            return _with_event(replace(state, lone_die=None, roll=roll), replace(event, roll=roll))
        case PlayRemove(square):
            state = spend(state, Card.REMOVE)
            if state.owner(square) in (None, state.to_move):
                raise IllegalMove(Why.NO_OPPONENT_THERE)
            return _move_piece(state, state.occupants[square], None, event)
        case PlayNudge():
            return _nudge(spend(state, Card.NUDGE), move, event)
        case PlayAgain():
            return _with_event(replace(spend(state, Card.AGAIN), rolls_again=True), event)
        case Skip():
            return _end_turn(_with_event(state, event))
        case Leave(seat):
            return _leave(state, seat, replace(event, seat=seat))


def require_roll(state: Position) -> None:
    if state.lone_die is not None:
        raise IllegalMove(Why.CHOOSE_FIRST, die=state.lone_die)
    if state.roll is None:
        raise IllegalMove(Why.ROLL_FIRST)


def spend(state: PositionT, card: Card) -> PositionT:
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
    hands = _with_item(state.hands, state.to_move, tuple(hand))
    return replace(state, hands=hands, deck=(*state.deck, card), card_played=True)


def _with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _recent(state: Position, event: Event) -> tuple[Event, ...]:
    oldest = state.turn - len(state.pieces)
    return (*(old for old in state.recent if old.turn > oldest), event)


def _with_event(state: PositionT, event: Event) -> PositionT:
    return replace(state, recent=_recent(state, event))


def _roll(state: PositionT, move: Roll, event: Event) -> PositionT:
    if state.roll:
        raise IllegalMove(Why.ALREADY_ROLLED, a=state.roll[0], b=state.roll[1])
    if not move.values or move.values[0] not in move.first.faces or move.values[1] not in move.second.faces:
        raise IllegalMove(Why.BAD_DICE)
    return replace(state, roll=move.values, recent=_recent(state, replace(event, roll=move.values)))


def check_target(state: Position, square: Square) -> None:
    require_roll(state)
    if not on_board(square):
        raise IllegalMove(Why.OFF_THE_BOARD)
    if square in state.anchors:
        raise IllegalMove(Why.OWN_PIECE)
    if square not in state.targets():
        raise IllegalMove(Why.NOT_ROLLED, row=square.row, column=square.column)


def _place(state: PositionT, move: Place, event: Event) -> PositionT:
    check_target(state, move.square)
    if move.piece not in range(len(LETTERS)):
        raise IllegalMove(Why.NO_SUCH_PIECE)
    if move.piece not in state.pieces_for(move.square):
        if state.next_piece is not None:
            raise IllegalMove(Why.BRING_ON, letter=LETTERS[state.next_piece])
        raise IllegalMove(Why.ANCHOR_STAYS)
    if taken := state.occupants.get(move.square):
        state, event = replace(state, pieces=_put(state, taken, Off.RETURNING)), replace(event, taken=taken)
    return _move_piece(state, (state.to_move, move.piece), move.square, event)


def _nudge(state: PositionT, move: Nudge | PlayNudge, event: Event) -> PositionT:
    if move.square not in state.occupants:
        raise IllegalMove(Why.NO_PIECE_THERE)
    destination = move.square.step(move.direction)
    if destination in state.occupants:
        raise IllegalMove(Why.NUDGE_BLOCKED)
    return _move_piece(
        state, state.occupants[move.square], destination if on_board(destination) else None, event
    )


def _put(
    state: Position, piece: tuple[int, int], place: Square | Off
) -> tuple[tuple[Square | Off, ...], ...]:
    seat, letter = piece
    return _with_item(state.pieces, seat, _with_item(state.pieces[seat], letter, place))


def _move_piece(
    state: PositionT, piece: tuple[int, int], destination: Square | None, event: Event
) -> PositionT:
    """Moves a piece, or sends it off. Five in a row win for their owner, whoever moved."""
    seat, letter = piece
    was = state.pieces[seat][letter]
    event = replace(
        event, piece=piece, origin=was if isinstance(was, Square) else None, destination=destination
    )
    state = replace(
        state, pieces=_put(state, piece, destination or Off.RETURNING), recent=_recent(state, event)
    )
    if line := next((row for row in _rows(state.pieces[seat]) if len(row) == len(LETTERS)), None):
        return replace(state, roll=None, winning_line=line, outcome=Outcome(seat, "five in a row"))
    return state


def _finish_roll(state: PositionT) -> PositionT:
    if state.outcome:
        return state
    return replace(state, roll=None, rolls_again=False) if state.rolls_again else _end_turn(state)


def _rows_of_three_or_more(state: Position, seat: int) -> tuple[frozenset[Square], ...]:
    return tuple(map(frozenset, _rows(state.pieces[seat])))


@lru_cache(maxsize=64)
def _rows(places: tuple[Square | Off, ...]) -> tuple[tuple[Square, ...], ...]:
    """Of three or more. They are wanted as a piece moves, as the turn ends and as the clan's next begins."""
    return tuple(runs([place for place in places if isinstance(place, Square)], 3))


def _end_turn(state: PositionT) -> PositionT:
    seat = state.to_move
    earned = any(
        not any(row <= old for old in state.rows_at_start) for row in _rows_of_three_or_more(state, seat)
    )
    if earned and state.deck:
        state = replace(
            state,
            hands=_with_item(state.hands, seat, (*state.hands[seat], state.deck[0])),
            deck=state.deck[1:],
            recent=(*state.recent[:-1], replace(state.recent[-1], drew_card=True)),
        )
    return _next_turn(state)


def _next_turn(state: PositionT) -> PositionT:
    seat = next((later for later in state.playing if later > state.to_move), state.playing[0])
    rounds_left = state.rounds_left and state.rounds_left - (seat <= state.to_move)
    state = replace(
        state,
        rounds_left=rounds_left,
        to_move=seat,
        turn=state.turn + 1,
        roll=None,
        lone_die=None,
        card_played=False,
        rolls_again=False,
        rows_at_start=_rows_of_three_or_more(state, seat),
    )
    return _decided_by_rows(state) if rounds_left == 0 else state


def _decided_by_rows(state: PositionT) -> PositionT:
    standings = state.standings
    winner = leader(standings)
    if winner is None:
        return replace(state, outcome=Outcome(None, "equal rows"))
    is_longest = sum(each.length == standings[winner].length for each in standings.values()) == 1
    return replace(
        state,
        winning_line=longest_rows(state.squares_of(winner))[0],
        outcome=Outcome(winner, "longest row" if is_longest else "more rows"),
    )


def _leave(state: PositionT, seat: int, event: Event) -> PositionT:
    if seat not in state.playing:
        raise IllegalMove(Why.NOT_PLAYING)
    state = replace(
        _with_event(state, event),
        pieces=_with_item(state.pieces, seat, (Off.FRESH,) * len(LETTERS)),
        hands=_with_item(state.hands, seat, ()),
        deck=state.deck + state.hands[seat],
        playing=tuple(other for other in state.playing if other != seat),
    )
    if len(state.playing) == 1:
        return replace(state, roll=None, lone_die=None, outcome=Outcome(state.playing[0], "last player left"))
    return _next_turn(state) if seat == state.to_move else state
