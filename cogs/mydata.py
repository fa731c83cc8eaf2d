"""`/mydata`, and the erasures that run in the background."""

import asyncio
import gzip

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.people import privacy
from bot.store.jobs import Job, Kind
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.screen import GREEN, Button, Screen, route

_ABOUT = """\
### Your data
I store your Discord id with your games, ratings, settings and practice answers. I don't store your name, \
and I can't read your messages."""

_WARNING = """\
### Erase everything?
- Your open games are resigned, and you leave any tournament.
- Your settings, ratings, streaks and progress are gone, in every server.
- Other people keep their finished games, with you as "a former player".
**This can't be undone.**"""


class MyData(Cog):
    async def cog_load(self) -> None:
        self.app.scheduler.handle(Kind.ERASE_USER, self._go_on_erasing, width=1)
        self.app.scheduler.handle(Kind.ERASE_SERVER, self._erase_server, width=1)

    async def _go_on_erasing(self, job: Job) -> None:
        await self.app.write(lambda tx: privacy.erase_some(tx, job.subject))

    async def _erase_server(self, job: Job) -> float | None:
        return await self.app.write(lambda tx: privacy.erase_some_of_server(tx, job.subject))

    @app_commands.command(description="Privately export or erase everything that is stored about you")
    async def mydata(self, interaction: Interaction) -> None:
        await self.overview(interaction)

    @action("mydata")
    async def overview(self, interaction: Interaction) -> None:
        buttons = [
            Button("Export my data", route("mydata-export"), ButtonStyle.primary),
            Button("Erase my data…", route("mydata-confirm")),
        ]
        await replies.show(interaction, Screen([_ABOUT, buttons]))

    @action("mydata-export")
    async def export(self, interaction: Interaction) -> None:
        if not place.abilities(interaction).attach:
            raise Refusal(
                "I need the **Attach Files** permission here to send a file. Try it in a DM with me."
            )
        await replies.think(interaction, new=True)
        document = await self.app.scan(lambda tx: privacy.collect(tx, interaction.user.id))
        name, data = "factorline-data.json", await asyncio.to_thread(replies.as_json, document)
        if len(data) > interaction.filesize_limit:
            name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
        await replies.attach(interaction, "Here is everything that I store about you.", name, data)

    @action("mydata-confirm")
    async def confirm(self, interaction: Interaction) -> None:
        buttons = [
            Button("Yes, erase it all", route("mydata-erase"), ButtonStyle.danger),
            Button("Keep it", route("mydata")),
        ]
        await replies.show(interaction, Screen([_WARNING, buttons]))

    @action("mydata-erase")
    async def erase(self, interaction: Interaction) -> None:
        await replies.think(interaction)
        complete = await self.app.write(lambda tx: privacy.erase_some(tx, interaction.user.id))
        news = (
            "Your data is erased."
            if complete
            else "I'm erasing your data. It will be gone within a few minutes."
        )
        await replies.show(interaction, Screen([f"✅ {news} You're welcome back at any time."], GREEN))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(MyData(bot))
