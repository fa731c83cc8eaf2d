"""Compiled code sees neither the clock nor Ctrl-C, so a search runs a slice of nodes at a time."""

import time
from collections.abc import Callable
from typing import Any

_NODES_IN_A_SLICE = 100_000


def run_in_slices(
    search: Callable[..., int], work: Any, arguments: tuple[int, ...], stopped: int, deadline: float
) -> int:
    """The search's score, or a `TimeoutError`. Each slice finds the work of the last in the table.

    A workspace always gets its first slice, so that even no time at all finds the short tactics.
    """
    while (score := search(work, *arguments)) == stopped:
        if work["node_limit"] and time.monotonic() > deadline:
            raise TimeoutError
        work["node_limit"] = work["nodes"] + _NODES_IN_A_SLICE
    return score
