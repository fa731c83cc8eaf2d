"""Sends every tap, pick and form to the method that its custom id names, and answers for any that fails.

discord.py's own `DynamicItem` would rebuild the whole message for each tap, cannot restore a form after a
restart, and swallows errors.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

from discord import InteractionType, app_commands
from discord.ext import commands

from bot import limits
from bot.client import Answer, Factorline, Interaction
from bot.errors import Refusal
from bot.locales import _
from cogs.ui import deferral, names
from cogs.ui.actions import Cog
from cogs.ui.replies import apologise
from cogs.ui.screen import MENU_PREFIX, REPEAT_MARK
from cogs.ui.speech import speak_to_reader

_NEW_NAMES = "new names"


class Router(Cog):
    _registered_again = False

    async def cog_load(self) -> None:
        self.bot.tree.error(self._command_failed)
        self.bot.tree.interaction_check = self._admit_command  # type: ignore[method-assign]

    async def _receive(self, interaction: Interaction) -> None:
        self.bot.answering()
        deferral.watch(interaction)
        interaction.extras[_NEW_NAMES] = self.app.names.hear(names.heard_in(interaction))
        await speak_to_reader(interaction)

    async def _remember(self, interaction: Interaction) -> None:
        """After the answer, which need not wait for it, and which may just have given them a seat."""
        await self.app.names.keep(interaction.extras.pop(_NEW_NAMES, ()))
        await self.app.people.languages.keep(interaction.user.id, interaction.locale.value)

    async def _admit_command(self, interaction: Interaction, /) -> bool:
        if interaction.type is InteractionType.application_command:
            await self._receive(interaction)
            try:
                for _option, value in interaction.namespace:
                    limits.check_length(value if isinstance(value, str) else "")
            except Refusal as refusal:
                await apologise(interaction, refusal)
                return False
        else:
            await speak_to_reader(interaction)
        return True

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        self.bot.answering()
        await self._remember(interaction)

    async def _command_failed(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            changed = _("That command has changed. Restart Discord and try again.")
            await apologise(interaction, Refusal(changed, code="command-changed"))
            # Discord may hold another release's commands, as after restoring a backup.
            if not self._registered_again:
                self._registered_again = True
                await self.bot.register_commands()
        else:
            await apologise(interaction, getattr(error, "original", error))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        await self._receive(interaction)
        data = cast(dict[str, Any], interaction.data)
        try:
            picked = data["custom_id"].startswith(MENU_PREFIX) and data.get("values")
            tapped = picked[0] if picked else data["custom_id"]
            method, arguments = self.resolve(tapped)
            answer: Answer = partial(method, interaction, *arguments)
            for around in self.bot.around_taps:
                answer = partial(around, interaction, tapped.rstrip(REPEAT_MARK), answer)
            await answer()
        except Exception as error:
            await apologise(interaction, error)
        await self._remember(interaction)

    def resolve(self, custom_id: str) -> tuple[Callable[..., Awaitable[None]], list[object]]:
        name, _colon, rest = custom_id.removeprefix("fl:").rstrip(REPEAT_MARK).partition(":")
        try:
            action = self.bot.actions[name]
            kinds = action.argument_types
            # The last argument takes all that is left, so a move's notation may hold colons.
            words = rest.split(":", len(kinds) - 1) if kinds else []
            return action.answer, [kind(word) for kind, word in zip(kinds, words, strict=True)]
        except (KeyError, ValueError):
            raise Refusal(
                _("I don't know that button any more. Bring up a fresh message with `/games` or `/help`."),
                code="unknown-button",
            ) from None


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Router(bot))
