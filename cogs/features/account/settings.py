"""`/settings`: one player's own choices."""

import asyncio

import msgspec
from discord import app_commands

from bot import calendar, limits
from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.account.players import PlayerChoices
from bot.locales import N_, _
from cogs.features.account import setting_pages
from cogs.features.account.setting_pages import CHALLENGES, NEED_A_ZONE, NOTICES
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import STYLES, Suggestions, described, suggest
from cogs.ui.place import actor
from cogs.ui.put_off import put_off, put_off_step
from cogs.ui.speech import LANGUAGES, speak_to_reader
from cogs.ui.zones import ask_the_time

_SWITCHES = ("practice", "confirm", "leaderboard")


class PlayerSettings(Cog):
    async def _apply(self, interaction: Interaction, chosen: PlayerChoices) -> None:
        profile = await self.app.account.change_settings(actor(interaction), chosen)
        await speak_to_reader(interaction)
        await replies.show(interaction, setting_pages.overview(profile, chosen))

    @app_commands.command(description=N_("See or change your notices, time zone, quiet hours and more"))
    @described(
        notices=(N_("Where to tell you of your turns and your news"), NOTICES),
        time_zone=N_("Start typing a big city near you"),
        quiet_hours=N_("When not to ping you, like 22-7, or off"),
        away_until=N_("Pause your long clocks until a date, like 5 Jan, or say back"),
        style=(N_("How boards that only you see are shown"), STYLES),
        challenges=(N_("Who may challenge you"), CHALLENGES),
        practice=N_("Work out your own products in every game"),
        leaderboard=N_("Whether you appear on leaderboards"),
        digest=N_("One DM a day in place of notices, at an hour like 8am, or off"),
        confirm=N_("See each move privately on the board before it is played"),
        language=(N_("The language of messages that are just for you"), LANGUAGES),
    )
    async def settings(
        self,
        interaction: Interaction,
        notices: str | None = None,
        time_zone: str | None = None,
        quiet_hours: str | None = None,
        away_until: str | None = None,
        style: str | None = None,
        challenges: str | None = None,
        practice: bool | None = None,
        leaderboard: bool | None = None,
        digest: str | None = None,
        confirm: bool | None = None,
        language: str | None = None,
    ) -> None:
        chosen = PlayerChoices(
            notices,
            time_zone,
            quiet_hours,
            away_until,
            style,
            challenges,
            practice,
            leaderboard,
            digest=digest,
            confirm=confirm,
            language=language,
        )
        try:
            await self._apply(interaction, chosen)
        except calendar.UnknownZone:
            why = _("I don't know that place, but I can find its time zone.")
            await ask_the_time(interaction, why, put_off(interaction, time_zone=None))

    @action("settings")
    async def overview(self, interaction: Interaction) -> None:
        await self._apply(interaction, PlayerChoices())

    @action("setting")
    async def page(self, interaction: Interaction, option: str) -> None:
        profile = await self.app.account.change_settings(actor(interaction), PlayerChoices())
        if option in NEED_A_ZONE and not profile.player.has_zone:
            key = put_off_step(interaction, lambda answer: self.page(answer, option))
            await ask_the_time(interaction, _("First I need your time zone. I'll ask only once."), key)
        else:
            await replies.show(interaction, setting_pages.page(profile, option))

    @action("quiet-from")
    async def quiet_from(self, interaction: Interaction, hour: int) -> None:
        await replies.show(interaction, setting_pages.quiet_until(hour))

    @action("set")
    async def set(self, interaction: Interaction, option: str, value: str) -> None:
        if option == "share_progress":
            raise Refusal(
                _(
                    "That setting is gone, and your answers are in no server's map. "
                    "A class's tutors use `/class marks`."
                ),
                code="setting-gone",
            )
        chosen = {option: value == "on" if option in _SWITCHES else value}
        await self._apply(interaction, msgspec.convert(chosen, PlayerChoices))

    @settings.autocomplete("time_zone")
    async def _suggest_zones(self, interaction: Interaction, typed: str) -> Suggestions:
        return suggest(await asyncio.to_thread(calendar.zone_suggestions, typed[: limits.TYPED_CHARACTERS]))

    @settings.autocomplete("away_until")
    async def _suggest_dates(self, interaction: Interaction, typed: str) -> Suggestions:
        today = await self.app.people.today(interaction.user.id)
        return suggest(calendar.away_suggestions(typed, today, limits.AWAY_DAYS_A_YEAR))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(PlayerSettings(bot))
