"""`/mydata`."""

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.locales import N_, _
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Button, Screen, lines, route


class MyData(Cog):
    @app_commands.command(description=N_("Privately export or erase everything that is stored about you"))
    async def mydata(self, interaction: Interaction) -> None:
        await self.overview(interaction)

    @action("mydata")
    async def overview(self, interaction: Interaction) -> None:
        about = _(
            "### Your data\n"
            "I store your Discord id with your games, ratings, settings, classes and practice answers. "
            "Once you play or join a class, I store your name too, to show it. I can't read your messages."
        )
        buttons = [
            Button(_("Export my data"), route("mydata-export"), ButtonStyle.primary),
            Button(_("Erase my data…"), route("mydata-confirm")),
        ]
        await replies.show(interaction, Screen([about, buttons]))

    @action("mydata-export")
    async def export(self, interaction: Interaction) -> None:
        place.require_attaching(interaction)
        await replies.think(interaction, new=True)
        file = await self.app.account.export(actor(interaction), interaction.filesize_limit)
        about, *details = file.summary
        await replies.attach(
            interaction, lines(about, *(f"- {each}" for each in details)), file.name, file.data
        )

    @action("mydata-confirm")
    async def confirm(self, interaction: Interaction) -> None:
        warning = _(
            "### Erase everything?\n"
            "- Your open games are resigned, and you leave any tournament.\n"
            "- Your name, settings, ratings, streaks and progress are gone, in every server.\n"
            "- You leave your classes, with your marks. A class with no other tutor is closed.\n"
            '- Other people keep their finished games, with you as "a former player".\n\n'
            "**This can't be undone.**"
        )
        buttons = [
            Button(_("Yes, erase it all"), route("mydata-erase"), ButtonStyle.danger),
            Button(_("Keep it"), route("mydata")),
        ]
        await replies.show(interaction, Screen([warning, buttons]))

    @action("mydata-erase")
    async def erase(self, interaction: Interaction) -> None:
        await replies.think(interaction)
        if await self.app.account.erase(actor(interaction)):
            news = _("✅ Your data is erased.")
        else:
            news = _("✅ I'm erasing your data. It will be gone within a few minutes.")
        await replies.show(interaction, Screen([f"{news} " + _("You're welcome back at any time.")], GREEN))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(MyData(bot))
