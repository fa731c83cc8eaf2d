"""Line of Four positions for tests."""

import json
from pathlib import Path

from rules import lineoffour
from rules.lineoffour import State

CASES = json.loads((Path(__file__).parents[2] / "data" / "lineoffour-cases.json").read_text())


def play(state, moves):
    for notation in moves.split():
        state = state.apply(lineoffour.read_move(notation))
    return state


def drawn(rows, markers, line=4):
    """Black to move on a standard board. Rows that are left out are empty."""
    return State(line=line, cells=rows.replace(" ", "").ljust(36, "."), markers=markers, turn=2)
