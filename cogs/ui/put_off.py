"""A command that first has to ask something, and runs when the answer is tapped. A restart forgets it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

from discord import app_commands

from bot.client import Interaction


def put_off(interaction: Interaction, **instead: object) -> int:
    """Gives a key for the question's routes to carry. `instead` takes the place of options."""
    if interaction.command is None:
        return 0
    command = cast(app_commands.Command[Any, ..., Any], interaction.command)
    names = {each.display_name: each.name for each in command.parameters}
    options = {names[name]: value for name, value in interaction.namespace}
    run: Callable[..., Awaitable[object]] = command.callback
    return put_off_step(interaction, partial(run, command.binding, **options | instead))


def put_off_step(interaction: Interaction, step: Callable[[Interaction], Awaitable[object]]) -> int:
    """The same, for what a tap was about to do."""
    interaction.client.put_off[interaction.id] = step
    return interaction.id


async def take_up(interaction: Interaction, key: int) -> bool:
    """Runs it as this tap's answer. False if it has lapsed."""
    if command := interaction.client.put_off.pop(key, None):
        await command(interaction)
    return command is not None
