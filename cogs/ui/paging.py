"""Long lists, cut into pages that fit a phone."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from cogs.ui.double_taps import height_of
from cogs.ui.screen import Block

Item = TypeVar("Item")


def height(blocks: Iterable[Block]) -> int:
    """An estimate, in pixels."""
    return sum(height_of(block) for block in blocks if block)


def pages(
    items: Iterable[Item], shown: Callable[[list[Item]], Sequence[Block]], room: int
) -> list[list[Item]]:
    """Each has as many items as `shown` can put in `room` pixels. There is always a first page."""
    filled: list[list[Item]] = [[]]
    for item in items:
        if filled[-1] and height(shown([*filled[-1], item])) > room:
            filled.append([])
        filled[-1].append(item)
    return filled
