"""Measures and photographs screens in the demo's page, at a phone's width."""

import io
import os
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
from PIL import Image
from playwright.async_api import async_playwright
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._pages import HISTORY_WINDOW_SIZE

from bot.cli.demo.preview import DemoPreview

PHONE_WIDTH = 390
PHONE_HEIGHT = 624
"""What Discord's own bars leave of a phone's screen."""
_IN_A_PHOTOGRAPH, _TALLEST_PHOTOGRAPH = 20, 16_000
_FONT_SETTINGS = """<fontconfig><dir>{fonts}</dir><cachedir>{cache}</cachedir>
<match target="pattern"><edit name="hintstyle" mode="assign"><const>hintslight</const></edit></match>
</fontconfig>"""
_PATIENCE_MS = 180_000
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_READY = """ids => window.simcordPreview?.ready
    && [...document.querySelectorAll(".channel-message")].map(each => each.dataset.messageId).join() === ids
    && !document.querySelector(".media-unavailable")
    && [...document.querySelectorAll(".gallery-image")].every(each => each.complete && each.naturalWidth)"""
_BOXES = """() => [...document.querySelectorAll(".channel-message")].map(message => {
    const parts = message.querySelectorAll(":scope > :not(.message-header, .message-gutter-time)");
    const inFlow = [...parts].filter(part => getComputedStyle(part).position !== "absolute");
    const boxes = inFlow.map(part => part.getBoundingClientRect()).filter(box => box.height);
    return [Math.min(...boxes.map(box => box.top)), Math.max(...boxes.map(box => box.bottom))];
})"""


async def _as_it_is(worker, key, blob, media_time):
    """The preview distrusts pictures, and would start a Python process to encode each one anew."""
    image = Image.open(io.BytesIO(blob))
    return MediaInfo(image.format, *image.size, 1, len(blob), blob, image.get_format_mimetype())


@contextmanager
def _own_fonts():
    """An environment in which no height depends on the machine's fonts, or on how it hints them."""
    with TemporaryDirectory() as folder:
        settings = Path(folder, "fonts.conf")
        fonts = files("simcord.preview") / "static" / "fonts"
        settings.write_text(_FONT_SETTINGS.format(fonts=fonts, cache=folder))
        yield os.environ | {"FONTCONFIG_FILE": str(settings)}


async def measure(world, screens, chromium, *, photograph):
    """Gives each screen its height, and perhaps its picture.

    The page's fonts are slow to load, so one page shows all the screens, as many at a time as it can.
    """
    wall = world.guild.create_text_channel("wall")
    # To anyone else, the preview shows a manager's command as unavailable.
    manager = world.person("viewer", manages=True)
    now = datetime.fromtimestamp(world.now, UTC)
    with (
        patch.object(MediaWorker, "_decode", _as_it_is),
        patch("bot.cli.demo.preview.datetime", now=lambda zone: now),
        _own_fonts() as environment,
    ):
        async with (
            DemoPreview(world.env, wall, [manager.actor], 0) as preview,
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=chromium, env=environment) as browser,
        ):
            height, at_once = (
                (_TALLEST_PHOTOGRAPH, _IN_A_PHOTOGRAPH) if photograph else (800, HISTORY_WINDOW_SIZE)
            )
            page = await browser.new_page(viewport={"width": PHONE_WIDTH, "height": height})
            page.set_default_timeout(_PATIENCE_MS)
            await page.clock.set_fixed_time(now)
            await page.goto(preview.url)
            for start in range(0, len(screens), at_once):
                batch = screens[start : start + at_once]
                ids = _hang(world.env.backend, wall, batch)
                await preview.refresh()
                await page.wait_for_function(_READY, arg=",".join(map(str, ids)), polling=100)
                boxes = await page.evaluate(_BOXES)
                for screen, (top, bottom) in zip(batch, boxes, strict=True):
                    screen.height = round(bottom - top)
                if photograph:
                    await _photograph(page, batch, [round(top) for top, _bottom in boxes])


def _hang(backend, wall, screens):
    """Public copies of them take the place of what was there."""
    plain = {"type": 0, "reference": None, "interaction_metadata": None, "edited_timestamp": None}
    copies = [
        replace(
            each.raw, id=backend.snowflake(), channel_id=wall.id, flags=each.raw.flags & ~_EPHEMERAL, **plain
        )
        for each in screens
    ]
    backend.messages[wall.id] = {copy.id: copy for copy in copies}
    return list(backend.messages[wall.id])


async def _photograph(page, screens, tops):
    assert tops[0] >= 0, "these screens are too tall for one photograph"
    clip = {"x": 0, "y": 0, "width": PHONE_WIDTH, "height": tops[-1] + screens[-1].height}
    whole = Image.open(io.BytesIO(await page.screenshot(clip=clip)))
    for screen, top in zip(screens, tops, strict=True):
        screen.picture = whole.crop((0, top, PHONE_WIDTH, top + screen.height))
