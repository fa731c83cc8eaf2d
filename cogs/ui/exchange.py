"""All that is noted about one interaction while it is being answered."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.client import Interaction
from bot.people.actor import Actor
from bot.people.names import Name
from cogs.ui.screen import Screen


class Dressing(Protocol):
    """The little that replying needs of a surface."""

    async def dress(self, panel: Screen) -> Screen: ...


@dataclass(slots=True)
class Exchange:
    surface: Dressing | None = None
    """Where the answer goes. The router chooses it."""
    elsewhere: Actor | None = None
    """For a tap about a match in another channel: the user as they are there."""
    meant: int | None = None
    """The match that they picked, when asked which one a command means."""
    own_style: str | None = None
    new_names: Sequence[Name] = ()
    """To be stored once the answer has gone."""
    deferral_timer: asyncio.TimerHandle | None = None
    deferring: asyncio.Task[None] | None = None
    placeholder_filled: bool = False
    public_follow_up: int | None = None
    private_follow_up: int | None = None


def exchange(interaction: Interaction) -> Exchange:
    if Exchange not in interaction.extras:
        interaction.extras[Exchange] = Exchange()
    noted: Exchange = interaction.extras[Exchange]
    return noted
