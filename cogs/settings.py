"""`/settings`: one player's own choices."""

from datetime import timedelta
from typing import Any

from discord import app_commands

from bot import calendar
from bot.client import Factorline, Interaction
from bot.people import players
from bot.people.players import Profile
from cogs.ui import replies, viewer
from cogs.ui.actions import Cog, action
from cogs.ui.options import STYLES, described, suggest
from cogs.ui.screen import Button, Menu, Screen, route
from cogs.ui.words import counted, when
from rules.typed import tidy

_NOTICES = {"channel": "in the channel", "dm": "by DM", "off": "off"}
_CHALLENGES = {"anyone": "anyone", "known": "people I have played", "nobody": "nobody"}
_SWITCH = {"on": "on", "off": "off"}


def _switch(on: bool) -> str:
    return "on" if on else "off"


def _screen(profile: Profile, heading: str, *, in_server: bool) -> Screen:
    player = profile.player
    settings = [
        ("notices", "Turn notices", _NOTICES, player.notices),
        ("practice", "Practice mode", _SWITCH, _switch(player.practice)),
        ("style", "Private boards", STYLES, player.style),
        ("challenges", "Who may challenge me", _CHALLENGES, player.challenges),
        ("leaderboard", "Show me on leaderboards", _SWITCH, _switch(player.listed)),
    ]
    if in_server:
        settings.append(
            ("share_progress", "Add to the class heat map", _SWITCH, _switch(profile.shares_progress))
        )
    lines = [f"{title}: **{values[current]}**" for _, title, values, current in settings]
    if player.notices == "dm" and player.dm_closed:
        lines[0] += (
            "\n-# Your DMs were closed, so notices go to the channel. Open them, then choose DM again."
        )
    if player.notices == "off":
        lines[0] += "\n-# With notices off, you can run out of time without a warning."
    quiet = " to ".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in player.quiet or ()) or "none"
    back = player.away_until(profile.now)
    left = counted(players.away_days_left(player, profile.now), "day")
    times = (
        f"Time zone: **{player.zone.replace('_', ' ')}**\nQuiet hours: **{quiet}**\n"
        f"Away: **{f'until {when(back)}' if back else 'no'}** ({left} left this year)\n"
        "-# Set these three with the options of `/settings`. "
        "Quiet hours and away apply to clocks of a day or more."
    )
    changes = [
        Button(f"{title}: {shown}", route("set", option, value))
        for option, title, values, current in settings
        for value, shown in values.items()
        if value != current or (value == "dm" and player.dm_closed)
    ]
    home = [Button("I'm back", route("set", "away_until", "back"))] if back else None
    return Screen([f"### {heading}\n" + "\n".join(lines), Menu("Change a setting…", changes), times, home])


class PlayerSettings(Cog):
    async def _apply(self, interaction: Interaction, chosen: dict[str, Any]) -> None:
        user, guild = interaction.user.id, interaction.guild_id or 0
        run = self.app.write if chosen else self.app.read
        profile = await run(lambda tx: players.update(tx, user, guild, chosen))
        heading = "✅ Settings saved" if chosen else "Your settings"
        await replies.show(interaction, _screen(profile, heading, in_server=bool(guild)))

    @app_commands.command(description="See or change your notices, time zone, quiet hours and more")
    @described(
        notices=("Where to tell you that it's your turn", _NOTICES),
        time_zone="Start typing a big city near you",
        quiet_hours="When not to ping you, like 22-7, or off",
        away_until="Pause your long clocks until a date, like 5 Jan, or say back",
        style=("How boards that only you see are shown", STYLES),
        challenges=("Who may challenge you", _CHALLENGES),
        practice="Work out your own products in every game",
        leaderboard="Whether you appear on leaderboards",
        share_progress="Add your answers, without your name, to this server's class heat map",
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
        share_progress: bool | None = None,
    ) -> None:
        await self._apply(interaction, dict(iter(interaction.namespace)))

    @action("set")
    async def set(self, interaction: Interaction, option: str, value: str) -> None:
        is_switch = option in ("practice", "leaderboard", "share_progress")
        await self._apply(interaction, {option: value == "on" if is_switch else value})

    @settings.autocomplete("time_zone")
    async def _suggest_zones(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggest((zone.replace("_", " "), zone) for zone in calendar.zones_like(typed))

    @settings.autocomplete("away_until")
    async def _suggest_dates(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        today = players.today(await viewer.settings(interaction), self.app.clock())
        days = [today + timedelta(days=ahead) for ahead in range(1, 31)]
        options = [("I'm back", "back"), *((f"{day:%A} {day.day} {day:%B}", day.isoformat()) for day in days)]
        return suggest(option for option in options if tidy(typed) in option[0].lower())


async def setup(bot: Factorline) -> None:
    await bot.add_cog(PlayerSettings(bot))
