"""How a feature adds to a screen that is not its own. Its cog takes one of these as a base."""

from dataclasses import dataclass
from typing import TypeVar

from bot.client import Factorline, Interaction
from cogs.ui.screen import Block, Button

Part = TypeVar("Part")


class PlayPart:
    async def waiting(self, interaction: Interaction) -> list[Block]:
        """For the top of `/play`."""
        return []

    async def company(self, interaction: Interaction) -> tuple[str | None, list[Button]]:
        """Ways to find people to play in a server, and a few words on them."""
        return None, []

    def pastimes(self) -> list[Button]:
        """For its foot."""
        return []


@dataclass(frozen=True, slots=True)
class Happening:
    """A line of **This server**. Only those who can see its channel are shown it."""

    heading: str
    text: str
    channel: int
    parent: int | None = None
    """The channel above, if it is in a thread."""


class ActivityPart:
    async def happenings(self, guild: int) -> list[Happening]:
        """For the top of **This server**."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Tab:
    place: int
    """From the left."""
    label: str
    route: str


class TabPart:
    def tab(self, user: int) -> Tab:
        """Of the one page that `/games`, `/stats` and `/progress` open."""
        raise NotImplementedError


class GamesPart:
    async def entered(self, interaction: Interaction) -> list[str]:
        """For `/games`: a line for each thing that will bring them more games."""
        raise NotImplementedError


class StatsPart:
    async def honours(self, interaction: Interaction, user: int) -> str | None:
        """For this user's `/stats`, once the asker has been let in."""
        raise NotImplementedError


class ServerPart:
    """A line of `/server`. Its options are in `interaction.namespace`."""

    def check_options(self, interaction: Interaction) -> None:
        """Refuses before anything is saved."""

    async def apply_options(self, interaction: Interaction) -> tuple[str, list[Button]]:
        """Gives how things stand now."""
        raise NotImplementedError


def parts(bot: Factorline, kind: type[Part]) -> list[Part]:
    return [cog for cog in bot.cogs.values() if isinstance(cog, kind)]
