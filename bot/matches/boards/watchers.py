"""Private messages that follow their match: a board that waits for the computer's move, or an open hand.

Only the token of the interaction that showed one can edit it, so they are kept in memory. One that is lost
in a restart catches up at its next tap.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context, copy_context
from dataclasses import dataclass

from cachetools import TTLCache

from bot.clock import MINUTE, Clock
from bot.matches.model import Match

ShowAgain = Callable[[], Coroutine[object, object, None]]

_KEPT = 1000
_LIFE = 10 * MINUTE
"""Well within the life of a token."""


@dataclass(frozen=True, slots=True)
class _Watcher:
    revision: int
    show_again: ShowAgain
    context: Context
    """Holds the viewer's language."""


class Watchers:
    def __init__(self, clock: Clock) -> None:
        self._by_match = TTLCache[int, dict[int, _Watcher]](_KEPT, _LIFE, clock)

    def add(self, match: Match, user: int, show_again: ShowAgain) -> None:
        watcher = _Watcher(match.revision, show_again, copy_context())
        self._by_match[match.id] = self._by_match.get(match.id, {}) | {user: watcher}

    def drop(self, match_id: int, user: int) -> _Watcher | None:
        watchers = self._by_match.get(match_id, {})
        dropped = watchers.pop(user, None)
        if not watchers:
            self._by_match.pop(match_id, None)
        return dropped

    async def tell(self, match: Match) -> None:
        """Calls, once, each watcher that shows something older."""
        for user, watcher in list(self._by_match.get(match.id, {}).items()):
            if watcher.revision < match.revision and self.drop(match.id, user):
                await asyncio.create_task(watcher.show_again(), context=watcher.context)
