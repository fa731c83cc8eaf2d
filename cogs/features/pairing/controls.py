"""The controls of **Find me a game**."""

from dataclasses import replace

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.pairing.model import Pool
from bot.locales import _, ngettext
from bot.people.actor import Venue
from cogs.features.pairing.screens import Form, form_screen, standing_screen
from cogs.features.pairing.usher import DiscordUsher, can_host_games
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.parts import PlayPart
from cogs.ui.place import actor
from cogs.ui.screen import Button, route


def _server(interaction: Interaction) -> int:
    return actor(interaction).venue.require_server()


def _venue_for_games(interaction: Interaction) -> Venue:
    """In a thread, which is often another game's, it is the channel above."""
    bot, venue = interaction.client, actor(interaction).venue
    if bot.holds(_server(interaction)) is False:
        raise Refusal(
            _(
                "Only my commands are in this server. [Add the bot too]({link}) first.",
                link=f"<{bot.invite}>",
            ),
            code="cannot-post",
        )
    if venue.parent is None:
        place.require_posting(interaction)
        return venue
    above = interaction.guild.get_channel(venue.parent) if interaction.guild else None
    if above is None or not can_host_games(above, above.guild.me):
        raise Refusal(_("I can't start games from this thread. Ask in a text channel."), code="in-a-thread")
    return replace(venue, channel=venue.parent, parent=None)


class FindMeAGame(Cog, PlayPart):
    async def company(self, interaction: Interaction) -> tuple[str | None, list[Button]]:
        guild = _server(interaction)
        if self.bot.holds(guild) is False:
            return None, []
        has_asked, others = await self.app.pairing.drop_in(interaction.user.id, guild)
        note = ngettext(
            "{count} person is looking for a game.", "{count} people are looking for a game.", others
        )
        label = _("Finding you games…") if has_asked else _("Find me a game")
        return note if others else None, [Button(label, route("seek"), ButtonStyle.primary)]

    @action("seek")
    async def seek(self, interaction: Interaction) -> None:
        outlook = await self.app.pairing.outlook(user := interaction.user.id, _server(interaction))
        screen = standing_screen(outlook, user) if outlook.mine else form_screen(Form.usual(outlook), outlook)
        await replies.show(interaction, screen)

    @action("seek-form")
    async def form(self, interaction: Interaction, text: str) -> None:
        outlook = await self.app.pairing.outlook(interaction.user.id, _server(interaction))
        await replies.show(interaction, form_screen(Form.read(text), outlook))

    @action("seek-ask")
    async def ask(self, interaction: Interaction, text: str) -> None:
        pairing, user, form = self.app.pairing, interaction.user.id, Form.read(text)
        venue = _venue_for_games(interaction)
        found = await pairing.ask(user, venue, form.pool, form.games, DiscordUsher(self.bot))
        outlook = await pairing.outlook(user, _server(interaction))
        await replies.show(interaction, standing_screen(outlook, user, found))
        await pairing.note_shown(user, found)

    @action("seek-stop")
    async def stop(self, interaction: Interaction, ladder: str, clock: str) -> None:
        user, guild = interaction.user.id, _server(interaction)
        await self.app.pairing.stop(user, guild, Pool(ladder, clock))
        done = _("✅ I've stopped looking. Games that have begun go on.")
        await replies.show(
            interaction, standing_screen(await self.app.pairing.outlook(user, guild), user, done=done)
        )


async def setup(bot: Factorline) -> None:
    bot.app.employ_for(bot.app.pairing.feature, DiscordUsher(bot))
    await bot.add_cog(FindMeAGame(bot))
