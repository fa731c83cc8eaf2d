"""Moves of Line of Six, and how promising each is for a proof.

A small network, fitted by `tools/fit_six.py`, rates the position that a move leaves. It decides only
how long a proof takes, never what is proved. `goal` is 1 if the mover must win, and 0 if a draw will do.
"""

import math
from typing import Any

from rules.computer.kernel import LANES, Fields
from rules.computer.kernel.jit import compiled, count, highest, inlined, lowest, weigh
from rules.computer.kernel.sixrows import MARKED_SHAPES, MY_THREAT, SHAPES, THEIR_THREAT

SCALE = 64
"""A rating that is higher by this much makes a move e times as promising."""
SURE = 2000
"""The rating of a move that has reached its goal."""

_EDGES = 4
"""The first four lines are the edges."""
# Where each kind of feature starts among the network's rows. The shapes of the four kinds of line are first.
_EDGE_IN_REACH = 4 * SHAPES
_REPLY = _EDGE_IN_REACH + MARKED_SHAPES
_REPLIES = _REPLY + 6 * 2 * 17
_ROOM = _REPLIES + 17
_CHECKERS = _ROOM + 45
_FEATURES_OF_A_GOAL = _CHECKERS + 37
FEATURES = 2 * _FEATURES_OF_A_GOAL

_LEFT_EDGE, _DIAGONAL, _OTHER_DIAGONAL = 0x041041041, 0x810204081, 0x042108420

WORKSPACE: Fields = {
    "nodes": ("i8", ()),
    "node_limit": ("i8", ()),
    "table": ("i8", ()),
    "bucket_mask": ("i8", ()),
    "corner_pairs": ("i8", ()),
    "next_pairs": ("i8", (45,)),
    "cell_of_pair": ("i8", (45,)),
    "pairs_of_cell": ("i8", (36,)),
    "pairs_reaching": ("i8", (36,)),
    "kind_of_cell": ("i8", (36,)),
    "rays": ("i8", (36, 8)),
    "readers": ("i8", (14, 4)),
    "rows": ("i8", (14,)),
    "chosen": ("i8", (37,)),
    "ranked": ("i8", (37, 18)),
    "changed": ("i8", (37, 45)),
    "features": ("i8", (64,)),
    "shapes": ("i2", (4096,)),
    "threats": ("i1", (4096,)),
    "weights": ("i1", (FEATURES * LANES,)),
}


@inlined
def changed_by(work: Any, mine: int, theirs: int, cell: int) -> int:
    """The new checker and those that it turns. Four rays run to lower cells, and four to higher."""
    changed = 1 << cell
    for ray in range(4):
        down, up = work.rays[cell, ray], work.rays[cell, 4 + ray]
        end = 1 << highest(down & ~theirs | 1) & mine & down
        changed |= -2 * end & down
        end = up & ~theirs
        end &= -end & mine
        changed |= end - (end != 0) & up
    return changed


@inlined
def has_six(cells: int) -> bool:
    across, down = cells & cells >> 1 & cells >> 2, cells & cells >> 6 & cells >> 12
    straight = across & across >> 3 & _LEFT_EDGE | down & down >> 18
    return (straight != 0) | (cells & _DIAGONAL == _DIAGONAL) | (cells & _OTHER_DIAGONAL == _OTHER_DIAGONAL)


@inlined
def after(work: Any, mine: int, theirs: int, free_pairs: int, pair: int) -> tuple[int, int, int, int]:
    """My checkers, theirs, the free pairs and their replies, once I have played this pair."""
    cell = work.cell_of_pair[pair] & 63
    changed, left = changed_by(work, mine, theirs, cell), free_pairs & ~work.pairs_of_cell[cell]
    return mine | changed, theirs & ~changed, left, left & work.next_pairs[pair]


@inlined
def _read(work: Any, line: int, cells: int) -> int:
    bits: int = (cells & work.readers[line, 0]) * work.readers[line, 1] >> (work.readers[line, 2] & 63) & 63
    return bits


@inlined
def _pairs_in(pairs_by_cell: Any, cells: int) -> int:
    pairs = 0
    while cells:
        pairs |= pairs_by_cell[lowest(cells)]
        cells &= cells - 1
    return pairs


@inlined
def describe(work: Any, mine: int, theirs: int, free_pairs: int, replies: int, goal: int) -> int:
    """Lists the features of the position that my move leaves, and counts them. 0 if a reply makes six."""
    base, free = goal * _FEATURES_OF_A_GOAL, ~(mine | theirs)
    my_threats = their_threats = 0
    for line in range(14):
        row = _read(work, line, mine) << 6 | _read(work, line, theirs)
        work.rows[line], work.features[line] = row, base + work.readers[line, 3] + work.shapes[row]
        my_threats |= work.readers[line, 0] * (work.threats[row] & MY_THREAT != 0)
        their_threats |= work.readers[line, 0] * (work.threats[row] & THEIR_THREAT != 0)
    if replies & _pairs_in(work.pairs_of_cell, their_threats & free):
        return 0
    safe_for_them = free_pairs & ~_pairs_in(work.pairs_reaching, my_threats & free)
    safe_for_me = free_pairs & ~_pairs_in(work.pairs_reaching, their_threats & free)
    replies &= safe_for_them
    work.features[14] = base + _REPLIES + count(replies)
    work.features[15] = base + _ROOM + count(safe_for_them)
    work.features[16] = base + _CHECKERS + count(mine | theirs)
    listed, in_reach = 17, 0
    while replies:
        pair = lowest(replies)
        replies &= replies - 1
        cell = work.cell_of_pair[pair] & 63
        answers = work.next_pairs[pair] & safe_for_me & ~work.pairs_of_cell[cell]
        kind = 2 * work.kind_of_cell[cell] + (answers & work.corner_pairs != 0)
        work.features[listed & 63] = base + _REPLY + 17 * kind + count(answers)
        listed += 1
        in_reach |= 1 << cell
    for edge in range(_EDGES):
        cells = _read(work, edge, in_reach)
        while cells:
            marked = work.rows[edge] | 65 * (cells & -cells)
            work.features[listed & 63] = base + _EDGE_IN_REACH + work.shapes[marked & 4095]
            listed += 1
            cells &= cells - 1
    return listed


@compiled(WORKSPACE, 5)
def rating(work: Any, mine: int, theirs: int, free_pairs: int, replies: int, goal: int) -> int:
    """Of the position that my move leaves. It is `-SURE` only if the move certainly fails."""
    if not replies:
        return -SURE if goal else SURE
    listed = describe(work, mine, theirs, free_pairs, replies, goal)
    return max(weigh(work.weights, work.features, listed), 1 - SURE) if listed else -SURE


@compiled(WORKSPACE, 5)
def outlook(work: Any, mine: int, theirs: int, free_pairs: int, replies: int, goal: int) -> int:
    """A better `rating` at a hundred times the cost: it adds up the effort that each reply leaves me."""
    effort = math.exp(-SURE / SCALE)
    while replies:
        others, ours, left, answers = after(work, theirs, mine, free_pairs, lowest(replies))
        replies &= replies - 1
        if has_six(others) or (goal and not answers):
            return -SURE
        best = -SURE if answers else SURE
        while answers and best < SURE:
            my_next, their_next, still_left, following = after(work, ours, others, left, lowest(answers))
            answers &= answers - 1
            six = has_six(my_next)
            best = SURE if six else max(best, rating(work, my_next, their_next, still_left, following, goal))
        effort += math.exp(-best / SCALE)
    return int(-SCALE * math.log(effort))
