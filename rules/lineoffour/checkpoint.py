"""An unfinished position as plain JSON values, so that nobody has to replay its log."""

from dataclasses import replace
from typing import Any

from rules.lineoffour.moves import read_move
from rules.lineoffour.state import State


def pack(state: State) -> list[Any]:
    last_move = state.last_move and str(state.last_move)
    return [state.cells, state.markers, state.turn, state.swapped, last_move, state.turned]


def unpack(start: State, packed: list[Any]) -> State:
    cells, (low, high), turn, swapped, last_move, turned = packed
    return replace(
        start,
        cells=cells,
        markers=(low, high),
        turn=turn,
        swapped=swapped,
        last_move=last_move and read_move(last_move),
        turned=tuple(turned),
    )
