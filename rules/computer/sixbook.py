"""The opening book of Line of Six on the standard board: positions that the side to move is proved to lose.

Every reply to one of them has an answer that leads to another, or else is a leaf, where `SixSolver` finds the
win quickly. The file is a sorted run of keys, searched where it lies.
"""

import struct
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from rules.computer.masks import PAIR_INDEX, PAIRS, Bits, checkers
from rules.lineoffour import Move, State
from rules.lineoffour.board import CELLS, STANDARD_BOARD

FILE_NAME = "six-book.bin"
MOST_CHECKERS = 19
"""Later positions are solved too quickly to be worth looking up."""

_KEY = struct.Struct(">Q")


def is_lost(state: State) -> bool:
    """Whether the book says that the side to move loses. False says nothing."""
    if state.line != 6 or state.board != STANDARD_BOARD or not state.markers[0] or state.can_swap:
        return False
    data, wanted = _contents(), _KEY.pack(key_of(state))
    offsets = range(0, len(data), _KEY.size)
    found = _KEY.size * bisect_left(offsets, wanted, key=lambda offset: data[offset : offset + _KEY.size])
    return data[found : found + _KEY.size] == wanted


def winning_move(state: State) -> Move | None:
    """None says nothing."""
    if not has_room_for(state):
        return None
    return next((move for move in state.legal_moves() if is_lost(state.apply(move))), None)


def key(winner: int, loser: int, pair: int) -> int:
    """Names a position exactly, by the cells of each side and the markers."""
    return (int(f"{winner:b}", 3) + 2 * int(f"{loser:b}", 3)) * len(PAIRS) + pair


def key_of(lost: State) -> int:
    position = Bits.of(lost)
    return key(position.theirs, position.mine, PAIR_INDEX[lost.markers])


def named_by(key: int) -> tuple[int, int, int]:
    """The winner's cells, the loser's and the pair."""
    digits, pair = divmod(key, len(PAIRS))
    sides = [0, 0, 0]
    for cell in range(CELLS):
        digits, side = divmod(digits, 3)
        sides[side] |= 1 << cell
    return sides[1], sides[2], pair


def pack(keys: Iterable[int]) -> bytes:
    return b"".join(map(_KEY.pack, sorted(keys)))


def unpack(data: bytes) -> set[int]:
    return {found for (found,) in _KEY.iter_unpack(data)}


def has_room_for(state: State) -> bool:
    """Whether the book could hold a move from here."""
    return state.line == 6 and state.board == STANDARD_BOARD and checkers(state) < MOST_CHECKERS


@cache
def _contents() -> bytes:
    return files("rules.computer").joinpath(FILE_NAME).read_bytes()
