"""Thinking ahead, in a worker that nobody else wants. Nothing waits for it, and nothing is lost with it."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

from bot.worker import GaveWayError, give_up, think_ahead

log = logging.getLogger(__name__)
T = TypeVar("T")

PONDER_SECONDS = 45.0
"""By the clock, from when it is asked for. Less than a worker stays idle, so that it keeps none alive."""
MOST_SUBJECTS = 16


class Thought(NamedTuple, Generic[T]):
    think: Callable[[Callable[[], None]], T]
    """Runs in a worker. It must call its argument many times a second, and let what that raises pass."""
    keep: Callable[[T], None]
    """Takes the result, in a thread of the bot."""


@dataclass(frozen=True, slots=True)
class _Plan:
    thoughts: deque[Thought[Any]]
    until: float


class Ponderer:
    """Has one thought at a time, for each subject in turn. One that had to give way is begun again."""

    def __init__(self, work: Callable[[Callable[[], Any]], Any]) -> None:
        """`work` calls a function in a worker."""
        self._work = work
        self._thread = ThreadPoolExecutor(1, "pondering")
        self._plans: dict[int, _Plan] = {}
        self._planning = threading.Lock()
        self._messenger = ThreadPoolExecutor(1, "giving-way")
        self._wanted = False
        """Whether the bot has real work in any pool."""
        self._numbers = count(1)
        self._under_way: int | None = None

    def plan(self, subject: int, thoughts: Iterable[Thought[Any]]) -> None:
        plan = _Plan(deque(thoughts), time.monotonic() + PONDER_SECONDS)
        with self._planning:
            self._plans.pop(subject, None)
            if plan.thoughts and len(self._plans) < MOST_SUBJECTS:
                self._plans[subject] = plan
        self._resume()

    def give_way(self, wanted: bool) -> None:
        with self._planning:
            self._wanted = wanted
            if wanted and self._under_way:
                self._messenger.submit(self._work, partial(give_up, self._under_way))
                self._under_way = None
        self._resume()

    def close(self) -> None:
        with self._planning:
            self._plans.clear()
            self._under_way = None
        for thread in (self._thread, self._messenger):
            thread.shutdown(wait=False, cancel_futures=True)

    def _resume(self) -> None:
        if self._plans and not self._wanted:
            self._thread.submit(self._ponder)

    def _ponder(self) -> None:
        while True:
            with self._planning:
                self._under_way = None
                if self._wanted or not (plan := self._next_plan()):
                    return
                number = self._under_way = next(self._numbers)
            self._have_a_thought(plan, number)

    def _next_plan(self) -> _Plan | None:
        for subject in list(self._plans):
            plan = self._plans.pop(subject)
            if plan.thoughts and time.monotonic() < plan.until:
                self._plans[subject] = plan
                return plan
        return None

    def _have_a_thought(self, plan: _Plan, number: int) -> None:
        think, keep = plan.thoughts[0]
        try:
            keep(self._work(partial(think_ahead, number, think, plan.until - time.monotonic())))
            plan.thoughts.popleft()
        except GaveWayError:
            pass
        except Exception:
            log.exception("The computer could not think ahead")
            plan.thoughts.clear()
