"""How a cog says which controls it answers."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeVar

from discord.ext import commands

from bot.client import Action, Factorline

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


def action(name: str) -> Callable[[Handler], Handler]:
    """Answers `route(name, …)`. Each argument arrives as the `int` or `str` that its annotation names."""

    def mark(method: Handler) -> Handler:
        method.__dict__["action"] = name
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, bot: Factorline) -> None:
        super().__init__()
        self.bot, self.app = bot, bot.app
        for name, function in inspect.getmembers(type(self), lambda member: hasattr(member, "action")):
            if function.action in bot.actions:
                raise ValueError(
                    f"{type(self).__name__}.{name} takes the name of another action: {function.action}"
                )
            arguments = list(inspect.signature(function).parameters.values())[2:]
            bot.actions[function.action] = Action(
                getattr(self, name), [each.annotation for each in arguments]
            )
