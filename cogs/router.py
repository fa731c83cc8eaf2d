"""Sends every tap, pick and form to the method that its custom id names, and answers for any that fails.

discord.py's own `DynamicItem` would rebuild the whole message for each tap, cannot restore a form after a
restart, and swallows errors.
"""

import inspect
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any, cast

from discord import InteractionType, app_commands
from discord.ext import commands

from bot import limits
from bot.client import Factorline, Interaction
from bot.errors import Refusal
from cogs.ui.actions import Cog
from cogs.ui.replies import apologise
from cogs.ui.screen import MENU_PREFIX, REPEAT_MARK

_UNKNOWN = "I don't know that button any more. Bring up a fresh message with `/games` or `/help`."


class Router(Cog):
    _registered_again = False

    async def cog_load(self) -> None:
        self.bot.tree.error(self._command_failed)
        self.bot.tree.interaction_check = self._admit_command  # type: ignore[method-assign]

    async def _admit_command(self, interaction: Interaction, /) -> bool:
        self.bot.answering()
        if interaction.type is InteractionType.application_command:
            try:
                for _, value in interaction.namespace:
                    limits.check_length(value if isinstance(value, str) else "")
            except Refusal as refusal:
                await apologise(interaction, refusal)
                return False
        return True

    async def _command_failed(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await apologise(interaction, Refusal("That command has changed. Restart Discord and try again."))
            # Discord may hold another release's commands, as after restoring a backup.
            if not self._registered_again:
                self._registered_again = True
                await self.bot.tree.sync()
        else:
            await apologise(interaction, getattr(error, "original", error))

    @cached_property
    def _actions(self) -> dict[str, tuple[Callable[..., Awaitable[None]], list[type]]]:
        table = {}
        for cog in self.bot.cogs.values():
            for name, function in inspect.getmembers(type(cog), lambda member: hasattr(member, "action")):
                parameters = list(inspect.signature(function).parameters.values())[2:]
                table[function.action] = getattr(cog, name), [each.annotation for each in parameters]
        return table

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        self.bot.answering()
        data = cast(dict[str, Any], interaction.data)
        try:
            picked = data["custom_id"].startswith(MENU_PREFIX) and data.get("values")
            method, arguments = self.resolve(picked[0] if picked else data["custom_id"])
            await method(interaction, *arguments)
        except Exception as error:
            await apologise(interaction, error)

    def resolve(self, custom_id: str) -> tuple[Callable[..., Awaitable[None]], list[object]]:
        name, _, rest = custom_id.removeprefix("fl:").rstrip(REPEAT_MARK).partition(":")
        try:
            method, kinds = self._actions[name]
            # The last argument takes all that is left, so a move's notation may hold colons.
            words = rest.split(":", len(kinds) - 1) if kinds else []
            return method, [kind(word) for kind, word in zip(kinds, words, strict=True)]
        except (KeyError, ValueError):
            raise Refusal(_UNKNOWN) from None


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Router(bot))
