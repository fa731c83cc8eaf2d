"""How a cog says which controls it answers, and how a custom id finds its method."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self, TypeVar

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


def _argument_types(method: Callable[..., object]) -> list[type]:
    """Of those that follow `self` and the interaction."""
    return [each.annotation for each in list(inspect.signature(method).parameters.values())[2:]]


class Cog(commands.Cog):
    _actions: ClassVar[Sequence[tuple[str, str, Sequence[type]]]] = ()
    """Each one's name, its method's name and the types of its arguments."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._actions = [
            (function.action, method, _argument_types(function))
            for method, function in inspect.getmembers(cls, lambda member: hasattr(member, "action"))
        ]

    def __init__(self, bot: Factorline) -> None:
        super().__init__()
        self.bot, self.app = bot, bot.app
        for name, method, argument_types in self._actions:
            if name in bot.actions:
                raise ValueError(f"{type(self).__name__}.{method} takes the name of another action: {name}")
            bot.actions[name] = Action(getattr(self, method), argument_types)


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
