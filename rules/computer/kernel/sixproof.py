"""The exact search of Line of Six: can the side to move reach a given result?

A score is 1 for a win of the side to move, 0 for a draw and -1 for a loss.
"""

from typing import Any

from rules.computer.kernel import Fields
from rules.computer.kernel.jit import compiled, count, highest, inlined, lowest, prefetch
from rules.computer.kernel.memory import bucket_of, enlist, recall, remember

STOPPED = 99
"""In place of a score, with either sign, when the search ran out of nodes."""

WORKSPACE: Fields = {
    "nodes": ("i8", ()),
    "node_limit": ("i8", ()),
    "table": ("i8", ()),
    "bucket_mask": ("i8", ()),
    "next_pairs": ("i8", (45,)),
    "cell_of_pair": ("i8", (45,)),
    "pairs_of_cell": ("i8", (36,)),
    "rays": ("i8", (36, 8)),
    "readers": ("i8", (14, 4)),
    "row_worths": ("i2", (4096,)),
    "ranked": ("i8", (37, 18)),
    "changed": ("i8", (37, 45)),
}


@inlined
def _changed(work: Any, mine: int, theirs: int, cell: int) -> int:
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
def _estimate(work: Any, mine: int, theirs: int) -> int:
    total = 0
    for line in range(14):
        cells, factor, shift = work.readers[line, 0], work.readers[line, 1], work.readers[line, 2]
        if mine & cells == cells:
            return 30000
        rows = ((mine & cells) * factor >> shift & 63) << 6 | (theirs & cells) * factor >> shift & 63
        total += work.readers[line, 3] * work.row_worths[rows]
    return total


@inlined
def _key(mine: int, theirs: int, moves: int) -> int:
    key = mine * 0x2545F4914F6CDD1D + theirs
    key = (key ^ key >> 29) * 0x5851F42D4C957F2D + moves
    return (key ^ key >> 31) * 0x369DEA0F31A53F85


@compiled(WORKSPACE, 5)
def search(work: Any, mine: int, theirs: int, free_pairs: int, moves: int, goal: int) -> int:
    """A lower bound on the score that is at least `goal`, or an upper bound that is below it."""
    work.nodes += 1
    if work.nodes > work.node_limit:
        return STOPPED
    key, covered = _key(mine, theirs, moves), mine | theirs
    entry = recall(work, key, covered)
    lower, upper = max(-1, (entry & 63) - 32), min(1, (entry >> 6 & 63) - 32)
    if lower >= goal:
        return lower
    if upper < goal:
        return upper
    placed: int = count(covered)
    best, listed = -1, 0
    while moves:
        pair = lowest(moves)
        moves &= moves - 1
        cell = work.cell_of_pair[pair]
        changed = _changed(work, mine, theirs, cell)
        seems = _estimate(work, mine | changed, theirs & ~changed)
        if seems == 30000:
            return 1
        replies = work.next_pairs[pair] & free_pairs & ~work.pairs_of_cell[cell]
        if not replies:
            if goal <= 0:
                return 0
            best = 0
            continue
        prefetch(work.table, bucket_of(work, _key(theirs & ~changed, mine | changed, replies)))
        work.changed[placed, pair] = changed
        enlist(work, placed, listed, (seems - 40 * count(replies)) << 6 | pair)
        listed += 1
    began = work.nodes
    for slot in range(listed):
        pair = work.ranked[placed, slot] & 63
        changed, left = work.changed[placed, pair], free_pairs & ~work.pairs_of_cell[work.cell_of_pair[pair]]
        score = -search(work, theirs & ~changed, mine | changed, left, left & work.next_pairs[pair], 1 - goal)
        if abs(score) == STOPPED:
            return STOPPED
        if score >= goal:
            remember(work, key, covered, work.nodes - began, pair, score, upper)
            return score
        best = max(best, score)
    remember(work, key, covered, work.nodes - began, 0, lower, best)
    return best
