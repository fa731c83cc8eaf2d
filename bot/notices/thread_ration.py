"""Spreads out the threads of slow tournaments, which would else use up all that Discord allows a server."""

from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bot.clock import MINUTE
from bot.core import Core
from bot.errors import Postponed

THREADS, SECONDS = 30, 5 * MINUTE
"""For each server. Discord gives no number, so its own refusals are heeded too."""
_SERVERS_KEPT = 1000


class ThreadRation:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._opened = TTLCache[int | None, list[int]](_SERVERS_KEPT, SECONDS, core.clock)

    @contextmanager
    def spent_on(self, guild: int | None, match_id: int) -> Iterator[None]:
        """Raises `Postponed` if none is left. A try that fails costs nothing."""
        opened = self._opened.setdefault(guild, [])
        if len(opened) >= THREADS:
            raise Postponed(self._core.rng.uniform(SECONDS / 2, SECONDS))
        opened.append(match_id)
        try:
            yield
        except Exception:
            opened.remove(match_id)
            raise
