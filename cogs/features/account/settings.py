"""`/settings`: one player's own choices."""

import asyncio
from collections.abc import Mapping

import msgspec
from discord import app_commands

from bot import calendar, limits
from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.account import players
from bot.features.account.players import PlayerChoices, Profile
from bot.locales import N_, _, day_in_words, ngettext, pgettext, time_of_day
from bot.notices.digest import next_due
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import STYLES, Suggestions, described, suggest
from cogs.ui.place import actor
from cogs.ui.put_off import put_off
from cogs.ui.screen import Button, Menu, Screen, lines, route, small
from cogs.ui.speech import LANGUAGES, language_choice, speak_to_reader
from cogs.ui.words import soon
from cogs.ui.zones import ask_the_time

_NOTICES = {"channel": N_("in the channel"), "dm": N_("by DM"), "off": N_("off")}
_CHALLENGES = {"anyone": N_("anyone"), "known": N_("people I have played"), "nobody": N_("nobody")}
_SWITCH = {"on": N_("on"), "off": N_("off")}
_SWITCHES = ("practice", "confirm", "leaderboard")


def _switch(on: bool) -> str:
    return "on" if on else "off"


def _picked_from_menu(profile: Profile) -> list[tuple[str, str, Mapping[str, str], str]]:
    """Each setting's option, its title, its values and the present one."""
    player = profile.player
    settings: list[tuple[str, str, Mapping[str, str], str]] = [
        ("notices", _("Turn notices"), _NOTICES, player.notices),
        ("practice", _("Practice mode"), _SWITCH, _switch(player.practice)),
        ("confirm", _("Confirm my moves"), _SWITCH, _switch(player.confirm)),
        ("style", _("Private boards"), STYLES, player.style),
        ("challenges", _("Who may challenge me"), _CHALLENGES, player.challenges),
        ("leaderboard", _("Show me on leaderboards"), _SWITCH, _switch(player.listed)),
        (
            "language",
            _("Language"),
            LANGUAGES,
            language_choice(player.language),
        ),
    ]
    return settings


def _digest(profile: Profile) -> str:
    player = profile.player
    if player.digest is None:
        return _("Daily digest: **off**")
    hour = time_of_day(player.digest)
    if player.dm_closed or (due := next_due(player, profile.now)) is None:
        advice = _("Discord refused my last DM to you. I try again each day, so check that they are open.")
        return lines(_("Daily digest: **{hour}**", hour=hour), small(advice))
    return _("Daily digest: **{hour}**, by DM. The next is {when}.", hour=hour, when=soon(due))


def _typed_settings(profile: Profile) -> str:
    """Says back how what they typed was understood."""
    player, quiet = profile.player, profile.player.quiet
    hours = (
        _("{start} to {end}", start=time_of_day(quiet[0]), end=time_of_day(quiet[1]))
        if quiet
        else pgettext("quiet hours", "none")
    )
    back = player.away_until(profile.now)
    left = ngettext(
        "{count} day left this year",
        "{count} days left this year",
        players.away_days_left(player, profile.now),
    )
    return lines(
        _("Time zone: **{zone}**", zone=calendar.zone_label(player.zone)),
        _("Quiet hours: **{hours}**", hours=hours),
        _digest(profile),
        _(
            "Away: **until {day}**, {when} ({left})",
            day=day_in_words(player.day_at(back)),
            when=soon(back),
            left=left,
        )
        if back
        else _("Away: **no** ({left})", left=left),
        small(
            _(
                "Set these with the options of `/settings`. "
                "Quiet hours, the digest and away apply to clocks of a day or more."
            )
        ),
    )


def _notices_warning(profile: Profile) -> str | None:
    player = profile.player
    if player.notices == "dm" and player.dm_closed:
        return _("Discord refused my last DM to you, so notices go to the channel. I try again each day.")
    return (
        _("With notices off, you can run out of time without a warning.") if player.notices == "off" else None
    )


def _screen(profile: Profile, heading: str) -> Screen:
    player, settings = profile.player, _picked_from_menu(profile)
    notices, *others = (
        _("{setting}: {value}", setting=title, value=f"**{_(values[current])}**")
        for _option, title, values, current in settings
    )
    changes = [
        Button(_("{setting}: {value}", setting=title, value=_(shown)), route("set", option, value))
        for option, title, values, current in settings
        for value, shown in values.items()
        if value != current or (value == "dm" and player.dm_closed)
    ]
    home = (
        [Button(_("I'm back"), route("set", "away_until", "back"))] if player.away_until(profile.now) else []
    )
    row = [
        *home,
        Button(_("Time zone…"), route("zone-ask", 0)),
        Button(_("Blocked people…"), route("blocks")),
    ]
    shown = lines(f"### {heading}", notices, small(_notices_warning(profile)), *others)
    return Screen([shown, Menu(_("Change a setting…"), changes), _typed_settings(profile), row])


class PlayerSettings(Cog):
    async def _apply(self, interaction: Interaction, chosen: PlayerChoices) -> None:
        profile = await self.app.account.change_settings(actor(interaction), chosen)
        await speak_to_reader(interaction)
        heading = _("Your settings") if chosen == PlayerChoices() else _("✅ Settings saved")
        await replies.show(interaction, _screen(profile, heading))

    @app_commands.command(description=N_("See or change your notices, time zone, quiet hours and more"))
    @described(
        notices=(N_("Where to tell you of your turns and your news"), _NOTICES),
        time_zone=N_("Start typing a big city near you"),
        quiet_hours=N_("When not to ping you, like 22-7, or off"),
        away_until=N_("Pause your long clocks until a date, like 5 Jan, or say back"),
        style=(N_("How boards that only you see are shown"), STYLES),
        challenges=(N_("Who may challenge you"), _CHALLENGES),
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
