"""The one place that decides where an interaction's answer goes."""

from typing import cast

from bot.client import Interaction
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from cogs.match.screens import desk_address
from cogs.match.screens.desk_address import DeskAddress
from cogs.match.surfaces.board import HushedChat, PublicBoard
from cogs.match.surfaces.desk import Desk
from cogs.match.surfaces.guest import GuestBoard
from cogs.match.surfaces.panel import Panel
from cogs.ui import place
from cogs.ui.exchange import exchange


def choose_surface(interaction: Interaction) -> PublicBoard:
    if interaction.message is None:
        return HushedChat(interaction) if place.is_hushed(interaction) else PublicBoard(interaction)
    if place.from_private_panel(interaction):
        address = desk_address.tapped(interaction)
        return Desk(interaction, address) if address else Panel(interaction)
    return GuestBoard(interaction) if place.visit(interaction) else PublicBoard(interaction)


def surface_of(interaction: Interaction, match: Match | None = None) -> PublicBoard:
    """The router's choice. But a private game is always at a desk, and a desk is for one match only."""
    chosen = cast(PublicBoard, exchange(interaction).surface)
    if match is None or (isinstance(chosen, Desk) and chosen.address.match == match.id):
        return chosen
    if match.private:
        return Desk(interaction, DeskAddress(match.id))
    return Panel(interaction) if isinstance(chosen, Desk) else chosen


async def show_match(interaction: Interaction, seen: Snapshot, done: str | None = None) -> None:
    await surface_of(interaction, seen.match).show(seen, done)
