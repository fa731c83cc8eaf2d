"""Gives Discord the commands' names, descriptions and choices in each language."""

from functools import cache

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.locales import ENGLISH, Language
from bot.locales.languages import language

COMMAND, OPTION = "command", "option"
"""The catalogues' contexts for names, which must be one word in lower case."""


def name_context(place: app_commands.TranslationContextTypes) -> str | None:
    """None for ordinary text, which is marked with `N_` where it is written."""
    if place.location is Location.parameter_name:
        return OPTION
    is_name = place.location in (Location.command_name, Location.group_name)
    return COMMAND if is_name and not isinstance(place.data, app_commands.ContextMenu) else None


@cache
def _spoken_in(locale: discord.Locale) -> Language:
    """discord.py asks for each of hundreds of texts in each of its 32 locales."""
    return language(locale.value)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        spoken, english = _spoken_in(locale), string.message
        if spoken is ENGLISH:
            return None
        text = spoken.look_up(english, name_context(context))
        return None if text == english else text
