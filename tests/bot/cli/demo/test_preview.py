"""The demo as its page uses it, over HTTP. These fail if an upgrade changes simcord's private parts."""

import asyncio
import re
from datetime import UTC, datetime
from importlib.resources import files

import aiohttp
import pytest

from bot.cli.demo.preview import DemoPreview
from bot.cli.demo.stage import furnish


class Page:
    """What simcord's script does in a browser."""

    def __init__(self, http):
        self.http, self.headers, self.sequence = http, {}, 0

    async def open(self):
        self.seen = await (await self.http.post("/api/pages", json={})).json()
        self.headers = {"X-Simcord-Context": self.seen["context"]["id"]}
        return self

    async def get(self, path):
        return await (await self.http.get(path, headers=self.headers)).json()

    async def look(self):
        self.seen = await self.get("/api/state")

    async def act(self, kind, **details):
        body = {
            "protocol_version": 3,
            "sequence": self.sequence + 1,
            "request_id": f"request {self.sequence}",
            "generation": self.seen["context"]["generation"],
            "bot_generation": self.seen["botGeneration"],
            "published_revision": self.seen["publishedRevision"],
        }
        sent = await self.http.post("/api/action", json=body | {"kind": kind} | details, headers=self.headers)
        receipt = await sent.json()
        self.sequence = receipt["expectedSequence"]
        await self.look()
        return receipt["settlement"] == "settled"

    async def type(self, line):
        return await self.act("send_message", content=line)

    async def tap(self, label):
        key = [part["control_key"] for part in parts(self.newest) if part.get("label") == label][-1]
        return await self.act("click", control_key=key, target_id=self.newest["id"])

    async def places(self):
        return {place["kind"]: place for place in (await self.get("/demo/state"))["places"]}

    async def go(self, player, kind=None):
        where = f"/{(await self.places())[kind]['id']}" if kind else ""
        assert await self.act("viewer", viewer_id=f"{player.id}{where}")

    async def notice(self):
        return (await self.get("/demo/state"))["notice"]

    @property
    def newest(self):
        return self.seen["messages"][self.seen["timeline"][-1]]

    @property
    def text(self):
        return "\n".join(part.get("content") or "" for part in parts(self.newest))


def parts(tree):
    yield tree
    for branch in tree.get("components", ()):
        yield from parts(branch)


@pytest.fixture
async def demo(world):
    channel, players = await furnish(world.env, world.bot)
    async with DemoPreview(world.env, channel, players, 0) as preview:
        address, capability = preview.url.split("/#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": capability}) as http:
            yield preview, await Page(http).open()


async def test_a_typed_line_runs_as_a_command_and_is_never_posted_as_chat(world, demo):
    _, page = demo
    assert "</play:" in page.text
    assert await page.type("/clanlines computer first: me")
    await world.tick()
    unrolled = await world.match()
    assert await page.type("/clanlines roll high low")
    assert (await world.match()).version > unrolled.version

    shown = page.seen["timeline"]
    assert not await page.type("/clanlines roll high purple")
    assert "needs second" in await page.notice() and page.seen["timeline"] == shown
    assert not await page.type("/clanlines computer opponents: 99")
    assert "opponents" in await page.notice() and page.seen["timeline"] == shown
    assert await page.type("good luck")
    assert page.text == "good luck" and await page.notice() is None


async def test_a_tap_counts_during_a_refresh_but_never_lands_on_another_button(world, demo):
    preview, page = demo
    other = await Page(page.http).open()
    await page.type("/lineoffour challenge @Player 2 first: me")
    await page.go(preview.viewers[1])
    await other.look()
    await preview.refresh()
    _, accepted = await asyncio.gather(preview.show_news(), page.tap("Accept"))
    assert accepted

    await world.tick()
    await preview.show_news()
    assert not await other.tap("Decline")
    assert "changed" in await other.notice() and "your turn" in other.text


async def test_what_the_bot_sends_later_is_shown_and_timed_from_now(world, demo):
    preview, page = demo
    before = datetime.now(UTC)
    await page.type("/lineoffour computer first: them")
    assert datetime.fromisoformat(page.seen["profile"]["presentationTime"]) >= before
    assert "thinking" in page.text and page.seen["targetId"] is None
    await world.wait(5)
    await preview.show_news()
    await page.look()
    assert "your turn" in page.text


async def test_players_can_play_in_a_thread_and_in_their_own_dm(world, demo):
    preview, page = demo
    first, second = preview.viewers[:2]
    await page.type("/lineoffour challenge @Player 2 thread: yes first: me")
    await page.go(second)
    await page.tap("Accept")
    await world.tick()
    assert (await page.places())["thread"]["unread"]

    await page.go(second, "thread")
    assert not (await page.places())["thread"]["unread"]
    await page.go(first)
    assert await page.tap("3") and await page.type("/lineoffour resign")
    assert page.seen["channelId"] == str((await world.match()).channel)

    await page.go(first, "dm")
    assert await page.type("/lineoffour computer first: me")
    await world.tick()
    assert await page.tap("3")
    assert (await world.match()).channel == first.user.dm_channel.id
    assert (await Page(page.http).open()).seen["channel"]["name"] == "games"
    await page.go(second)
    assert page.seen["channelId"] == str(second.user.dm_channel.id) and not page.seen["timeline"]


async def test_the_page_loads_the_additions_and_their_state_needs_the_link(demo):
    _, page = demo
    html = await (await page.http.get("/")).text()
    script = await (await page.http.get("/demo/demo.js")).text()
    added = re.findall(r'"/demo/(.+?)"', html) + re.findall(r'import "\./(.+?)"', script)
    assert set(added) == {file.name for file in files("bot.cli.demo").joinpath("static").iterdir()}
    for name in added:
        assert (await page.http.get(f"/demo/{name}")).status == 200
    assert (await page.http.get("/demo/state", headers={"X-Simcord-Capability": "wrong"})).status == 401
    assert (await page.http.get("/demo/state", headers={"X-Simcord-Context": "forgotten"})).status == 410


def test_the_page_still_has_every_name_that_the_additions_use():
    def source(package):
        found = (file for file in files(package).joinpath("static").iterdir() if file.is_file())
        return "\n".join(file.read_text(encoding="utf-8") for file in found)

    ours, theirs = source("bot.cli.demo"), source("simcord.preview")
    ids = re.findall(r'getElementById\("(.+?)"\)', ours)
    classes = re.findall(r'[\s"(]\.(?!demo-|unread)([a-z][a-z-]+)', ours)
    status = ["simcordPreview", "commandPicker", "contextId", "submittable", "browsing", "dataset.messageId"]
    assert ids and classes
    assert [name for name in [*ids, *classes, *status] if name not in theirs] == []
