"""The opening book: solved positions of Line of Four on the standard board.

The file is a sorted run of records, searched where it lies so that nothing has to be unpacked.
"""

import struct
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules.computer.masks import PAIR_INDEX, PAIRS, mask, members
from rules.lineoffour import Cover, State
from rules.lineoffour.board import BLACK, FREE, STANDARD_BOARD, WHITE

FILE_NAME = "book.bin"

_RECORD = struct.Struct(">QBQ")
"""The position's key; the plies, or 0 for a draw; the set of pairs that are best moves."""
_BASE_THREE = str.maketrans(FREE + BLACK + WHITE, "012")


class Entry(NamedTuple):
    plies: int | None
    """Odd if the side to move wins, even if it loses, None for a draw."""
    moves: tuple[Cover, ...]
    """Best moves: at least one, not always all."""


def look_up(state: State) -> Entry | None:
    """The entry for these checkers and markers. It takes no account of a right to swap."""
    if state.line != 4 or state.board != STANDARD_BOARD or not state.markers[0]:
        return None
    data, key = _contents(), _key(state)
    offsets = range(0, len(data), _RECORD.size)
    found = bisect_left(offsets, key, key=lambda offset: _RECORD.unpack_from(data, offset)[0])
    if found == len(offsets):
        return None
    stored, plies, moves = _RECORD.unpack_from(data, offsets[found])
    return Entry(plies or None, tuple(PAIRS[pair] for pair in members(moves))) if stored == key else None


def pack(entries: Mapping[State, Entry]) -> bytes:
    records = {
        _key(state): (entry.plies or 0, mask(map(PAIRS.index, entry.moves)))
        for state, entry in entries.items()
    }
    return b"".join(_RECORD.pack(key, *records[key]) for key in sorted(records))


def _key(state: State) -> int:
    return int(state.cells.translate(_BASE_THREE), 3) * len(PAIRS) + PAIR_INDEX[state.markers]


@cache
def _contents() -> bytes:
    return files("rules.computer").joinpath(FILE_NAME).read_bytes()
