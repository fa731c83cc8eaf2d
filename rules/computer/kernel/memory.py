"""What both exact searches keep: a table of proved bounds, and each ply's moves in order."""

from typing import Any

from rules.computer.kernel.jit import inlined, words_at

NO_MOVE = 63


@inlined
def bucket_of(work: Any, key: int) -> int:
    """It has four entries, each a key and a word of free cells, effort, move and two bounds."""
    index: int = key >> 40 & work.bucket_mask
    return index


@inlined
def recall(work: Any, key: int, free: int) -> int:
    bucket = words_at(work.table, bucket_of(work, key))
    for slot in range(0, 8, 2):
        if bucket[slot] == key and bucket[slot + 1] >> 24 == free:
            entry: int = bucket[slot + 1]
            return entry
    return NO_MOVE << 12 | 63 << 6


@inlined
def remember(work: Any, key: int, free: int, nodes: int, move: int, lower: int, upper: int) -> None:
    """Replaces the position's own entry, or else the one that took the least effort."""
    bucket = words_at(work.table, bucket_of(work, key))
    effort = 1
    while nodes >> effort:
        effort += 1
    chosen, least = 0, 64
    for slot in range(0, 8, 2):
        held = bucket[slot + 1] >> 18 & 63
        if bucket[slot] == key:
            chosen, effort = slot, max(effort, held)
            break
        if held < least:
            chosen, least = slot, held
    bucket[chosen] = key
    bucket[chosen + 1] = free << 24 | effort << 18 | move << 12 | (upper + 32) << 6 | (lower + 32)


@inlined
def enlist(work: Any, placed: int, listed: int, rank: int) -> None:
    while listed and work.ranked[placed, listed - 1] < rank:
        work.ranked[placed, listed] = work.ranked[placed, listed - 1]
        listed -= 1
    work.ranked[placed, listed] = rank
