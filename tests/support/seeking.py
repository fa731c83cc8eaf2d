"""Asking to be paired: through `/play`, or below the cogs."""

from bot.features.pairing.model import Pool
from bot.people.actor import Venue


class OpenDoors:
    """An usher for whom every channel is open to everyone."""

    async def channels_open_to(self, guild, user, channels):
        return set(channels)


async def seek(app, user, games=1, *, ladder="lineoffour", clock="3d", guild=1, channel=2):
    return await app.pairing.ask(user, Venue(guild, channel), Pool(ladder, clock), games, OpenDoors())


async def ask(person, games=1, *, ladder="lineoffour", clock="3d", channel=None):
    """Gives the answer to **Start looking**."""
    panel = (await person.slash("play", channel)).message
    await person.tap("seek", panel)
    if "Add or change…" in panel.labels:
        await person.tap("Add or change…", panel)
    for index, wanted in enumerate((ladder, clock, str(games))):
        form = panel.route("Start looking").split(":")[2:]
        if form[index] != wanted:
            form[index] = wanted
            if any(route.endswith(":".join(form)) for _label, route, _menu in panel.controls):
                await person.tap(":".join(["seek-form", *form]), panel)
    return await person.tap("Start looking", panel)
