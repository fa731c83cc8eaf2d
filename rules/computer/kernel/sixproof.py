"""The exact search of Line of Six: can the side to move reach a given result?

A score is 1 for a win of the side to move, 0 for a draw and -1 for a loss.
"""

from typing import Any

from rules.computer.kernel.jit import IS_COMPILED, compiled, count, inlined, lowest, prefetch
from rules.computer.kernel.memory import bucket_of, enlist, recall, remember
from rules.computer.kernel.sixorder import SURE, WORKSPACE, changed_by, has_six, outlook, rating

STOPPED = 99
"""In place of a score, with either sign, when the search ran out of nodes."""

_CHECKERS_TOO_MANY_FOR_AN_OUTLOOK = 16 if IS_COMPILED else 0
"""From here on, choosing more carefully costs more than it saves. Uncompiled, it overruns deadlines."""


@inlined
def _key(mine: int, theirs: int, moves: int) -> int:
    key = mine * 0x2545F4914F6CDD1D + theirs
    key = (key ^ key >> 29) * 0x5851F42D4C957F2D + moves
    return (key ^ key >> 31) * 0x369DEA0F31A53F85


@inlined
def _child(
    work: Any, mine: int, theirs: int, free_pairs: int, placed: int, pair: int
) -> tuple[int, int, int, int]:
    """As `sixorder.after`, for a move whose turned checkers have been worked out."""
    changed, left = work.changed[placed, pair], free_pairs & ~work.pairs_of_cell[work.cell_of_pair[pair] & 63]
    return mine | changed, theirs & ~changed, left, left & work.next_pairs[pair]


@compiled(WORKSPACE, 5)
def search(work: Any, mine: int, theirs: int, free_pairs: int, moves: int, goal: int) -> int:
    """A lower bound on the score that is at least `goal`, or an upper bound that is below it.

    It leaves in `work.chosen` the move that reaches the goal, or else the most hopeful one.
    """
    work.nodes += 1
    if work.nodes > work.node_limit:
        return STOPPED
    key, covered = _key(mine, theirs, moves), mine | theirs
    placed: int = count(covered)
    best, pending = -1, moves
    while pending:
        pair = work.chosen[placed] = lowest(pending)
        pending &= pending - 1
        work.changed[placed, pair] = changed_by(work, mine, theirs, work.cell_of_pair[pair] & 63)
        ours, others, left, replies = _child(work, mine, theirs, free_pairs, placed, pair)
        if has_six(ours):
            return 1
        if not replies:
            if goal == 0:
                return 0
            best, moves = 0, moves ^ 1 << pair
        prefetch(work.table, bucket_of(work, _key(others, ours, replies)))

    entry = recall(work, key, covered)
    lower, upper = max(-1, (entry & 63) - 32), min(1, (entry >> 6 & 63) - 32)
    proved = entry >> 12 & 63
    if lower >= goal or upper < goal:
        work.chosen[placed] = proved
        return lower if lower >= goal else upper

    listed, forced = 0, not moves & moves - 1
    while moves:
        pair = lowest(moves)
        moves &= moves - 1
        ours, others, left, replies = _child(work, mine, theirs, free_pairs, placed, pair)
        rank = 0 if forced else rating(work, ours, others, left, replies, goal)
        if rank == -SURE:
            continue
        if placed < _CHECKERS_TOO_MANY_FOR_AN_OUTLOOK:
            rank = outlook(work, ours, others, left, replies, goal)
        enlist(work, placed, listed, rank << 6 | pair)
        listed += 1

    began = work.nodes
    for slot in range(listed):
        pair = work.chosen[placed] = work.ranked[placed, slot] & 63
        ours, others, left, replies = _child(work, mine, theirs, free_pairs, placed, pair)
        score = -search(work, others, ours, left, replies, 1 - goal)
        if abs(score) == STOPPED:
            return STOPPED
        if score >= goal:
            remember(work, key, covered, work.nodes - began, pair, score, upper)
            return score
        best = max(best, score)
    if lower == 0:
        # The table must keep the move that was proved to draw.
        work.chosen[placed] = proved
    elif listed:
        work.chosen[placed] = work.ranked[placed, 0] & 63
    remember(work, key, covered, work.nodes - began, work.chosen[placed], lower, best)
    return best
