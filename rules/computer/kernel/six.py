"""The compiled search of Line of Six: alpha-beta to a fixed depth, on the estimates of `judgement`."""

from typing import Any

from rules.computer.kernel import Fields
from rules.computer.kernel.jit import compiled, count, inlined, lowest
from rules.computer.kernel.sixorder import changed_by

WON = 30_000
"""Less the checkers on the board at the win."""
STOPPED = 99_999
"""In place of a score, with either sign, when the search ran out of nodes."""

_SLOTS = 1 << 20
_LOWER_BOUND, _UPPER_BOUND = 1, 2

WORKSPACE: Fields = {
    "nodes": ("i8", ()),
    "node_limit": ("i8", ()),
    "next_pairs": ("i8", (45,)),
    "cell_of_pair": ("i8", (45,)),
    "pairs_of_cell": ("i8", (36,)),
    "rays": ("i8", (36, 8)),
    "readers": ("i8", (14, 4)),
    "row_worths": ("i2", (4096,)),
    "ranked": ("i8", (37, 45)),
    "changed": ("i8", (37, 45)),
    "table": ("i8", (_SLOTS, 2)),
}


@inlined
def _estimate(work: Any, mine: int, theirs: int) -> int:
    total = 0
    for line in range(14):
        cells, factor, shift = work.readers[line, 0], work.readers[line, 1], work.readers[line, 2]
        if mine & cells == cells:
            return WON
        rows = ((mine & cells) * factor >> shift & 63) << 6 | (theirs & cells) * factor >> shift & 63
        total += work.readers[line, 3] * work.row_worths[rows]
    return total


@compiled(WORKSPACE, 7)
def search(
    work: Any, mine: int, theirs: int, free_pairs: int, moves: int, plies: int, alpha: int, beta: int
) -> int:
    """The score for the side to move, or a bound on it if it is not between `alpha` and `beta`."""
    work.nodes += 1
    if not moves:
        return 0
    if work.nodes > work.node_limit:
        return STOPPED
    key = mine * 0x2545F4914F6CDD1D + theirs
    key = (key ^ key >> 29) * 0x5851F42D4C957F2D + moves
    key = (key ^ key >> 31) * 0x369DEA0F31A53F85
    slot, best_move = key >> 40 & _SLOTS - 1, -1
    if plies > 1 and work.table[slot, 0] == key:
        entry = work.table[slot, 1]
        score: int = entry >> 16
        best_move = entry & 63
        if entry >> 8 & 63 >= plies:
            if entry >> 6 & _LOWER_BOUND and score >= beta:
                return score
            if entry >> 6 & _UPPER_BOUND and score <= alpha:
                return score

    placed: int = count(mine | theirs)
    listed, best = 0, -WON
    while moves:
        pair = lowest(moves)
        moves &= moves - 1
        cell = work.cell_of_pair[pair]
        changed = changed_by(work, mine, theirs, cell)
        seems = _estimate(work, mine | changed, theirs & ~changed)
        if seems == WON:
            return WON - placed - 1
        if plies == 1:
            best = max(best, seems if work.next_pairs[pair] & free_pairs & ~work.pairs_of_cell[cell] else 0)
            continue
        rank = (WON if pair == best_move else seems) << 6 | pair
        place = listed
        while place and work.ranked[placed, place - 1] < rank:
            work.ranked[placed, place] = work.ranked[placed, place - 1]
            place -= 1
        work.ranked[placed, place], work.changed[placed, pair] = rank, changed
        listed += 1
    if plies == 1:
        return best

    for place in range(listed):
        pair = work.ranked[placed, place] & 63
        changed = work.changed[placed, pair]
        ours, others = mine | changed, theirs & ~changed
        left = free_pairs & ~work.pairs_of_cell[work.cell_of_pair[pair]]
        replies, floor = left & work.next_pairs[pair], max(alpha, best)
        # After the first move, it is enough to show that each of the others is no better.
        ceiling = floor + 1 if place else beta
        score = -search(work, others, ours, left, replies, plies - 1, -ceiling, -floor)
        if ceiling <= score < beta:
            score = -search(work, others, ours, left, replies, plies - 1, -beta, -floor)
        if abs(score) == STOPPED:
            return STOPPED
        if score > best:
            best, best_move = score, pair
            if best >= beta:
                break
    bounds = _LOWER_BOUND * (best > alpha) | _UPPER_BOUND * (best < beta)
    work.table[slot, 0], work.table[slot, 1] = key, best << 16 | plies << 8 | bounds << 6 | best_move
    return best
