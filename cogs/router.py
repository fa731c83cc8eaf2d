"""Sends every tap, pick and form to the method that its custom id names, and answers for any that fails.

discord.py's own `DynamicItem` would rebuild the whole message for each tap, cannot restore a form after a
restart, and swallows errors.
"""

from discord import InteractionType, app_commands
from discord.ext import commands

from bot import limits
from bot.client import Factorline, Interaction
from bot.client.trial import TRIAL_PREFIX, route_of
from bot.errors import Refusal
from bot.locales import _
from cogs.match.surfaces.choice import choose_surface, surface_of
from cogs.ui import deferral, names
from cogs.ui.actions import Answered, Cog, Route
from cogs.ui.exchange import exchange
from cogs.ui.replies import apologise
from cogs.ui.speech import speak_to_reader


class Router(Cog):
    _registered_again = False

    async def cog_load(self) -> None:
        self.bot.tree.error(self._command_failed)
        self.bot.tree.interaction_check = self._admit_command  # type: ignore[method-assign]

    async def _receive(self, interaction: Interaction) -> None:
        self.bot.answering()
        deferral.watch(interaction)
        exchange(interaction).surface = choose_surface(interaction)
        exchange(interaction).new_names = self.app.names.hear(names.heard_in(interaction))
        await speak_to_reader(interaction)

    async def _remember(self, interaction: Interaction) -> None:
        """After the answer, which need not wait for it, and which may just have given them a seat."""
        await self.app.names.keep(exchange(interaction).new_names)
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
        elif not isinstance(cause := getattr(error, "original", error), Answered):
            await apologise(interaction, cause)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        if (tapped := route_of(interaction)).startswith(TRIAL_PREFIX):
            # `factorline doctor` is connected too, and answers its own.
            return
        await self._receive(interaction)
        try:
            await surface_of(interaction).answer(Route.read(self.bot, tapped))
        except Exception as error:
            await apologise(interaction, error)
        await self._remember(interaction)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Router(bot))
