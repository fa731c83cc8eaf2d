"""Positions replayed from move logs. The newest are kept, so that a move costs one `apply`.

Each match keeps two, since a change looks at the match both before and after its move.
"""

import threading
from collections import OrderedDict
from typing import Any

from rules.game import GameState, Rules, Setup

_KEPT = 1000

_latest: OrderedDict[tuple[int, int], tuple[Setup, int, GameState[Any]]] = OrderedDict()
"""By match and length of log. The log itself would outweigh its position, so only its hash is kept."""
_lock = threading.Lock()


def position(match_id: int, rules: Rules, setup: Setup, log: tuple[str, ...]) -> GameState[Any]:
    length, digest = len(log), hash(log)
    known = _latest.get((match_id, length))
    if known and known[1] == digest and known[0] == setup:
        return known[2]
    before = _latest.get((match_id, length - 1))
    if before and before[1] == hash(log[:-1]) and before[0] == setup:
        done, state = length - 1, before[2]
    else:
        done, state = 0, rules.start(setup)
    for notation in log[done:]:
        state = state.apply(rules.read_move(notation))
    with _lock:
        _latest[match_id, length] = (setup, digest, state)
        _latest.pop((match_id, length - 2), None)
        if len(_latest) > _KEPT:
            _latest.popitem(last=False)
    return state
