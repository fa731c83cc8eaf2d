"""How a cog says which controls it answers."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from discord.ext import commands

from bot.client import Factorline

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
