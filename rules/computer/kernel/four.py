"""The exact search of Line of Four: can the side to move reach a given score?

A score is `TOP` less the number of checkers on the board when the game is won: positive for the side
to move, negative for the other, and 0 for a draw. It does not depend on where the search began.

Each side's checkers are held as the lines in which it has at least one, the lines in which it has at
least two, and its threats: the free cells that would give it four. A move that lets the other side
cover a threat is never made, so within the search nobody can win at once.

A narrow search, whose `width` is not 0, asks only who wins: the goal is 1 for the side that hopes to, and
0 for the other. The first tries only its `width` likeliest moves, but the other tries all. So a win that
it finds is proved, and goes into the table like any bound. A failure proves nothing: it scores 0, and is
kept under a key of its own, with the width in place of the lower bound.
"""

import math
from typing import Any

from rules.computer.kernel import Fields
from rules.computer.kernel.jit import compiled, count, inlined, lowest, prefetch
from rules.computer.kernel.memory import NO_MOVE, bucket_of, enlist, recall, remember

TOP = 37
STOPPED = 99
"""In place of a score, with either sign, when the search ran out of nodes."""

ALL_LINES = (1 << 54) - 1

COST_OF_REPLIES = tuple(round(80 * math.log2(max(replies, 1))) - 4 * replies for replies in range(18))
_BONUS_OF_REMEMBERED_MOVE = 40
_FEWEST_PLIES_FOR_LOOKING_AHEAD = 8
"""Nearer the horizon, searching a child costs less than fetching every child's entry from memory."""

WORKSPACE: Fields = {
    "nodes": ("i8", ()),
    "node_limit": ("i8", ()),
    "width": ("i8", ()),
    "table": ("i8", ()),
    "bucket_mask": ("i8", ()),
    "next_pairs": ("i8", (45,)),
    "cell_of_pair": ("i8", (45,)),
    "pairs_of_cell": ("i8", (36,)),
    "pairs_reaching": ("i8", (36,)),
    "lines_of_cell": ("i8", (36,)),
    "cells_of_line": ("i8", (54,)),
    "cost_of_replies": ("i8", (18,)),
    "ranked": ("i8", (37, 18)),
    "replies": ("i8", (37, 45)),
    "threats": ("i8", (37, 45)),
}


@inlined
def _pairs_reaching(work: Any, cells: int) -> int:
    pairs = 0
    while cells:
        pairs |= work.pairs_reaching[lowest(cells)]
        cells &= cells - 1
    return pairs


@inlined
def _best_case(placed: int, ones: int, twos: int, blocked: int) -> int:
    """The most that a side can score, if its next checker makes `placed` and does not win."""
    if twos & ~blocked:
        return max(TOP - placed - 2, 0)
    if ones & ~blocked:
        return max(TOP - placed - 4, 0)
    return max(TOP - placed - 6, 0) if blocked != ALL_LINES else 0


@inlined
def _key(my_ones: int, their_ones: int, free: int, moves: int) -> int:
    """Positions share a key if they differ only in checkers or markers that no longer matter."""
    key = my_ones * 0x2545F4914F6CDD1D + free
    key = (key ^ key >> 29) * 0x5851F42D4C957F2D + their_ones
    key = (key ^ key >> 31) * 0x369DEA0F31A53F85 + moves
    return (key ^ key >> 30) * 0x27BB2EE687B0B0FD


@inlined
def _key_of_failure(key: int, goal: int) -> int:
    """It differs only in the lowest bits, so it is in the same cache line as the position's bounds."""
    return key ^ (1 + goal)


@inlined
def _has_failed(work: Any, failure: int) -> bool:
    """Whether the entry is from a search at least as wide as this one."""
    wide_enough: bool = (failure & 63) - 32 >= work.width
    return wide_enough


@inlined
def _fail(work: Any, key: int, free: int, nodes: int, move: int, goal: int) -> int:
    remember(work, _key_of_failure(key, goal), free, nodes, move, work.width, 0)
    return 0


@inlined
def _threats_made(work: Any, open_twos: int, free: int, cell: int) -> int:
    lines, cells = work.lines_of_cell[cell] & open_twos, 0
    while lines:
        cells |= work.cells_of_line[lowest(lines)]
        lines &= lines - 1
    return cells & free & ~(1 << cell)


@inlined
def _wins_in_three(work: Any, open_twos: int, barred: int, free: int, free_pairs: int, moves: int) -> bool:
    """Whether some move leaves the other side able to move, but only into a threat."""
    while moves:
        pair = lowest(moves)
        moves &= moves - 1
        cell = work.cell_of_pair[pair] & 63
        legal = work.next_pairs[pair] & free_pairs & ~work.pairs_of_cell[cell]
        if legal and not legal & ~(
            barred | _pairs_reaching(work, _threats_made(work, open_twos, free, cell))
        ):
            return True
    return False


@inlined
def _worth_of_cell(through: int, my_ones: int, my_twos: int, their_ones: int, their_twos: int) -> int:
    """The lines that a checker builds and blocks. The weights are fitted to minimise nodes searched."""
    built, blocked = through & ~their_ones, through & ~my_ones
    building: int = 11 * count(built) + 26 * count(built & my_ones) + 10 * count(built & my_twos)
    blocking: int = 7 * count(blocked & their_ones) + 9 * count(blocked & their_twos) - 4 * count(blocked)
    return building + blocking


@inlined
def _best_known(
    work: Any, placed: int, listed: int, my_ones: int, their_ones: int, free: int, goal: int
) -> int:
    """The most that the table already promises for any listed move."""
    best = -TOP
    for slot in range(listed):
        pair = work.ranked[placed, slot] & 63
        cell = work.cell_of_pair[pair] & 63
        after = free ^ 1 << cell
        key = _key(their_ones, my_ones | work.lines_of_cell[cell], after, work.replies[placed, pair])
        best = max(best, 32 - (recall(work, key, after) >> 6 & 63))
        if work.width and not goal and _has_failed(work, recall(work, _key_of_failure(key, 1), after)):
            return 0
    return best


@compiled(WORKSPACE, 10)
def search(
    work: Any,
    my_ones: int,
    my_twos: int,
    my_threats: int,
    their_ones: int,
    their_twos: int,
    their_threats: int,
    free: int,
    free_pairs: int,
    moves: int,
    goal: int,
) -> int:
    """A lower bound on the score that is at least `goal`, or an upper bound that is below it."""
    work.nodes += 1
    placed: int = 36 - count(free)
    upper = _best_case(placed + 1, my_ones, my_twos, their_ones)
    if upper < goal:
        return upper
    lower = -_best_case(placed + 2, their_ones, their_twos, my_ones)
    if lower >= goal:
        return lower
    barred, open_twos = _pairs_reaching(work, my_threats), my_twos & ~their_ones
    win_in_five = max(TOP - placed - 5, 0)
    if win_in_five < goal:
        return upper if _wins_in_three(work, open_twos, barred, free, free_pairs, moves) else win_in_five
    if work.nodes > work.node_limit:
        return STOPPED

    key = _key(my_ones, their_ones, free, moves)
    entry = recall(work, key, free)
    lower, upper = max(lower, (entry & 63) - 32), min(upper, (entry >> 6 & 63) - 32)
    if lower >= goal:
        return lower
    if upper < goal:
        return upper
    best_move = entry >> 12 & 63
    if work.width:
        failure = recall(work, _key_of_failure(key, goal), free)
        if _has_failed(work, failure):
            return 0
        if failure >> 12 & 63 != NO_MOVE:
            best_move = failure >> 12 & 63
    plies_left = TOP - max(goal, 1 - goal) - placed

    best, listed = -TOP, 0
    while moves:
        pair = lowest(moves)
        moves &= moves - 1
        cell = work.cell_of_pair[pair] & 63
        still_free = free_pairs & ~work.pairs_of_cell[cell]
        if not work.next_pairs[pair] & still_free:
            if goal <= 0:
                return 0
            best = 0
            continue
        through, made = work.lines_of_cell[cell], _threats_made(work, open_twos, free, cell)
        allowed = still_free & ~(barred | _pairs_reaching(work, made))
        replies = work.next_pairs[pair] & allowed
        if not replies:
            return TOP - placed - 3
        if plies_left > 5:
            child = _key(their_ones, my_ones | through, free ^ 1 << cell, replies)
            prefetch(work.table, bucket_of(work, child))
        work.replies[placed, pair], work.threats[placed, pair] = replies, my_threats | made
        # Above all, leave the other side little choice, now and later.
        rank = 20 * (made != 0) - work.cost_of_replies[count(replies)] - 4 * count(allowed)
        rank += _worth_of_cell(through, my_ones, my_twos, their_ones, their_twos)
        enlist(work, placed, listed, (rank + _BONUS_OF_REMEMBERED_MOVE * (pair == best_move)) << 6 | pair)
        listed += 1
    if plies_left >= _FEWEST_PLIES_FOR_LOOKING_AHEAD:
        known = _best_known(work, placed, listed, my_ones, their_ones, free, goal)
        if known >= goal:
            return known

    if work.width and goal:
        listed = min(listed, work.width)

    began, hardest = work.nodes, 0
    for slot in range(listed):
        pair = work.ranked[placed, slot] & 63
        cell = work.cell_of_pair[pair] & 63
        through, before = work.lines_of_cell[cell], work.nodes
        score = -search(
            work,
            their_ones,
            their_twos,
            their_threats & ~(1 << cell),
            my_ones | through,
            my_twos | my_ones & through,
            work.threats[placed, pair],
            free ^ 1 << cell,
            free_pairs & ~work.pairs_of_cell[cell],
            work.replies[placed, pair],
            1 - goal,
        )
        if abs(score) == STOPPED:
            return STOPPED
        if score >= goal:
            if work.width and not goal:
                return _fail(work, key, free, work.nodes - began, pair, goal)
            remember(work, key, free, work.nodes - began, pair, score, upper)
            return score
        best = max(best, score)
        if work.nodes - before > hardest:
            # The move that was hardest to refute is the likeliest to work in a deeper search.
            best_move, hardest = pair, work.nodes - before
    if work.width and goal:
        return _fail(work, key, free, work.nodes - began, best_move, goal)
    remember(work, key, free, work.nodes - began, best_move, lower, best)
    return best
