"""The descriptions and choices of slash-command options, in one place since the commands share them."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from discord import app_commands

from bot.locales import N_

Command = TypeVar("Command", bound=Callable[..., object])
Option = str | tuple[str, Mapping[str, str]]
"""A description, and perhaps choices: the name that is shown for each value. All are marked with `N_`."""
Suggestions = list[app_commands.Choice[str]]

SUGGESTIONS = 25


CLOCKS = {
    "1m": N_("1 minute"),
    "5m": N_("5 minutes"),
    "1h": N_("1 hour"),
    "1d": N_("1 day"),
    "3d": N_("3 days"),
    "7d": N_("7 days"),
    "off": N_("off"),
}
STYLES = {"picture": N_("picture"), "emoji": N_("emoji grid"), "words": N_("words, for screen readers")}
FIRST_MOVERS = {"random": N_("random"), "me": N_("me")}

_SHARED: dict[str, Option] = {
    "opponent": N_("Who to play. Leave it out to open a table that anyone may join"),
    "first": (N_("Who moves first"), FIRST_MOVERS),
    "clock": (N_("Time for each turn (3 days unless this server chose otherwise)"), CLOCKS),
    "thread": N_("Play in a thread of its own"),
    "style": (N_("How the board is shown"), STYLES),
    "practice": N_("Quiz mode: everyone works out their own products"),
    "private": N_("Only you see the game, and it has no clock or thread"),
    "rated": N_("Whether the result changes ratings (it does unless you say no)"),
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


def suggest(pairs: Iterable[tuple[str, str]]) -> Suggestions:
    """Choices from names and values, as many as Discord takes."""
    return [app_commands.Choice(name=name, value=value) for name, value in pairs][:SUGGESTIONS]
