"""simcord's preview, made fit to play in.

It was built to inspect one channel of a paused test, and has no public way to be extended. This module
alone reaches into its private parts, and the demo's tests pass through every one of them.

The scripts in `static/` rely on the private parts of its page. After upgrading simcord, run
`pytest tests/bot/cli/demo`. Those tests need no browser: they speak the page's protocol, and check that the
names that the scripts use still exist. Try scrolling and typing in a browser as well.
"""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any, ClassVar
from zoneinfo import available_timezones

from aiohttp import web
from babel.localtime import LOCALTZ
from simcord import ChannelHandle, Env, MemberActor, SetupError
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.cli.demo.controls import Controls
from bot.cli.demo.places import Places
from bot.cli.demo.slash_commands import Unreadable, read_command

_TYPES = {".css": "text/css", ".js": "text/javascript"}
_FILES = {
    f"/demo/{file.name}": (file.read_text(encoding="utf-8"), content_type)
    for file in files(__package__).joinpath("static").iterdir()
    for suffix, content_type in _TYPES.items()
    if file.name.endswith(suffix)
}
_STATE = "/demo/state"
_ADDITIONS = (
    '<link rel="stylesheet" href="/demo/demo.css"><script type="module" src="/demo/demo.js"></script>'
)


class DemoPreview(Preview):
    def __init__(self, env: Env, home: ChannelHandle, players: Sequence[MemberActor], port: int) -> None:
        super().__init__(
            env,
            home,
            tuple(players),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone=_local_zone(),
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self._players = {player.id: player for player in players}
        self._places, self._controls = Places(env, home), Controls()
        self._notices: dict[str, str] = {}
        """For each page, why its last action did nothing."""
        self._one_at_a_time = asyncio.Lock()
        self._requests_shown = len(env.http_requests)

    async def show_news(self) -> None:
        """Shows what the bot has sent on its own, which the preview would otherwise see only on a reload."""
        async with self._one_at_a_time:
            if len(self.env.http_requests) > self._requests_shown:
                self._requests_shown = len(self.env.http_requests)
                await self.refresh()

    def state_of(self, context: str | None) -> dict[str, object]:
        """What the demo's own script adds to a page."""
        page = self._get_page(context)
        return {
            "places": self._places.listing(self._players[page.viewer.id], page.channel_id),
            "here": str(page.channel_id),
            "notice": self._notices.get(page.id),
        }

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        # The preview would refuse an action that overlapped another, or a refresh.
        async with self._one_at_a_time:
            page = self._get_page(context_id)
            self._notices.pop(page.id, None)
            try:
                body = self._understand(page, body)
            except Unreadable as why:
                self._notices[page.id] = str(why)
                ids = {"request_id": body.get("request_id"), "sequence": body.get("sequence")}
                return self._reject(page, "validation-failed", **ids, subject=None)
            with self._inside(self._handle(page)):
                receipt = await super()._action(context_id, body)
            for problem in receipt["diagnostics"]:
                if option := (problem.get("subject") or {}).get("commandOption"):
                    self._notices[page.id] = f"That value does not fit the option {option}."
            return receipt

    def _understand(self, page: _Page, body: Mapping[str, Any]) -> dict[str, Any]:
        """The action that the player meant, on the page as it is now."""
        kind, seen = body.get("kind"), body.get("published_revision", 0)
        meant = {**body, "published_revision": page.revision}
        if kind in ("click", "select") and seen != page.revision:
            position = self._controls.follow(page.id, body.get("control_key", ""), seen, page.revision)
            if position is None:
                raise Unreadable("That message changed just as you tapped. Have another look.")
            meant |= {"control_key": position, "target_id": position.split(":")[1]}
        elif kind == "send_message" and str(body.get("content")).lstrip().startswith("/"):
            names = {
                "user": {player.name: str(player.id) for player in self._players.values()},
                "channel": {str(self._places.home.name): str(self._places.home.id)},
            }
            command, options = read_command(body["content"], page.command_catalog["entries"], names)
            meant |= {
                "kind": "run_command",
                "command_id": command["commandId"],
                "path": command["path"],
                "schema_fingerprint": command["schemaFingerprint"],
                "options": options,
            }
        return meant

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """A change of place comes as the viewer `player/place`, so that the page starts afresh."""
        if kind != "viewer":
            return super()._prepare_action(page, kind, body)
        who, _, where = str(body.get("viewer_id")).partition("/")
        player = super()._viewer(who)
        places = {str(place.id): place for place in self._places.open_to(player)}
        # The place that another player can't follow into is a DM, so they get their own.
        self.channel = places.get(where or str(page.channel_id), player.user.dm_channel)
        page.channel_id = self.channel.id
        return super()._prepare_action(page, kind, {**body, "viewer_id": who})

    def _viewer(self, viewer_id: Any) -> Any:
        player = super()._viewer(viewer_id)
        return player if self.channel.guild else player.user

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        with self._inside(self._places.home):
            return super()._open_page(viewer_id, target_id)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With a message in focus, the page would scroll to that one and not to the newest."""

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        # "In 3 minutes" is counted from this time, which the preview would move only on a refresh.
        self.capture_time = datetime.now(UTC)
        super()._publish(page, reason=reason)
        self._controls.note(page.id, page.revision, page.snapshot["messages"])

    def _handle(self, page: _Page) -> ChannelHandle:
        places = self._places.open_to(self._players[page.viewer.id])
        return next((place for place in places if place.id == page.channel_id), self._places.home)

    @contextmanager
    def _inside(self, place: ChannelHandle) -> Iterator[None]:
        """The preview acts in its one channel, while each of the demo's pages is in a place of its own."""
        before, self.channel = self.channel, place
        try:
            yield
        finally:
            self.channel = before


class _Server(PreviewServer):
    preview: DemoPreview
    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys(
        [*_FILES, _STATE], ""
    )

    async def _index(self, request: web.Request) -> web.Response:
        page: web.Response = await super()._index(request)
        page.text = (page.text or "").replace("</body>", f"{_ADDITIONS}</body>")
        return page

    async def _static(self, request: web.Request) -> Any:
        if request.path in _FILES:
            text, content_type = _FILES[request.path]
            return web.Response(text=text, content_type=content_type, headers=self._SECURITY_HEADERS)
        if request.path != _STATE:
            return await super()._static(request)
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        try:
            state = self.preview.state_of(request.headers.get("X-Simcord-Context"))
        except SetupError:
            raise web.HTTPGone from None
        return web.json_response(state, headers=self._SECURITY_HEADERS)


def _local_zone() -> str:
    """Only a name like Europe/Berlin is sure to be known to the browser too."""
    name = str(LOCALTZ)
    return name if "/" in name and name in available_timezones() else "UTC"
