"""What the commands of `/clanlines` ask for."""

from dataclasses import dataclass

from bot.errors import Refusal, Stale
from bot.games.clanlines.options import ClanOptions
from bot.games.clanlines.typed_squares import faces_in_english, piece_in_english, square_in_english
from bot.locales import _
from bot.matches.game.game import Reading, Request
from rules.clanlines import Move, State
from rules.clanlines import moves as m
from rules.clanlines.parts import Card, Die
from rules.clanlines.play import spend
from rules.clanlines.typed import (
    convert_face,
    understand_faces,
    understand_nudge,
    understand_place,
    understand_squares,
)
from rules.errors import AmbiguousMove
from rules.grid import Direction, Square
from rules.phrases import Phrase
from rules.typed import read_sum

ClanRequest = Request[State, Move, ClanOptions]

_CARD_OF = {
    m.PlayMultiplier: Card.MULTIPLIER,
    m.PlayRemove: Card.REMOVE,
    m.PlayNudge: Card.NUDGE,
    m.PlayAgain: Card.AGAIN,
}


def _thrown(move: m.Roll | m.PlayMultiplier, faces: str | None, options: ClanOptions) -> Move:
    """The move for the bot to throw, or with the faces that were typed if the match uses real dice."""
    if not options.own_dice:
        if faces is not None:
            raise Refusal(
                _("I roll the dice in this match. Leave out the faces, and try again."), code="bot-rolls"
            )
        return move
    if isinstance(move, m.Roll):
        if faces is None:
            raise Refusal(
                _("This match uses your own dice. Roll them, and add their `faces`, like `3 5`."),
                code="faces-needed",
            )
        return understand_faces(move.first, move.second, faces_in_english(faces))
    face = read_sum(faces or "")
    if not isinstance(face, int):
        raise Refusal(
            _("This match uses your own dice. Roll one, and give its `face` from 1 to 6."),
            code="faces-needed",
        )
    return m.PlayMultiplier(move.die, convert_face(move.die, face))


@dataclass(frozen=True, slots=True)
class Throw(ClanRequest):
    move: m.Roll | m.PlayMultiplier
    faces: str | None

    def read(self, state: State, options: ClanOptions, *, practising: bool) -> Reading[Move]:
        return Reading([_thrown(self.move, self.faces, options)])


@dataclass(frozen=True, slots=True)
class PutPiece(ClanRequest):
    square: str
    piece: str | None

    def read(self, state: State, options: ClanOptions, *, practising: bool) -> Reading[Move]:
        piece = self.piece and piece_in_english(state, self.piece)
        return Reading([understand_place(state, square_in_english(self.square), piece)])


@dataclass(frozen=True, slots=True)
class NudgeOwnPiece(ClanRequest):
    direction: Direction
    square: str | None

    def read(self, state: State, options: ClanOptions, *, practising: bool) -> Reading[Move]:
        square = self.square and square_in_english(self.square)
        return Reading([understand_nudge(state, self.direction, square)])


@dataclass(frozen=True, slots=True)
class Multiply(ClanRequest):
    """Choose a multiplier: its die, its number, or both at once."""

    die: Die | None
    face: str | None
    number: int | None

    def read(self, state: State, options: ClanOptions, *, practising: bool) -> Reading[Move]:
        chosen = [] if self.number is None else [m.ChooseNumber(self.number)]
        if state.lone_die is None:
            spend(state, Card.MULTIPLIER)
            if self.die is None:
                raise Refusal(
                    _("Say which `die` to roll first, high or low. Then choose your number."),
                    code="die-needed",
                )
            return Reading([_thrown(m.PlayMultiplier(self.die), self.face, options), *chosen])
        if not chosen:
            raise Refusal(
                _("Your die shows {die}. Now give the other `number`, 1 to 12.", die=state.lone_die),
                code="number-needed",
            )
        return Reading(chosen)


def aimed_at(state: State, card: Card, typed: str) -> list[Square]:
    """The squares that a player may mean as the target of Nudge or Remove."""
    among = [at for at in state.occupants if card is Card.NUDGE or state.owner(at) != state.to_move]
    return understand_squares(square_in_english(typed), among)


@dataclass(frozen=True, slots=True)
class TapCard(ClanRequest):
    """A card's button in an open hand, which holds good before and after the roll."""

    move: m.CardPlay
    turn: int

    def read(self, state: State, options: ClanOptions, *, practising: bool) -> Reading[Move]:
        move = self.move
        spend(state, _CARD_OF[type(move)])
        # In a later turn, another piece may stand where the button points.
        moved_on = self.turn != state.turn and isinstance(move, m.PlayRemove | m.PlayNudge)
        if moved_on or move not in state.card_plays():
            raise Stale
        return Reading([_thrown(move, None, options) if isinstance(move, m.PlayMultiplier) else move])


@dataclass(frozen=True, slots=True)
class AimCard(ClanRequest):
    """Nudge a piece in a direction, or with none, Remove a piece."""

    square: str
    direction: Direction | None

    def read(self, state: State, options: ClanOptions, *, practising: bool) -> Reading[Move]:
        way = self.direction
        card = Card.NUDGE if way else Card.REMOVE
        spend(state, card)
        plays: list[Move] = [
            m.PlayNudge(square, way) if way else m.PlayRemove(square)
            for square in aimed_at(state, card, self.square)
        ]
        if len(plays) > 1:
            raise AmbiguousMove(Phrase("More than one piece is on that number. Which do you mean?"), plays)
        return Reading(plays)
