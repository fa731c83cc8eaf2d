"""Setting a time zone by taps."""

import asyncio

from bot import calendar
from bot.client import Factorline, Interaction
from bot.features.account.players import PlayerChoices
from bot.locales import _
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.put_off import take_up
from cogs.ui.screen import GREEN, MENU_OPTIONS, Button, Menu, Screen, route
from cogs.ui.zones import ask_the_time


class Zones(Cog):
    @action("zone-ask")
    async def ask(self, interaction: Interaction, key: int) -> None:
        await ask_the_time(interaction, None, key)

    @action("zone-time")
    async def time(self, interaction: Interaction, offset: int, key: int) -> None:
        cities = await asyncio.to_thread(calendar.zones_at, offset, self.app.clock())
        if len(cities) == 1:
            await self.place(interaction, key, cities[0].zone)
            return
        places = [
            Button(
                each.name if each.has_summer_time else _("{city} (no clock change)", city=each.name),
                route("zone", key, each.zone),
            )
            for each in cities[:MENU_OPTIONS]
        ]
        question = _("**Which of these has the same clocks as you, all year?**")
        back = Button(_("Another time…"), route("zone-ask", key))
        await replies.show(
            interaction, Screen([question, Menu(_("Pick one…"), places) if places else None, [back]])
        )

    @action("zone")
    async def place(self, interaction: Interaction, key: int, zone: str) -> None:
        await self.app.account.change_settings(actor(interaction), PlayerChoices(time_zone=zone))
        if not await take_up(interaction, key):
            saved = _("✅ Your time zone is **{zone}**.", zone=calendar.zone_label(zone))
            again = _("Your command was a while ago, so please type it again.") if key else None
            await replies.show(
                interaction, Screen([saved, again, [Button(_("Your settings"), route("settings"))]], GREEN)
            )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Zones(bot))
