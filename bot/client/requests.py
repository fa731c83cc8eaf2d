"""Makes the requests that no interaction waits for, so that none of them can hold up another.

discord.py sleeps through a 429 however long it is, and cancelling it there can block every later request for
good. So its call is never cancelled. Each answer is seen first, through aiohttp's tracing: a 429 or a 5xx
ends the call there and then, and the job that wanted it comes back when it is worth trying again.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import aiohttp
import discord

from bot.clock import MINUTE
from bot.core import Core
from bot.errors import Postponed, TryLater

T = TypeVar("T")

TOO_OLD_TO_EDIT = 30046
"""It comes as a 429, but for the old messages of a channel alone."""
_QUEUE_SECONDS = 0.5
_PATIENCE_SECONDS = 30.0
_LONGEST_POSTPONEMENT = 30.0
"""A job may have other work, on a route that is free."""
_FAILING_SECONDS = 2 * MINUTE
_EVERYTHING = "the bot's token"


@dataclass(slots=True)
class _Attempt:
    route: Hashable
    own_token: bool
    succeeded: asyncio.Future[bytes] = field(
        default_factory=lambda: asyncio.get_running_loop().create_future()
    )
    abandoned: bool = False


_attempt = ContextVar[_Attempt | None]("attempt", default=None)


class Requests:
    def __init__(self, core: Core, trace: aiohttp.TraceConfig) -> None:
        self._core = core
        self._under_way: dict[Hashable, asyncio.Future[Any]] = {}
        self._held: dict[Hashable, float] = {}
        self._failing: tuple[float, float] | None = None
        """The first and the last failure since anything got through."""
        trace.on_request_start.append(self._on_start)
        trace.on_request_end.append(self._on_answer)

    @property
    def are_failing(self) -> bool:
        first, last = self._failing or (0.0, 0.0)
        return last - first >= _FAILING_SECONDS > self._core.clock() - last

    def hold(self, route: Hashable, seconds: float) -> None:
        now = self._core.clock()
        self._held = {each: until for each, until in self._held.items() if until > now} | {
            route: now + seconds
        }

    def require_open(self, route: Hashable) -> None:
        if (left := self._held.get(route, 0) - self._core.clock()) > 0:
            self._note_failure()
            raise Postponed(min(left, _LONGEST_POSTPONEMENT))

    async def make(
        self,
        route: Hashable,
        call: Callable[[], Awaitable[T]],
        read: Callable[[Any], T] | None = None,
        *,
        own_token: bool = True,
    ) -> T:
        """One request at a time on each route. Raises what the call raises, `TryLater` or `Postponed`.

        discord.py also sleeps after a success that used up its route. Then `read` takes the result from
        Discord's JSON, and only that route waits.
        """
        await self._wait_for_turn(route, own_token)
        attempt = _Attempt(route, own_token)

        async def run() -> T:
            _attempt.set(attempt)
            if own_token:
                await self._core.pacer.wait()
            return await call()

        task: asyncio.Future[T] = asyncio.ensure_future(run())
        self._under_way[route] = task
        task.add_done_callback(lambda task: self._free(route, task))
        try:
            signs: list[asyncio.Future[Any]] = [task, attempt.succeeded] if read else [task]
            await asyncio.wait(signs, timeout=_PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            attempt.abandoned = True
        if task.done():
            return task.result()
        if read and attempt.succeeded.done():
            return read(json.loads(attempt.succeeded.result() or "null"))
        self._note_failure()
        raise TryLater("Discord did not answer")

    async def _wait_for_turn(self, route: Hashable, own_token: bool) -> None:
        loop = asyncio.get_running_loop()
        given_up = loop.time() + _QUEUE_SECONDS
        while (ahead := self._under_way.get(route)) and loop.time() < given_up:
            await asyncio.wait([ahead], timeout=given_up - loop.time())
        for each in (route, _EVERYTHING) if own_token else (route,):
            self.require_open(each)
        if ahead:
            raise Postponed(self._core.rng.uniform(0.5, 3))

    def _free(self, route: Hashable, task: asyncio.Future[Any]) -> None:
        del self._under_way[route]
        error = None if task.cancelled() else task.exception()
        is_refusal = isinstance(error, discord.HTTPException) and error.status < 500
        if error is None or is_refusal:
            self._failing = None
        else:
            self._note_failure()

    def _note_failure(self) -> None:
        now = self._core.clock()
        is_new = self._failing is None or now - self._failing[1] >= _FAILING_SECONDS
        self._failing = now if is_new or self._failing is None else self._failing[0], now

    async def _on_start(self, _session: object, _context: object, _request: object) -> None:
        if (attempt := _attempt.get()) and attempt.abandoned:
            raise TryLater("what it had to say may be out of date")

    async def _on_answer(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        attempt, response = _attempt.get(), end.response
        if attempt is None:
            return
        body = await response.read()
        if response.ok:
            # Unless discord.py is about to sleep, its own result is moments away.
            if response.headers.get("X-RateLimit-Remaining") == "0" and not attempt.succeeded.done():
                self.hold(attempt.route, float(response.headers.get("X-RateLimit-Reset-After", 0)))
                attempt.succeeded.set_result(body)
        elif response.status >= 500:
            raise TryLater(f"Discord answered {response.status}")
        elif response.status == 429:
            self._limited(
                attempt, response, json.loads(body) if "Via" in response.headers else {"global": True}
            )

    def _limited(self, attempt: _Attempt, response: aiohttp.ClientResponse, limit: dict[str, Any]) -> None:
        """A 429 that is not Discord's own is a ban of the host's address."""
        if limit.get("code") == TOO_OLD_TO_EDIT:
            raise discord.HTTPException(response, limit)
        seconds = float(limit.get("retry_after") or response.headers.get("Retry-After", MINUTE))
        self.hold(_EVERYTHING if limit.get("global") and attempt.own_token else attempt.route, seconds)
        raise Postponed(min(seconds, _LONGEST_POSTPONEMENT))
