"""What each move is worth to the clan whose turn it is, as its rough share of the chance to win."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from statistics import fmean

from rules.clanlines import Move, State
from rules.clanlines.moves import Nudge, Pass, Place, PlayMultiplier, PlayNudge, PlayRemove, Roll
from rules.clanlines.parts import NUMBERS, Card
from rules.computer.clans import closing
from rules.computer.clans.prospects import FIVE, INDEX, SQUARES, fullest_lines, mask_of, turns_needed
from rules.computer.masks import members
from rules.grid import Square, runs

Board = tuple[int, ...]
"""Each seat's squares."""

WON = 2.0
"""Well above any share, so that a win in hand beats every prospect."""

_GAIN_OF_A_NEW_CARD = 0.15
"""The part of the rivals' share that drawing a card takes from them."""
_SAVING_OF_A_HIDDEN_CARD = 0.8
"""Each card that a rival holds is taken to shorten their way to five by this factor."""
_SHORTEST_ROW = 3
_TURNS_TO_USE_A_CARD = 3
_SHARPNESS = 1.5
"""How steeply a clan's share rises as it needs fewer turns."""
_TURNS_OF_DOUBT = 4
"""Added to every clan's estimate, since even one that needs a single throw can be set back."""


def throws(roll: Roll) -> list[tuple[int, int]]:
    return list(product(roll.first.faces, roll.second.faces))


@lru_cache(maxsize=4096)
def _rows(own: int) -> list[frozenset[Square]]:
    if fullest_lines(own)[0] < _SHORTEST_ROW:
        return []
    return [frozenset(run) for run in runs([SQUARES[index] for index in members(own)], _SHORTEST_ROW)]


def _turns_to_come(view: State) -> dict[int, int]:
    """By seat, in the closing rounds of a short game only. A second roll counts as one."""
    if view.rounds_left is None or view.rounds_left > closing.CLOSING_ROUNDS:
        return {}
    return {
        seat: (view.turns_to_come(seat) or 0) + (view.rolls_again and seat == view.to_move)
        for seat in view.playing
    }


class Planner:
    def __init__(self, view: State) -> None:
        self.view = view
        self.board = tuple(mask_of(view.squares_of(seat)) for seat in range(len(view.pieces)))
        self.turns_to_come = _turns_to_come(view)
        self._actions: dict[tuple[int, int], list[Move]] = {}
        self._best_by_throw: dict[tuple[int, int], tuple[float, Move]] = {}

    def worth(self, board: Board) -> float:
        view = self.view
        for seat in view.playing:
            if fullest_lines(board[seat])[0] == FIVE:
                return WON if seat == view.to_move else -WON
        if self.turns_to_come:
            share = closing.share(board, self.turns_to_come, view.to_move, view.anywhere)
        else:
            share = self._share_of_the_race(board)
        new_card = _GAIN_OF_A_NEW_CARD * self.use_for_cards * self.earns_card(board[view.to_move])
        return share + new_card * (1 - share)

    @property
    def use_for_cards(self) -> float:
        """From 1 down to 0, as the turns in which to play them run out."""
        return min(self.turns_to_come.get(self.view.to_move, _TURNS_TO_USE_A_CARD) / _TURNS_TO_USE_A_CARD, 1)

    def _share_of_the_race(self, board: Board) -> float:
        view, everyone = self.view, sum(board)
        strengths = {}
        for seat in view.playing:
            own = board[seat]
            can_nudge = Card.NUDGE in view.hands[seat] and own.bit_count() == FIVE
            turns = turns_needed(own, everyone ^ own, view.anywhere, can_nudge=can_nudge)
            if seat != view.to_move:
                turns *= _SAVING_OF_A_HIDDEN_CARD ** len(view.hands[seat])
            strengths[seat] = (turns + _TURNS_OF_DOUBT) ** -_SHARPNESS
        return float(strengths[view.to_move] / sum(strengths.values()))

    def after(self, move: Move) -> Board:
        """The board that a move leaves."""
        match move:
            case Place(square, piece):
                return self._moved(self.view.to_move, self.view.pieces[self.view.to_move][piece], square)
            case Nudge(square, direction) | PlayNudge(square, direction):
                return self._moved(self.view.occupants[square][0], square, square.step(direction))
            case PlayRemove(square):
                return self._moved(self.view.occupants[square][0], square, None)
        return self.board

    def actions(self, throw: tuple[int, int]) -> list[Move]:
        """The ways to use a throw, without a card."""
        key = (min(throw), max(throw))
        if key not in self._actions:
            self._actions[key] = replace(self.view, roll=key, lone_die=None, card_played=True).legal_moves()
        return self._actions[key]

    def best_action(self, throw: tuple[int, int]) -> tuple[float, Move]:
        key = (min(throw), max(throw))
        if key not in self._best_by_throw:
            rated = ((self.worth(self.after(move)), move) for move in self._sensible(self.actions(key)))
            self._best_by_throw[key] = max(rated, key=lambda pair: pair[0])
        return self._best_by_throw[key]

    def worth_of_roll(self, roll: Roll) -> float:
        return fmean(self._worth_of_throw(throw) for throw in throws(roll))

    def worth_of_multiplier(self, card: PlayMultiplier) -> float:
        return fmean(max(self._worth_of_throw((face, n)) for n in NUMBERS) for face in card.die.faces)

    def _worth_of_throw(self, throw: tuple[int, int]) -> float:
        return min(self.best_action(throw)[0], 1)

    def _sensible(self, moves: list[Move]) -> list[Move]:
        """Leaves out moves that break up the clan's own line for nothing, which is most of them."""
        me = self.view.to_move
        if self.turns_to_come.get(me) == 0:
            return moves
        most, lines = fullest_lines(self.board[me])

        def keeps_line(move: Move) -> bool:
            if isinstance(move, Pass):
                return True
            own = self.after(move)[me]
            return any((own & line).bit_count() >= most for line in lines)

        return [move for move in moves if keeps_line(move)] or moves

    def earns_card(self, own: int) -> bool:
        old_rows = self.view.rows_at_start
        return bool(self.view.deck) and any(not any(row <= old for old in old_rows) for row in _rows(own))

    def _moved(self, seat: int, origin: object, destination: Square | None) -> Board:
        left = 1 << INDEX[origin] if isinstance(origin, Square) else 0
        reached = 1 << INDEX[destination] if destination in INDEX else 0
        return tuple(
            own & ~left | reached if other == seat else own & ~reached for other, own in enumerate(self.board)
        )
