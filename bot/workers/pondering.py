"""Thinking ahead, in a worker that nobody else wants. Nothing waits for it, and nothing is lost with it."""

import logging
import multiprocessing
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_bool
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")

PONDER_SECONDS = 45.0
"""By the clock, from when it is asked for. Less than a worker stays idle, so that it keeps none alive."""
MOST_SUBJECTS = 16

_wanted: c_bool
"""In a worker: whether the bot has real work in any pool."""


class Thought(NamedTuple, Generic[T]):
    think: Callable[[Callable[[], None]], T]
    """Runs in a worker. It must call its argument many times a second, and let what that raises pass."""
    keep: Callable[[T], None]
    """Takes the result, in a thread of the bot."""


@dataclass(frozen=True, slots=True)
class _Plan:
    thoughts: deque[Thought[Any]]
    until: float


class _GaveWayError(Exception):
    """To real work, or to the time limit."""


def listen_to(wanted: c_bool) -> None:
    global _wanted
    _wanted = wanted


def _think(think: Callable[[Callable[[], None]], T], seconds: float) -> T:
    until = time.monotonic() + seconds

    def heed() -> None:
        if _wanted.value or time.monotonic() > until:
            raise _GaveWayError

    heed()
    return think(heed)


class Ponderer:
    """Has one thought at a time, for each subject in turn. One that had to give way is begun again."""

    def __init__(self, work: Callable[[Callable[[], Any]], Any]) -> None:
        """`work` calls a function in a worker that has been told to `listen_to` this one's `wanted`."""
        # Shared memory with no lock, which a killed worker could leave locked.
        self.wanted = multiprocessing.get_context("spawn").RawValue(c_bool)
        self._work = work
        self._thread = ThreadPoolExecutor(1, "pondering")
        self._plans: dict[int, _Plan] = {}
        self._planning, self._thinking = threading.Lock(), threading.Lock()

    def plan(self, subject: int, thoughts: Iterable[Thought[Any]]) -> None:
        plan = _Plan(deque(thoughts), time.monotonic() + PONDER_SECONDS)
        with self._planning:
            self._plans.pop(subject, None)
            if plan.thoughts and len(self._plans) < MOST_SUBJECTS:
                self._plans[subject] = plan
        self._resume()

    def give_way(self, wanted: bool) -> None:
        self.wanted.value = wanted
        self._resume()

    def wait_for_worker(self) -> None:
        """After `give_way`, blocks until the worker is free."""
        with self._thinking:
            pass

    def close(self) -> None:
        with self._planning:
            self._plans.clear()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _resume(self) -> None:
        if self._plans and not self.wanted.value:
            self._thread.submit(self._ponder)

    def _ponder(self) -> None:
        while True:
            with self._thinking:
                if self.wanted.value or not (plan := self._next_plan()):
                    return
                self._have_a_thought(plan)

    def _next_plan(self) -> _Plan | None:
        with self._planning:
            for subject in list(self._plans):
                plan = self._plans.pop(subject)
                if plan.thoughts and time.monotonic() < plan.until:
                    self._plans[subject] = plan
                    return plan
        return None

    def _have_a_thought(self, plan: _Plan) -> None:
        think, keep = plan.thoughts[0]
        try:
            keep(self._work(partial(_think, think, plan.until - time.monotonic())))
            plan.thoughts.popleft()
        except _GaveWayError:
            pass
        except Exception:
            log.exception("The computer could not think ahead")
            plan.thoughts.clear()
