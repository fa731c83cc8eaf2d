"""The three computer opponents of Clan Lines. They see only a player's view."""

from random import Random

from rules.clanlines import Move, State
from rules.clanlines.state import ROLLS
from rules.computer.clans.closing import standing_of
from rules.computer.clans.planner import Board, Planner
from rules.computer.clans.prospects import fullest_lines
from rules.computer.clans.rating import rated_moves

LEVELS = ("easy", "medium", "hard")

_ATTENTION = {"easy": 0.55, "medium": 0.8, "hard": 1.0}
"""The chance that a level thinks a decision through, rather than going by a glance."""
_CERTAIN = 0.9999
"""The worth of a move that wins, less what a card costs in the last turn of a short game."""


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
