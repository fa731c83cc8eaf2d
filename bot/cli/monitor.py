"""The health check and Prometheus metrics. Without MONITOR_PORT this module is never loaded."""

import asyncio
import logging
import math
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import aiohttp
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.exposition import choose_encoder

from bot.app import App
from bot.errors import Unavailable
from bot.settings import SettingsError
from bot.store import jobs
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

log = logging.getLogger(__name__)

OVERDUE_SECONDS = 10
"""Longer than a job waits while the schedule keeps up."""
UNANSWERED_SECONDS = 10
_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)

Faults = Callable[[], list[str]]


class Monitor:
    """No label holds an id or a URL: those are personal or secret, and without bound."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._waiting: OrderedDict[str, tuple[float, str]] = OrderedDict()
        """When each unanswered interaction arrived and its kind, oldest first."""
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        ours: dict[str, Any] = {"namespace": "factorline", "registry": self._registry}
        self._answer_time = Histogram(
            "answer_seconds", "From an interaction to its first response", ["kind"], buckets=_BUCKETS, **ours
        )
        self._unanswered = Counter("unanswered", "Interactions that got no response", **ours)
        self._requests = Counter("discord_requests", "Requests to Discord, retries included", **ours)
        self._errors = Counter("discord_errors", "Requests to Discord that failed", ["status"], **ours)
        self._overdue = Gauge(
            "overdue_jobs", "Work that is late. Notices are clock, quick-clock and digest", ["kind"], **ours
        )
        self._healthy = Gauge("healthy", "1 while the health check passes", **ours)
        self.http_trace = aiohttp.TraceConfig()
        self.http_trace.on_request_end.append(self._request_ended)
        self.http_trace.on_request_exception.append(self._request_broke)

    async def on_interaction(self, interaction: Any) -> None:
        self._give_up_on_old()
        self._waiting[str(interaction.id)] = time.monotonic(), interaction.type.name

    def _give_up_on_old(self) -> None:
        oldest_kept = time.monotonic() - UNANSWERED_SECONDS
        while self._waiting and next(iter(self._waiting.values()))[0] <= oldest_kept:
            self._waiting.popitem(last=False)
            self._unanswered.inc()

    async def _request_ended(
        self, _session: Any, context: Any, request: aiohttp.TraceRequestEndParams
    ) -> None:
        context.answered = True
        self._requests.inc()
        if request.response.status >= 400:
            self._errors.labels(request.response.status).inc()
            return
        match request.url.parts:
            case (*_, "interactions", interaction, _, "callback") if interaction in self._waiting:
                arrived, kind = self._waiting.pop(interaction)
                self._answer_time.labels(kind).observe(time.monotonic() - arrived)

    async def _request_broke(
        self, _session: Any, context: Any, request: aiohttp.TraceRequestExceptionParams
    ) -> None:
        # `Requests` ends a call by raising once its answer has come.
        if hasattr(context, "answered"):
            return
        self._requests.inc()
        if not isinstance(request.exception, asyncio.CancelledError):
            self._errors.labels("network").inc()

    @asynccontextmanager
    async def listening(self, faults: Faults) -> AsyncIterator[None]:
        """Raises `SettingsError` if the port can't be had."""
        host, port = self._app.settings.monitor_host, self._app.settings.monitor_port
        self._healthy.set_function(lambda: not faults())
        site = web.Application()
        site.add_routes([web.get("/health", partial(_health, faults)), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise SettingsError(
                    f"Can't listen on {host} port {port}: {error.strerror}. "
                    "Change MONITOR_HOST or MONITOR_PORT. Each process needs its own port."
                ) from error
            log.info("Serving /health and /metrics on %s port %d", host, port)
            yield
        finally:
            await runner.cleanup()

    async def _metrics(self, request: web.Request) -> web.Response:
        self._give_up_on_old()
        try:
            overdue = await self._app.scan(_count_overdue)
        except Unavailable:
            overdue = dict.fromkeys(JobKind, math.nan)
        for kind, count in overdue.items():
            self._overdue.labels(kind.value).set(count)
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(self._registry), headers={"Content-Type": content_type})


def _count_overdue(tx: Transaction) -> dict[JobKind, float]:
    return {kind: jobs.count_overdue(tx.db, kind, tx.now - OVERDUE_SECONDS) for kind in JobKind}


async def _health(faults: Faults, _request: web.Request) -> web.Response:
    found = faults()
    return web.Response(status=503 if found else 200, text="\n".join(found or ["ok"]) + "\n")
