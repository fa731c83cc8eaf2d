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
from functools import partial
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
_ANSWER_PATIENCE_SECONDS = 5.0
"""The longest 429 that an interaction's answer sleeps through. Its match's jobs wait for it meanwhile."""
_LONGEST_POSTPONEMENT = 30.0
"""A job may have other work, on a route that is free."""
_FAILING_SECONDS = 2 * MINUTE
_EVERYTHING = "the bot's token"
_ERRORS: dict[int, type[discord.HTTPException]] = {403: discord.Forbidden, 404: discord.NotFound}


@dataclass(slots=True)
class _Attempt:
    route: Hashable
    own_token: bool
    takes_json: bool
    answer: asyncio.Future[bytes | Exception] = field(
        default_factory=lambda: asyncio.get_running_loop().create_future()
    )
    """Set where discord.py may sleep before it returns or raises, as it does once a bucket is empty."""
    abandoned: bool = False


_attempt = ContextVar[_Attempt | None]("attempt", default=None)


class Requests:
    def __init__(self, core: Core, trace: aiohttp.TraceConfig) -> None:
        self._core = core
        self._under_way: dict[Hashable, asyncio.Future[Any]] = {}
        self._held: dict[Hashable, float] = {}
        self._failing: dict[bool, tuple[float, float]] = {}
        """For the bot's own token and for others: the first and last failure since anything got through."""
        trace.on_request_start.append(self._on_start)
        trace.on_request_end.append(self._on_answer)

    @property
    def are_failing(self) -> bool:
        now = self._core.clock()
        return any(last - first >= _FAILING_SECONDS > now - last for first, last in self._failing.values())

    def hold(self, route: Hashable, seconds: float) -> None:
        now = self._core.clock()
        self._held = {each: until for each, until in self._held.items() if until > now}
        self._held[route] = max(now + seconds, self._held.get(route, now))

    def require_open(self, route: Hashable, *, own_token: bool = True) -> None:
        until = max(self._held.get(route, 0), self._held.get(_EVERYTHING, 0) if own_token else 0)
        if (left := until - self._core.clock()) > 0:
            self._note_failure(own_token)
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
        try:
            result = await self._try(_Attempt(route, own_token, read is not None), call, read)
        except Exception as error:
            if isinstance(error, discord.HTTPException) and error.status < 500:
                self._note_getting_through(own_token)
            else:
                self._note_failure(own_token)
            raise
        self._note_getting_through(own_token)
        return result

    async def _wait_for_turn(self, route: Hashable, own_token: bool) -> None:
        loop = asyncio.get_running_loop()
        given_up = loop.time() + _QUEUE_SECONDS
        self.require_open(route, own_token=own_token)
        while ahead := self._under_way.get(route):
            if loop.time() >= given_up:
                raise Postponed(self._core.rng.uniform(0.5, 3))
            await asyncio.wait([ahead], timeout=given_up - loop.time())
            self.require_open(route, own_token=own_token)

    async def _try(
        self, attempt: _Attempt, call: Callable[[], Awaitable[T]], read: Callable[[Any], T] | None
    ) -> T:
        async def run() -> T:
            _attempt.set(attempt)
            if attempt.own_token:
                await self._core.pacer.wait()
                # Else all that queued behind a global 429 would get one too, and each counts against the bot.
                self.require_open(attempt.route)
            return await call()

        task: asyncio.Future[T] = asyncio.ensure_future(run())
        self._under_way[attempt.route] = task
        task.add_done_callback(partial(self._free, attempt.route))
        try:
            signs: list[asyncio.Future[Any]] = [task, attempt.answer]
            await asyncio.wait(signs, timeout=_PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            attempt.abandoned = True
        if task.done():
            return task.result()
        if not attempt.answer.done():
            raise TryLater("Discord did not answer")
        if isinstance(answer := attempt.answer.result(), Exception):
            raise answer
        assert read is not None
        return read(json.loads(answer or "null"))

    def _free(self, route: Hashable, task: asyncio.Future[Any]) -> None:
        del self._under_way[route]
        if not task.cancelled():
            # Its caller may have gone, and asyncio logs an error that nobody has looked at.
            task.exception()

    def _note_failure(self, own_token: bool) -> None:
        now = self._core.clock()
        first, last = self._failing.get(own_token, (now, now))
        self._failing[own_token] = first if now - last < _FAILING_SECONDS else now, now

    def _note_getting_through(self, own_token: bool) -> None:
        """An interaction's token goes on working while the bot's own is held."""
        self._failing.pop(False, None)
        if own_token:
            self._failing.pop(True, None)

    async def _on_start(self, _session: object, _context: object, _request: object) -> None:
        if (attempt := _attempt.get()) and attempt.abandoned:
            raise TryLater("what it had to say may be out of date")

    async def _on_answer(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        attempt, response = _attempt.get(), end.response
        if attempt is None:
            if response.status == 429 and not {"interactions", "webhooks"}.isdisjoint(end.url.parts):
                await _give_up_if_long(response)
            return
        said = await _said(response)
        if failure := self._failure_in(attempt, response, said):
            attempt.answer.set_result(failure)
            raise failure
        if response.headers.get("X-RateLimit-Remaining") == "0":
            self.hold(attempt.route, float(response.headers.get("X-RateLimit-Reset-After", 0)))
            if not response.ok:
                attempt.answer.set_result(_ERRORS.get(response.status, discord.HTTPException)(response, said))
            elif attempt.takes_json:
                attempt.answer.set_result(await response.read())

    def _failure_in(
        self, attempt: _Attempt, response: aiohttp.ClientResponse, said: dict[str, Any]
    ) -> Exception | None:
        """One that discord.py would sleep on, or that says nothing of what was asked."""
        if response.status >= 500 or (response.status == 401 and attempt.own_token):
            return TryLater(f"Discord answered {response.status}")
        if response.status != 429:
            return None
        if said.get("code") == TOO_OLD_TO_EDIT:
            return discord.HTTPException(response, said)
        seconds = _wait_asked(response, said)
        # A 429 that is not Discord's own is a ban of the host's address.
        is_global = said.get("global") or "Via" not in response.headers
        self.hold(_EVERYTHING if is_global and attempt.own_token else attempt.route, seconds)
        return Postponed(min(seconds, _LONGEST_POSTPONEMENT))


async def _said(response: aiohttp.ClientResponse) -> dict[str, Any]:
    """Discord's words for a failure. Cloudflare's are a page."""
    return await response.json() if not response.ok and response.content_type == "application/json" else {}


def _wait_asked(response: aiohttp.ClientResponse, said: dict[str, Any]) -> float:
    return float(said.get("retry_after", response.headers.get("Retry-After", MINUTE)))


async def _give_up_if_long(response: aiohttp.ClientResponse) -> None:
    if _wait_asked(response, said := await _said(response)) > _ANSWER_PATIENCE_SECONDS:
        raise discord.HTTPException(response, said)
