"""A position in Clan Lines, and what it allows. `rules.clanlines.play` carries the moves out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from rules.clanlines.events import Event
from rules.clanlines.moves import (
    CardPlay,
    ChooseNumber,
    Move,
    Nudge,
    Pass,
    Place,
    PlayAgain,
    PlayMultiplier,
    PlayNudge,
    PlayRemove,
    Roll,
)
from rules.clanlines.parts import LETTERS, NUMBERS, Card, Die, Off, neighbours, squares_for
from rules.clanlines.standing import Standing, standing
from rules.game import Outcome
from rules.grid import Direction, Square

ROLLS = (Roll(Die.LOW, Die.LOW), Roll(Die.HIGH, Die.LOW), Roll(Die.HIGH, Die.HIGH))
"""The three choices of dice. Low and high is the same choice as high and low, and is accepted too."""


@dataclass(frozen=True)
class Position:
    pieces: tuple[tuple[Square | Off, ...], ...]
    """By seat, then by letter."""
    hands: tuple[tuple[Card, ...], ...]
    deck: tuple[Card, ...]
    """The top card first."""
    playing: tuple[int, ...]
    """The seats that have not left."""
    anywhere: bool = False
    to_move: int = 0
    turn: int = 0
    roll: tuple[int, int] | None = None
    """The roll that waits to be acted on."""
    lone_die: int | None = None
    """The die of Choose a multiplier, while the other number waits to be chosen."""
    card_played: bool = False
    rolls_again: bool = False
    rows_at_start: tuple[frozenset[Square], ...] = ()
    """The mover's rows of three or more when the turn began. Only a new one earns a card."""
    recent: tuple[Event, ...] = ()
    """What happened in this turn and in the round before it, oldest first."""
    winning_line: tuple[Square, ...] = ()
    outcome: Outcome | None = None
    rounds_left: int | None = None
    """In a short game. The round that is being played is one of them."""

    @classmethod
    def new(
        cls, seats: int, deck: tuple[Card, ...], *, anywhere: bool = False, rounds: int | None = None
    ) -> Self:
        fresh = (Off.FRESH,) * len(LETTERS)
        return cls((fresh,) * seats, ((),) * seats, deck, tuple(range(seats)), anywhere, rounds_left=rounds)

    @cached_property
    def occupants(self) -> dict[Square, tuple[int, int]]:
        """The seat and piece on each square that has one."""
        return {
            place: (seat, piece)
            for seat, places in enumerate(self.pieces)
            for piece, place in enumerate(places)
            if isinstance(place, Square)
        }

    def owner(self, square: Square) -> int | None:
        occupant = self.occupants.get(square)
        return occupant[0] if occupant else None

    def squares_of(self, seat: int) -> list[Square]:
        return [place for place in self.pieces[seat] if isinstance(place, Square)]

    @property
    def standings(self) -> dict[int, Standing]:
        """Of the seats that have not left."""
        return {seat: standing(self.squares_of(seat)) for seat in self.playing}

    def turns_to_come(self, seat: int) -> int | None:
        """In a short game, those that the seat has yet to begin."""
        return None if self.rounds_left is None else self.rounds_left - (seat <= self.to_move)

    @property
    def next_piece(self) -> int | None:
        """The mover's piece that comes on next, or None when all five are on the board."""
        places = self.pieces[self.to_move]
        return next((places.index(off) for off in (Off.RETURNING, Off.FRESH) if off in places), None)

    @property
    def rolled_squares(self) -> tuple[Square, ...]:
        return squares_for(*self.roll, self.anywhere) if self.roll else ()

    @property
    def anchors(self) -> list[Square]:
        """The rolled squares that hold the mover's own pieces."""
        return [square for square in self.rolled_squares if self.owner(square) == self.to_move]

    def targets(self) -> list[Square]:
        """Where a piece may be put: the rolled squares first, then those beside the mover's own."""
        anchors = self.anchors
        rolled = [square for square in self.rolled_squares if square not in anchors]
        beside = [
            square for anchor in anchors for square in neighbours(anchor) if square not in self.occupants
        ]
        return list(dict.fromkeys(rolled + beside))

    def pieces_for(self, target: Square) -> list[int]:
        """The pieces that may be put on one of the `targets`."""
        if self.next_piece is not None:
            return [self.next_piece]
        anchors = [anchor for anchor in self.anchors if target in neighbours(anchor)]
        stays = anchors[0] if len(anchors) == 1 and target not in self.rolled_squares else None
        return [piece for piece, place in enumerate(self.pieces[self.to_move]) if place != stays]

    def nudge_directions(self, square: Square) -> list[Direction]:
        return [direction for direction in Direction if square.step(direction) not in self.occupants]

    def nudgeable(self) -> list[Square]:
        """The mover's pieces that the roll lets them nudge."""
        if Off.RETURNING in self.pieces[self.to_move]:
            return []
        return [anchor for anchor in self.anchors if self.nudge_directions(anchor)]

    @property
    def may_pass(self) -> bool:
        if self.roll is None:
            return False
        return self.next_piece is None or all(square in self.occupants for square in self.targets())

    def card_plays(self) -> list[CardPlay]:
        if self.outcome or self.card_played or self.next_piece is not None:
            return []
        hand = self.hands[self.to_move]
        plays: list[CardPlay] = []
        if Card.MULTIPLIER in hand and self.roll is None:
            plays += [PlayMultiplier(die) for die in Die]
        if Card.REMOVE in hand:
            plays += [PlayRemove(square) for square in self.occupants if self.owner(square) != self.to_move]
        if Card.NUDGE in hand:
            plays += [
                PlayNudge(square, way) for square in self.occupants for way in self.nudge_directions(square)
            ]
        if Card.AGAIN in hand and self.roll is not None:
            plays.append(PlayAgain())
        return plays

    def legal_moves(self) -> list[Move]:
        if self.outcome:
            return []
        if self.lone_die is not None:
            return [ChooseNumber(number) for number in NUMBERS]
        if self.roll is None:
            return [*ROLLS, *self.card_plays()]
        return [
            *(Place(target, piece) for target in self.targets() for piece in self.pieces_for(target)),
            *(Nudge(square, way) for square in self.nudgeable() for way in self.nudge_directions(square)),
            *([Pass()] if self.may_pass else []),
            *self.card_plays(),
        ]

    def view(self, seat: int | None) -> Self:
        hands = tuple(
            hand if holder == seat else (Card.HIDDEN,) * len(hand) for holder, hand in enumerate(self.hands)
        )
        return replace(self, hands=hands, deck=(Card.HIDDEN,) * len(self.deck))
