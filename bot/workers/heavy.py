"""Long work that a person asks for, such as a review or an export. Nobody's may slow the others."""

import asyncio
import sys
from collections.abc import Callable, Coroutine, Hashable
from typing import TypeVar, cast

from bot.errors import Refusal
from bot.locales import _

T = TypeVar("T")

SWITCH_SECONDS = 0.001
"""Some heavy work holds the GIL in a thread. Another person's answer lets go of it many times, for the
database and the network, and would wait Python's usual 5 ms to get it back each time."""


class HeavyWork:
    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[object]] = {}
        self._askers: set[int] = set()
        self._usual_switch_seconds = sys.getswitchinterval()

    async def run(self, user: int, key: Hashable, work: Callable[[], Coroutine[object, object, T]]) -> T:
        """Those who ask for the same `key` share one run, and a person starts one run at a time."""
        if key not in self._running:
            if user in self._askers:
                raise Refusal(
                    _("I'm still working on the last thing you asked for. Try again once it has come."),
                    code="one-at-a-time",
                )
            self._askers.add(user)
            self._running[key] = asyncio.create_task(self._perform(user, key, work))
        # One asker who is cancelled must not take the result from the others.
        return cast(T, await asyncio.shield(self._running[key]))

    async def _perform(self, user: int, key: Hashable, work: Callable[[], Coroutine[object, object, T]]) -> T:
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            return await work()
        finally:
            self._askers.discard(user)
            del self._running[key]
            if not self._running:
                sys.setswitchinterval(self._usual_switch_seconds)
