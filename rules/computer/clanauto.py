"""The level `auto` in Clan Lines. It too sees only a player's view and has no say in the dice."""

from random import Random

from rules.clanlines import Move, State
from rules.clanlines.parts import neighbours
from rules.computer import clanlines
from rules.computer.clans.planner import Planner
from rules.computer.clans.prospects import FIVE, SQUARES, fullest_lines
from rules.computer.masks import members
from rules.strength import WEAKEST, nearest, rung_for_a_move

_AIMLESS, _GLANCING = "aimless", "glancing"
_NAMED = {"easy": 66, "medium": 80, "hard": 92}
"""The scale is flat above `hard`, so that an equal player's one unlucky game does not make it weaker."""
RUNGS = {_AIMLESS: WEAKEST, _GLANCING: 34, **_NAMED}

_MOVES_NOTICED = 2


def level_near(strength: int) -> str:
    return nearest(_NAMED, strength)


def choose(view: State, strength: int, seed: int) -> Move:
    """The next move of the seat to move. One turn takes several."""
    # A named level draws from the same seed, and must not depend on this lot.
    rng = Random(f"attention {seed}")
    rung = rung_for_a_move(RUNGS, min(strength, RUNGS["hard"]), rng)
    if rung in _NAMED or view.lone_die is not None:
        return clanlines.choose(view, rung if rung in _NAMED else "easy", seed)
    planner = Planner(view)
    if view.roll is None:
        return clanlines.at_a_glance(planner, rng) or rng.choice(view.legal_moves())
    lengths = {
        move: fullest_lines(planner.after(move)[view.to_move])[0] for move in planner.actions(view.roll)
    }
    if wins := [move for move, length in lengths.items() if length == FIVE]:
        return rng.choice(wins)
    if rung == _GLANCING and (glanced := clanlines.at_a_glance(planner, rng)):
        return glanced
    return _spreading_out(planner, rng.sample(list(lengths), min(_MOVES_NOTICED, len(lengths))))


def _spreading_out(planner: Planner, moves: list[Move]) -> Move:
    """A novice's idea of a good move: pieces all over the board, and none beside another."""

    def huddled(move: Move) -> int:
        own = {SQUARES[index] for index in members(planner.after(move)[planner.view.to_move])}
        return sum(beside in own for square in own for beside in neighbours(square))

    return min(moves, key=huddled)
