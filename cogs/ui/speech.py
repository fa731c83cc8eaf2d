"""Which language an answer is written in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.client import Interaction
from bot.locales import N_, speak, speaking
from bot.locales.languages import AUTOMATIC, languages, own_name
from cogs.ui.place import actor

LANGUAGES = {AUTOMATIC: N_("the same as Discord"), **{code: own_name(code) for code in languages()}}


def language_choice(stored: str | None) -> str:
    """Its key in `LANGUAGES`."""
    return stored if stored and stored in LANGUAGES else AUTOMATIC


async def speak_to_reader(interaction: Interaction) -> None:
    """For the rest of the task that answers it."""
    languages = interaction.client.app.people.languages
    speak(await languages.of_reader(interaction.user.id, interaction.locale.value))


@asynccontextmanager
async def in_public(interaction: Interaction) -> AsyncIterator[None]:
    """For writing a message that everyone there sees."""
    with speaking(await interaction.client.app.people.languages.in_public(actor(interaction).venue)):
        yield
