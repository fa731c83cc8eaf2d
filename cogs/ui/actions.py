"""How a cog says which controls it answers, and how a custom id finds its method."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from discord.ext import commands

from bot.client import Action, Factorline
from bot.errors import Refusal
from bot.locales import _
from cogs.ui.screen import REPEAT_MARK

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


class Answered(Exception):
    """Ends a command or action that has given its answer already."""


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


@dataclass(frozen=True, slots=True)
class Route:
    """A custom id, parsed."""

    action: str
    arguments: Sequence[object]
    method: Callable[..., Awaitable[None]]

    @classmethod
    def read(cls, bot: Factorline, custom_id: str) -> Self:
        name, _colon, rest = custom_id.removeprefix("fl:").rstrip(REPEAT_MARK).partition(":")
        try:
            kinds = bot.actions[name].argument_types
            # The last argument takes all that is left, so a move's notation may hold colons.
            words = rest.split(":", len(kinds) - 1) if kinds else []
            arguments = [kind(word) for kind, word in zip(kinds, words, strict=True)]
        except (KeyError, ValueError):
            raise Refusal(
                _("I don't know that button any more. Bring up a fresh message with `/games` or `/help`."),
                code="unknown-button",
            ) from None
        return cls(name, arguments, bot.actions[name].answer)

    @property
    def subject(self) -> int | None:
        """A control of a match has that match's id first."""
        return first if self.arguments and isinstance(first := self.arguments[0], int) else None
