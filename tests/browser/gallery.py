"""Keeps each screen that a crawl meets."""

import re
from copy import deepcopy
from dataclasses import dataclass

from PIL import Image
from simcord.backend.models import Message

from tests.support.crawl import Crawl
from tests.support.talk import Shown


@dataclass
class Screen:
    name: str
    """The chapter, and the command or action that brought it."""
    raw: Message
    text: str
    height: int | None = None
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
            shape = shown.text, shown.labels, bool(shown.alt)
            looks = re.sub(r"[0-9]+", "0", repr(shape)), len(raw.components)
            if raw.author_id == self.world.bot.user.id and shown.text and looks not in self._kept:
                self._kept.add(looks)
                self.screens.append(Screen(f"{self.chapter}/{step}", deepcopy(raw), shown.text))
