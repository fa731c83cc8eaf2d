"""The three computer opponents of Clan Lines, and its hint. They see only a player's view."""

from dataclasses import dataclass
from random import Random

from rules.clanlines import Move, State
from rules.clanlines.moves import Roll
from rules.clanlines.parts import NUMBERS
from rules.clanlines.state import ROLLS
from rules.computer.clans import odds
from rules.computer.clans.closing import standing_of
from rules.computer.clans.planner import Board, Planner, throws
from rules.computer.clans.prospects import fullest_lines
from rules.computer.clans.rating import rated_moves
from rules.grid import Square

LEVELS = ("easy", "medium", "hard")

_ATTENTION = {"easy": 0.55, "medium": 0.8, "hard": 1.0}
"""The chance that a level thinks a decision through, rather than going by a glance."""
_CERTAIN = 0.9999
"""The worth of a move that wins, less what a card costs in the last turn of a short game."""
_ROUNDING = 9
"""Decimal places, so that choices which mirror each other come out equal."""


@dataclass(frozen=True, slots=True)
class Dice:
    roll: Roll
    rank: int
    """From 1. Choices that are equally good share a rank."""
    useful: int
    """How many of its 36 throws add to the player's best line or break a rival's."""
    useful_next: float | None
    """For a first piece, when every throw is useful: how many will be on the next turn, on average."""


@dataclass(frozen=True, slots=True)
class Advice:
    odds: tuple[tuple[Roll, int], ...]
    """Each choice of dice with its useful throws out of 36, best first. Empty once a die is thrown."""
    useful: tuple[Square, ...]
    """Where a piece would add to the player's best line or break a rival's, best first."""
    move: Move
    dice: tuple[Dice, ...] = ()
    """More about each of the `odds`."""


def choose(view: State, level: str, seed: int) -> Move:
    """The next move of the seat to move. One turn takes several."""
    if level not in LEVELS:
        raise ValueError(f"there is no level called {level!r}")
    if view.outcome:
        raise ValueError("the game is over")
    rng, planner = Random(seed), Planner(view)
    rated = list(rated_moves(planner))
    rng.shuffle(rated)
    worth, best = max(rated, key=lambda pair: pair[0])
    if worth > _CERTAIN or rng.random() < _ATTENTION[level]:
        return best
    return at_a_glance(planner, rng) or best


def advise(view: State) -> Advice:
    planner, move = Planner(view), choose(view, "hard", seed=0)
    if view.roll:
        return Advice((), odds.useful_squares(planner, [view.roll]), move)
    if view.lone_die is not None:
        return Advice((), odds.useful_squares(planner, [(view.lone_die, number) for number in NUMBERS]), move)
    worths = {roll: round(planner.worth_of_roll(roll), _ROUNDING) for roll in ROLLS}
    has_a_piece = bool(view.squares_of(view.to_move))
    is_last = view.turns_to_come(view.to_move) == 0
    dice = tuple(
        Dice(
            roll,
            1 + sum(other > worths[roll] for other in worths.values()),
            odds.useful_throws(planner, roll),
            None if has_a_piece or is_last else odds.useful_next_turn(planner, roll),
        )
        for roll in sorted(ROLLS, key=worths.__getitem__, reverse=True)
    )
    best = dice[0].roll
    # Any square will do for a first piece, and naming all 144 would help nobody.
    useful = odds.useful_squares(planner, throws(best)) if has_a_piece else ()
    counts = tuple((each.roll, each.useful) for each in dice)
    return Advice(counts, useful, best if isinstance(move, Roll) else move, dice)


def at_a_glance(planner: Planner, rng: Random) -> Move | None:
    """Any dice, or any use of the roll that leaves the clan's own line no shorter."""
    view = planner.view
    if view.roll is None:
        return rng.choice(ROLLS) if view.lone_die is None else None

    def length(board: Board) -> int:
        own = board[view.to_move]
        return standing_of(own).length if planner.turns_to_come else fullest_lines(own)[0]

    moves = [m for m in planner.actions(view.roll) if length(planner.after(m)) >= length(planner.board)]
    return rng.choice(moves) if moves else None
