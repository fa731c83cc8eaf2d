"""Keeps each screen that a crawl meets, and measures them all in the demo's page afterwards."""

import asyncio
import io
import re
from copy import deepcopy
from dataclasses import dataclass, replace

import discord
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright
from simcord.backend.models import Message

from bot.cli.demo.preview import DemoPreview
from tests.support.crawl import Crawl
from tests.support.talk import Shown

PHONE_WIDTH, PHONE_HEIGHT = 390, 624
"""The height is what Discord's own bars leave of a phone's screen."""
_ON_A_PAGE = 16
_TALLEST_PAGE = 16_000
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_READY = """count => window.simcordPreview?.ready
    && document.querySelectorAll(".channel-message").length === count
    && [...document.querySelectorAll(".gallery-image")].every(each => each.complete && each.naturalWidth)"""
_BOXES = """() => [...document.querySelectorAll(".channel-message")].map(message => {
    const parts = message.querySelectorAll(":scope > :not(.message-header, .message-gutter-time)");
    const inFlow = [...parts].filter(part => getComputedStyle(part).position !== "absolute");
    const boxes = inFlow.map(part => part.getBoundingClientRect()).filter(box => box.height);
    return [Math.min(...boxes.map(box => box.top)), Math.max(...boxes.map(box => box.bottom))];
})"""


@dataclass
class Screen:
    name: str
    """The chapter, and the command or action that brought it."""
    raw: Message
    text: str
    picture: Image.Image | None = None


class Gallery(Crawl):
    def __init__(self, world, caplog):
        super().__init__(world, caplog)
        self.chapter, self.screens, self._kept = "", [], set()

    def _answered(self, reply, step, refused):
        self.keep(step.removeprefix("fl:").partition(":")[0])
        return super()._answered(reply, step, refused)

    def keep(self, step):
        """Whatever is new, anywhere. Screens that differ only in their numbers count as one."""
        for raw in self.world._all_messages():
            shown = Shown(self.world, raw)
            looks = re.sub(r"[0-9]+", "0", repr((shown.text, shown.labels, bool(shown.alt))))
            if raw.author_id == self.world.bot.user.id and shown.text and looks not in self._kept:
                self._kept.add(looks)
                self.screens.append(Screen(f"{self.chapter}/{step}", deepcopy(raw), shown.text))

    async def photograph(self, chromium):
        """Each is copied to a channel of its own kind, a pageful at a time."""
        world, backend = self.world, self.world.env.backend
        # To anyone else, the preview shows a manager's command as unavailable.
        manager = world.person("viewer", manages=True)
        for start in range(0, len(self.screens), _ON_A_PAGE):
            page, wall = self.screens[start : start + _ON_A_PAGE], world.guild.create_text_channel("wall")
            for screen in page:
                plain = {"type": 0, "reference": None, "interaction_metadata": None, "edited_timestamp": None}
                copy = replace(screen.raw, id=backend.snowflake(), channel_id=wall.id, **plain)
                backend.messages.setdefault(wall.id, {})[copy.id] = replace(
                    copy, flags=copy.flags & ~_EPHEMERAL
                )
            async with DemoPreview(world.env, wall, [manager.actor], 0) as preview:
                pictures = await asyncio.to_thread(_photograph, chromium, preview.url, len(page))
            for screen, picture in zip(page, pictures, strict=True):
                screen.picture = picture


def _photograph(chromium, url, count):
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": _TALLEST_PAGE})
        page.goto(url)
        page.wait_for_function(_READY, arg=count, timeout=180_000)
        boxes, whole = page.evaluate(_BOXES), Image.open(io.BytesIO(page.screenshot(timeout=180_000)))
    return [whole.crop((0, round(top), PHONE_WIDTH, round(bottom))) for top, bottom in boxes]


def write_sheets(screens, folder, columns=5, height=1500):
    """Contact sheets. A red line marks where the phone's screen ends."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("*.png"):
        old.unlink()
    sheets, column, top = [], columns, height
    for screen in screens:
        if top + screen.picture.height + 24 > height:
            column, top = column + 1, 0
        if column >= columns:
            sheets.append(Image.new("RGB", (columns * (PHONE_WIDTH + 6), height), "#111214"))
            column = 0
        left, pen = column * (PHONE_WIDTH + 6), ImageDraw.Draw(sheets[-1])
        pen.text(
            (left + 4, top + 6), f"{screen.name} · {screen.picture.height} px", fill="white", font_size=13
        )
        sheets[-1].paste(screen.picture, (left, top := top + 24))
        if screen.picture.height > PHONE_HEIGHT:
            pen.line((left, top + PHONE_HEIGHT, left + PHONE_WIDTH, top + PHONE_HEIGHT), fill="red", width=2)
        top += screen.picture.height
    for number, sheet in enumerate(sheets, 1):
        sheet.save(folder / f"{number:02}.png")
