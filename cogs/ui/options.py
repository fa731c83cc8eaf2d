"""The descriptions and choices of slash-command options, in one place since the commands share them."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from discord import app_commands

from bot.clock import spell_length

Command = TypeVar("Command", bound=Callable[..., Any])
Option = str | tuple[str, Mapping[str, str]]
"""A description, and perhaps choices: the name that is shown for each value."""

SUGGESTIONS = 25


def plain(values: Iterable[str]) -> dict[str, str]:
    return {value: value for value in values}


CLOCKS = {length: spell_length(length) for length in ("1m", "5m", "1h", "1d", "3d", "7d")} | {"off": "off"}
STYLES = {"picture": "picture", "emoji": "emoji grid"}

_SHARED: dict[str, Option] = {
    "opponent": "Who to play. Leave it out to open a table that anyone may join",
    "clock": ("Time for each turn (3 days unless this server chose otherwise)", CLOCKS),
    "thread": "Play in a thread of its own",
    "style": ("How the board is shown", STYLES),
    "practice": "Practice mode: everyone works out their own products",
    "rated": "Whether the result changes ratings (it does unless you say no)",
}


def described(*tables: Mapping[str, Option], **own: Option) -> Callable[[Command], Command]:
    """Describes all of a command's options. Later tables, then keywords, override the shared ones."""

    def decorate(command: Command) -> Command:
        known = {name: option for table in (_SHARED, *tables, own) for name, option in table.items()}
        for name in list(inspect.signature(command).parameters)[2:]:
            option = known[name]
            description, values = (option, {}) if isinstance(option, str) else option
            app_commands.describe(**{name: description})(command)
            if values:
                app_commands.choices(**{name: suggest((shown, value) for value, shown in values.items())})(
                    command
                )
        return command

    return decorate


def suggest(pairs: Iterable[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    """Choices from names and values, as many as Discord takes."""
    return [app_commands.Choice(name=name, value=value) for name, value in pairs][:SUGGESTIONS]
