"""Positions replayed from move logs. The newest are kept, so that a move costs one `apply`."""

import threading
from collections import OrderedDict
from typing import Any

from rules.game import GameState, Rules, Setup

_KEPT = 1000

_latest: OrderedDict[int, tuple[Setup, tuple[str, ...], GameState[Any]]] = OrderedDict()
_lock = threading.Lock()


def position(match_id: int, rules: Rules, setup: Setup, log: tuple[str, ...]) -> GameState[Any]:
    known = _latest.get(match_id)
    if known and known[1] is log and known[0] is setup:
        return known[2]
    if known and known[0] == setup and log[: len(known[1])] == known[1]:
        done, state = len(known[1]), known[2]
    else:
        done, state = 0, rules.start(setup)
    for notation in log[done:]:
        state = state.apply(rules.read_move(notation))
    with _lock:
        _latest[match_id] = (setup, log, state)
        _latest.move_to_end(match_id)
        if len(_latest) > _KEPT:
            _latest.popitem(last=False)
    return state
