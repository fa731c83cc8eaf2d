"""What every HTTP request passes through: decoding, the delay, the token, the limits, faults and the log."""

import asyncio
import json
import math
import re
import time
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from fnmatch import fnmatchcase

from aiohttp import web

from tests.support.loopback import payloads
from tests.support.loopback.refusals import Refusal, empty_bucket

PREFIX = "/api/v10"

# discord.py reads JSON only under exactly this type, and takes a 429 without `Via` for a ban.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 loopback"}


class Fault(Enum):
    RATE_LIMITED = auto()
    """In the injection's scope."""
    EMPTIES_BUCKET = auto()
    """The request is answered as usual, but its headers say that it was the last for a while."""
    SERVER_ERROR = auto()
    UNAVAILABLE = auto()
    FORBIDDEN = auto()
    EXPIRED = auto()
    """The interaction's token has died, for this request and all later ones."""
    DROP_BEFORE = auto()
    """The connection drops, and the request has no effect."""
    DROP_AFTER = auto()
    """The request takes effect, but the connection drops before the answer."""
    SLOW = auto()
    """The request takes effect after a pause."""
    REFUSED = auto()
    """With the injection's error code."""


_REFUSALS = {
    Fault.SERVER_ERROR: (500, 0, "Internal Server Error"),
    Fault.UNAVAILABLE: (503, 0, "Service Unavailable"),
    Fault.FORBIDDEN: (403, 50013, "Missing Permissions"),
}


@dataclass(slots=True)
class Injection:
    pattern: str
    fault: Fault
    left: float
    """How many more requests it will strike."""
    seconds: float
    code: int | None = None
    scope: str = "user"
    until: float = math.inf
    """When it ends by itself, on the shared clock."""
    struck: int = 0
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self):
        """Also lets the slow requests go on at once."""
        self.left = 0
        self.ended.set()

    def strikes(self, request, now):
        is_exempt = self.scope == "global" and "token" in request.ids
        return self.left > 0 and now < self.until and request.matches(self.pattern) and not is_exempt


@dataclass(slots=True)
class Request:
    time: float
    """When it arrived, by `time.perf_counter`."""
    line: str
    """Such as `POST /channels/123/messages`."""
    ids: dict = field(repr=False)
    body: dict | list = field(repr=False)
    uploads: list
    """The name and size of each file."""
    fault: Fault | None = None
    status: int | None = None
    """None while it is being handled, and if the connection dropped."""

    def matches(self, pattern):
        return fnmatchcase(self.line, pattern)


class Transport:
    def __init__(self, limits, clock, delay, log_size):
        self.log = deque(maxlen=log_size)
        self.counts = Counter()
        self.injections = []
        self.in_flight = 0
        self._limits = limits
        self._clock = clock
        self._delay = delay

    async def travel(self):
        """Half of the delay passes on the way to Discord, and half on the way back."""
        if self._delay:
            await asyncio.sleep(self._delay / 2)

    def route(self, line, handler):
        """An aiohttp route for `await handler(request)`, which gives JSON or None, or raises `Refusal`."""
        method, path = line.split()

        async def serve(incoming):
            try:
                body, uploads = _decode(incoming.headers.get("Content-Type", ""), await incoming.read())
            except ConnectionError:
                return web.Response(status=400)
            ids = {key: int(text) if text.isdigit() else text for key, text in incoming.match_info.items()}
            asked = f"{incoming.method} {incoming.path.removeprefix(PREFIX)}"
            request = Request(time.perf_counter(), asked, ids, body, uploads)
            self.log.append(request)
            self.in_flight += 1
            try:
                await self.travel()
                status, answer, headers = await self._answer(line, request, handler, incoming.headers)
                dropped = request.fault in (Fault.DROP_BEFORE, Fault.DROP_AFTER)
                request.status = None if dropped else status
                self.counts[line, request.status] += 1
                await self.travel()
            finally:
                self.in_flight -= 1
            if dropped and incoming.transport:
                incoming.transport.abort()
            return _encode(status, answer, headers)

        return web.route(method, PREFIX + path, serve)

    async def _answer(self, route, request, handler, sent_headers):
        headers = {}
        try:
            if "token" not in request.ids and sent_headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                raise Refusal(401, 0, "401: Unauthorized")
            headers |= self._limits.admit(route, request.ids)
            answer = await self._handle(request, handler, headers)
        except Refusal as refusal:
            # These are refused before they reach any bucket.
            if refusal.status >= 500 or isinstance(refusal.body, str) or refusal.body.get("global"):
                headers = {}
            return refusal.status, refusal.body, headers | refusal.headers
        return 204 if answer is None else 200, answer, headers

    async def _handle(self, request, handler, headers):
        now = self._clock()
        if injection := next((each for each in self.injections if each.strikes(request, now)), None):
            injection.left -= 1
            injection.struck += 1
            request.fault = injection.fault
            if request.fault in _REFUSALS:
                raise Refusal(*_REFUSALS[request.fault])
            if request.fault is Fault.RATE_LIMITED:
                wait = injection.seconds if injection.until == math.inf else injection.until - now
                raise Refusal.rate_limited(wait, injection.scope)
            if request.fault is Fault.EMPTIES_BUCKET:
                headers |= empty_bucket(injection.seconds)
            if request.fault is Fault.REFUSED:
                raise Refusal.coded(injection.code)
            if request.fault is Fault.DROP_BEFORE:
                return None
            if request.fault is Fault.SLOW:
                with suppress(TimeoutError):
                    await asyncio.wait_for(injection.ended.wait(), injection.seconds)
        return await handler(request)


def _decode(content_type, data):
    """Splits multipart forms by hand, since aiohttp's reader costs more than the rest of a request."""
    if not content_type.startswith("multipart/"):
        return json.loads(data or "{}"), []
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    body, uploads = {}, []
    for part in data.split(b"--" + boundary)[1:-1]:
        headers, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if filename := re.search(rb'filename="([^"]*)"', headers):
            uploads.append((filename[1].decode(), len(content)))
        else:
            body = json.loads(content)
    return body, uploads


def _encode(status, answer, headers):
    if answer is None:
        return web.Response(status=status, headers=headers)
    if isinstance(answer, str):
        return web.Response(status=status, text=answer, headers=headers)
    return web.Response(status=status, body=json.dumps(answer).encode(), headers=_HEADERS | headers)
