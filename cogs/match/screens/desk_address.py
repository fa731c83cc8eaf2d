"""A desk: a private message in which a match is played, with the very controls of its public board.

Those controls say nothing of where they are. One button on every desk does, and a tap brings its message
along, so a desk needs no memory and survives a restart.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import discord

from bot.client import Interaction
from bot.matches.inbox import QueueSpot
from cogs.ui.screen import REPEAT_MARK, route

ACTION = "desk"


class Verb(StrEnum):
    SHOW = "show"
    SKIP = "skip"
    LEAVE = "leave"


@dataclass(frozen=True, slots=True)
class DeskAddress:
    match: int
    skipped_to: QueueSpot | None = None
    """Set in **Play my turns**, and None for a private game."""

    def route(self, verb: Verb) -> str:
        return route(ACTION, verb, self)

    def __str__(self) -> str:
        return "-".join(map(str, (self.match, *(self.skipped_to or ()))))

    @classmethod
    def read(cls, text: str) -> Self:
        match, *place = map(int, text.split("-"))
        return cls(match, QueueSpot(*place) if place else None)


def tapped(interaction: Interaction) -> DeskAddress | None:
    """The desk that this tap, pick or form came from."""
    message = interaction.message
    if message is None or not message.flags.ephemeral:
        return None
    for custom_id in _button_ids(message.components):
        if custom_id.startswith(route(ACTION, "")):
            return DeskAddress.read(custom_id.rstrip(REPEAT_MARK).rpartition(":")[2])
    return None


def _button_ids(components: object) -> Iterator[str]:
    for component in components if isinstance(components, list) else ():
        if isinstance(component, discord.Button) and component.custom_id:
            yield component.custom_id
        yield from _button_ids(getattr(component, "children", None))
