"""Asks someone where they are, by the time that it is there. The account feature takes the answer."""

import asyncio
from datetime import UTC, datetime, timedelta

from bot import calendar
from bot.client import Interaction
from bot.locales import _, short_day, time_of_day
from bot.locales.signs import separator
from cogs.ui import replies
from cogs.ui.actions import Answered
from cogs.ui.put_off import put_off
from cogs.ui.screen import Button, Menu, Screen, lines, route


async def ask_the_time(interaction: Interaction, why: str | None, key: int = 0, *, new: bool = False) -> None:
    """`key` is that of a command that was put off until they have answered."""
    now = interaction.client.app.clock()
    offsets = await asyncio.to_thread(calendar.offsets_in_use, now)
    times = {each: datetime.fromtimestamp(now, UTC) + timedelta(minutes=each) for each in offsets}

    def half(afternoon: bool) -> list[Button]:
        return [
            Button(
                f"{time_of_day(at.hour * 60 + at.minute)}{separator()}{short_day(at.date())}",
                route("zone-time", offset, key),
            )
            for offset, at in sorted(times.items(), key=lambda each: each[1].time())
            if (at.hour >= 12) == afternoon
        ]

    question = lines(why, _("**What time is it where you are?**"))
    menus = Menu(_("Before noon…"), half(False)), Menu(_("Noon or later…"), half(True))
    await replies.show(interaction, Screen([question, *menus]), new=new)


async def require_zone(interaction: Interaction) -> None:
    """For a command that reads a day or an hour. If it has to ask, the command runs again afterwards."""
    if not (await interaction.client.app.people.settings(interaction.user.id)).has_zone:
        await ask_the_time(
            interaction, _("First I need your time zone. I'll ask only once."), put_off(interaction)
        )
        raise Answered
