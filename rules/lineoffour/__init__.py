"""Line of Four and Line of Six. This module is the game's `Rules`."""

from collections.abc import Mapping
from random import Random

from rules.game import Setup
from rules.lineoffour.board import STANDARD_BOARD
from rules.lineoffour.moves import Cover, Move, SetMarker, Swap, read_move
from rules.lineoffour.state import Opening, State

__all__ = ["Cover", "Move", "Opening", "SetMarker", "State", "Swap", "deal", "read_move", "start", "throw"]


def deal(options: Mapping[str, str], seats: int, rng: Random) -> Setup:
    board = list(STANDARD_BOARD)
    if options.get("board") == "scrambled":
        rng.shuffle(board)
    return {
        "line": 6 if options.get("variant") == "six" else 4,
        "opening": options.get("opening", "standard"),
        "board": board,
    }


def start(setup: Setup) -> State:
    return State(line=setup["line"], opening=Opening(setup["opening"]), board=tuple(setup["board"]))


def throw(move: Move, rng: Random) -> Move:
    return move
