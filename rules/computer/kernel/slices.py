"""Compiled code sees neither the clock nor Ctrl-C, so a search runs a slice of nodes at a time."""

import time
from collections.abc import Callable
from typing import Any

from rules.computer.kernel import Heed
from rules.computer.kernel.jit import IS_COMPILED

_NODES_IN_A_SLICE = 100_000
_UNCOMPILED_NODES_A_SECOND = 500
"""About what plain Python manages on a slow machine."""


def _slice(deadline: float) -> int:
    if IS_COMPILED:
        return _NODES_IN_A_SLICE
    return int(min(max(deadline - time.monotonic(), 1) * _UNCOMPILED_NODES_A_SECOND, _NODES_IN_A_SLICE))


def run_in_slices(
    search: Callable[..., int],
    work: Any,
    arguments: tuple[int, ...],
    stopped: int,
    deadline: float,
    heed: Heed | None = None,
) -> int:
    """The search's score, or a `TimeoutError`. Each slice finds the work of the last in the table.

    A workspace always gets its first slice, so that even no time at all finds the short tactics.
    """
    if not IS_COMPILED:
        # What is left of an earlier slice may be too long for this deadline.
        work["node_limit"] = min(work["node_limit"], work["nodes"] + _slice(deadline))
    while (score := search(work, *arguments)) == stopped:
        if heed:
            heed()
        if work["node_limit"] and time.monotonic() > deadline:
            raise TimeoutError
        work["node_limit"] = work["nodes"] + _slice(deadline)
    return score
