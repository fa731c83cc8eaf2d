"""The client of `factorline doctor --channel`: it runs checks, words their failures, and clears up.

The bot's sending code gets round many refusals in silence. So a check is judged by every answer that Discord
gave during it, and not only by whether it raised.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Protocol, TypeVar

import aiohttp
import discord

from bot.app import App
from bot.client import Factorline, Interaction
from bot.errors import Postponed, TryLater

TRIAL_PREFIX = "doctor:"
"""Begins the routes of its controls, which a running bot leaves alone."""
GONE = (10003, 10008)
"""Unknown Channel and Unknown Message."""
_CHECK_SECONDS, _REMOVAL_SECONDS, _CONNECT_SECONDS, _LONGEST_PAUSE = 45, 20, 30, 15
_TRIES = 3
_ALLOW_DMS = "The application's owner must be in this server, and allow DMs from it."
_CURES = {
    10003: "Copy the link of a channel, not of a server.",
    40060: "Another program with this token answered first. Stop it.",
    50001: "Invite the bot to the server, and let it view the channel.",
    50007: _ALLOW_DMS,
    50013: "In this channel, give the bot the permissions that its invite link asks for.",
    50278: _ALLOW_DMS,
}

T = TypeVar("T")
Call = Callable[[], Awaitable[object]]


class Findings(Protocol):
    def ok(self, subject: str, text: str) -> None: ...
    def note(self, subject: str, text: str) -> None: ...
    def fault(self, subject: str, text: object) -> None: ...


class Stopped(Exception):
    """The host has had enough."""


class Failed(Exception):
    """Something is wrong, though Discord refused nothing. The message says what."""


@dataclass(frozen=True, slots=True)
class Problem:
    text: str
    code: int = 0


class Trial(Factorline):
    """It has no commands and no jobs, and answers no player."""

    examine: Callable[["Trial", int, float], Awaitable[None]]
    """Takes the channel, and the seconds to allow for taps. The extension `cogs.doctor.checks` sets it."""

    def __init__(self, app: App, report: Findings, stop: asyncio.Event) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._hear)
        super().__init__(app, trace)
        self.report, self._stop = report, stop
        self.unsaid: set[str | None] = {app.settings.token}
        """Tokens and names, which the host must be able to leave in when they share the report."""
        self.litter: dict[object, Call] = {}
        """What removes each thing that a check has left in Discord."""
        self._removed = 0
        self.taps = asyncio.Queue[Interaction]()
        self._refusals: list[discord.HTTPException] = []
        self._listening: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        await self.load_extension("cogs.doctor.checks")

    async def on_shard_ready(self, shard: int) -> None:
        """It has no stored servers to look over."""

    async def on_interaction(self, interaction: Interaction) -> None:
        if route_of(interaction).startswith(TRIAL_PREFIX):
            self.unsaid.add(interaction.token)
            self.keep_quiet_about(interaction.user)
            self.taps.put_nowait(interaction)

    def keep_quiet_about(self, person: discord.abc.User) -> None:
        self.unsaid |= {person.name, person.global_name, person.display_name}

    async def _hear(self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        if not end.response.ok:
            said = await discord.http.json_or_text(end.response)
            # In an outage it may be a whole web page.
            self._refusals.append(discord.HTTPException(end.response, said if isinstance(said, dict) else ""))

    def _lasting(self) -> list[discord.HTTPException]:
        return [each for each in self._refusals if each.status < 500 and each.status != 429]

    async def attempt(
        self, call: Call, tolerating: Collection[int] = (), seconds: float = _CHECK_SECONDS
    ) -> Problem | None:
        """Comes back to a call that is put off, as a job would."""
        failure: BaseException | None = None
        self._refusals.clear()
        try:
            async with asyncio.timeout(seconds):
                await self._patiently(call)
        except Stopped:
            raise
        except Exception as error:
            failure = error
        if lasting := self._lasting():
            failure = next((each for each in lasting if each.code not in tolerating), None)
        elif failure and self._refusals:
            failure = self._refusals[-1]
        return self._problem(failure) if failure else None

    async def _patiently(self, call: Call) -> None:
        failures = count(1)
        while True:
            try:
                await call()
                return
            except Postponed as pause:
                if pause.seconds > _LONGEST_PAUSE:
                    raise Failed("Discord is limiting the bot. Try again later.") from None
                await asyncio.sleep(pause.seconds)
            except TryLater:
                if self._lasting() or next(failures) == _TRIES:
                    raise
                await asyncio.sleep(1)

    def _problem(self, error: BaseException) -> Problem:
        code = error.code if isinstance(error, discord.HTTPException) else 0
        if isinstance(error, Failed):
            return Problem(str(error))
        if isinstance(error, discord.HTTPException):
            text = f"Discord said: {error}"
        else:
            error = error.__cause__ if isinstance(error, TryLater) and error.__cause__ else error
            text = f"{type(error).__name__}: {str(error) or 'no answer in time'}"
        for secret in sorted(filter(None, self.unsaid), key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "[hidden]", text)
        return Problem(f"{' '.join(text.split())[:1000].rstrip('.')}. {_CURES.get(code, '')}".strip(), code)

    def unless_stopped(self) -> None:
        """Only ever between requests: one that was cut short could leave a message whose id nobody knows."""
        if self._stop.is_set():
            raise Stopped

    async def verify(self, subject: str, calls: Mapping[str, Call], tolerating: Collection[int] = ()) -> bool:
        """Each call, under the words for what it does, is made only if those before it passed."""
        left = list(calls)
        while left:
            self.unless_stopped()
            what = left.pop(0)
            if problem := await self.attempt(calls[what], tolerating):
                self.report.fault(subject, f"{what}. {problem.text}")
                if left:
                    self.report.note(subject, f"so these were not tried: {'; '.join(left)}.")
                return False
            self.report.ok(subject, f"{what}.")
        return True

    async def connect_to(self, guild: int) -> None:
        """Connects the one shard that hears this server."""
        self.shard_count = self.shard_count or (await self.http.get_bot_gateway())[0]
        self.shard_ids = [self.shard_of(guild)]
        connected = self.wait_for("shard_connect")
        self._listening.append(asyncio.create_task(self.connect()))
        if await self.wait(connected, _CONNECT_SECONDS) is None:
            raise Failed("Discord's gateway did not answer. Look for a firewall that blocks WebSockets.")

    async def wait(self, event: Awaitable[T], seconds: float) -> T | None:
        """None if the time runs out. Raises `Stopped`, or `Failed` if the gateway is lost for good."""
        wanted, stopping = asyncio.ensure_future(event), asyncio.create_task(self._stop.wait())
        ends: list[asyncio.Future[Any]] = [wanted, stopping, *self._listening]
        done, _ = await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        wanted.cancel()
        stopping.cancel()
        self.unless_stopped()
        if wanted in done:
            return wanted.result()
        for lost in done:
            raise Failed(self._problem(lost.exception() or Failed("Discord closed the connection.")).text)
        return None

    def remove_later(self, message: int, where: str, delete: Call) -> None:
        self.litter[message] = partial(self._remove, where, delete)

    async def _remove(self, where: str, delete: Call) -> None:
        if problem := await self.attempt(delete, GONE, _REMOVAL_SECONDS):
            self.report.fault("Clearing up", f"{where} is left. {problem.text}")
        else:
            self._removed += 1

    async def remove(self, litter: Collection[object]) -> None:
        """The newest first."""
        for key in [each for each in reversed(self.litter) if each in litter]:
            await self.litter.pop(key)()

    async def clear_up(self) -> None:
        await self.remove(self.litter)
        if self._removed:
            self.report.ok("Clearing up", f"messages deleted: {self._removed}.")
        for connection in self._listening:
            connection.cancel()
        await asyncio.gather(*self._listening, return_exceptions=True)


def route_of(interaction: discord.Interaction[Any]) -> str:
    """Of a button or a form, or of what was picked from a menu."""
    data: Mapping[str, Any] = interaction.data or {}
    is_menu = data.get("component_type") == discord.ComponentType.select.value and data.get("values")
    return str(data["values"][0] if is_menu else data.get("custom_id", ""))
