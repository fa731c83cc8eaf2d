"""What there is to learn from one move of Line of Four or Line of Six. All of it is proved."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from rules.computer import tactics
from rules.computer.proofs import Judge, Proof, toughest
from rules.computer.solver import Solution
from rules.lineoffour import Move, State

_PLIES_WORTH_A_WORD = 4
"""A move that brings a certain loss nearer by less than this is not worth a remark."""


class Kind(Enum):
    MISSED_WIN = auto()
    """There was a win within sight, and the move was not the way to it."""
    ALLOWED_LOSS = auto()
    """The move lost within sight, and another would not have lost so soon."""
    SLIP = auto()
    """The move gave up a win or a draw, for a reason that is beyond sight."""
    HASTENED = auto()
    """The game was lost, and the move made it much shorter."""
    TRAPPED = auto()
    """The loser's last move, when every move lost at once."""
    STOPPED = auto()
    """The game was cut short here, as by resigning. No move was played."""


@dataclass(frozen=True, slots=True)
class Lesson:
    kind: Kind
    index: int
    """How many moves came before it."""
    seat: int
    """Whom it is for."""
    played: Move | None
    better: Move | None
    moves: int | None = None
    """The length of the missed win or the allowed loss, in the winner's moves."""
    punishment: Proof | None = None
    """From the played move to the seat's loss, or to a draw in place of its win."""
    rescue: Proof | None = None
    """From the better move to the seat's win or a draw."""

    @property
    def is_within_sight(self) -> bool:
        return self.kind in (Kind.MISSED_WIN, Kind.ALLOWED_LOSS)

    @property
    def depth(self) -> float:
        """How many of the winner's moves ahead one must look to see it."""
        if self.moves:
            return self.moves
        won = (proof for proof in (self.punishment, self.rescue) if proof and proof.winner is not None)
        return min(((len(proof.moves) + 1) // 2 for proof in won), default=math.inf)

    @property
    def urgency(self) -> tuple[int, int, int]:
        """Lower comes first: what a person could have seen, the simplest and then the latest."""
        if self.is_within_sight:
            # A slower win threw nothing away.
            tier = 1 if self.punishment else 3
        elif self.kind is Kind.STOPPED:
            tier = 0 if self.rescue and self.depth <= tactics.SIGHT else 5
        else:
            tier = {Kind.SLIP: 2, Kind.HASTENED: 4, Kind.TRAPPED: 5}[self.kind]
        return tier, self.moves or 0, -self.index


def lesson_of(judge: Judge, index: int, state: State, played: Move) -> Lesson | None:
    seat, after = state.to_move, state.apply(played)
    later, best = judge.solve(after), judge.solve(state)

    def lesson(kind: Kind, better: Move | None, moves: int | None = None) -> Lesson:
        punishment = judge.proof(state, played) if later.known and later.winner != seat else None
        holds = better is not None and best.known and best.winner != 1 - seat
        rescue = judge.proof(state, better) if better and holds else None
        return Lesson(kind, index, seat, played, better, moves, punishment, rescue)

    if moves := tactics.win_in(state, seat):
        taken = tactics.win_in(after, seat, moves - 1) is not None
        return None if taken else lesson(Kind.MISSED_WIN, best.move, moves)
    if moves := tactics.win_in(after, 1 - seat):
        if tactics.win_in(state, 1 - seat, moves) is None:
            return lesson(Kind.ALLOWED_LOSS, best.move if best.known else toughest(state), moves)
        if moves == 1:
            return lesson(Kind.TRAPPED, None, moves)
    if not (best.known and later.known):
        return None
    if best.winner != later.winner:
        return lesson(Kind.SLIP, best.move)
    return lesson(Kind.HASTENED, best.move) if plies_thrown_away(seat, best, later) else None


def plies_thrown_away(seat: int, before: Solution, after: Solution) -> int:
    """By how much a move in a lost position hastened the end, if that is worth a word."""
    if not (before.winner == after.winner == 1 - seat and before.plies and after.plies):
        return 0
    thrown_away = before.plies - 1 - after.plies
    return thrown_away if thrown_away >= _PLIES_WORTH_A_WORD else 0


def last_word(judge: Judge, index: int, state: State, loser: int) -> Lesson:
    """For whoever lost a game that the rules had not ended."""
    best, on_move = judge.solve(state), state.to_move == loser
    move = best.move if best.known else toughest(state) if state.markers[0] else None
    proof = judge.proof(state, move) if best.known and move else None
    punishment, rescue = (proof, None) if best.winner == 1 - loser else (None, proof)
    return Lesson(Kind.STOPPED, index, loser, None, move if on_move else None, None, punishment, rescue)
