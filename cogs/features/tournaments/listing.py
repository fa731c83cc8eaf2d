"""What tournaments add to other screens: **This server**, `/games` and `/stats`."""

import discord

from bot.client import Factorline, Interaction
from bot.features.tournaments.model import Tournament
from bot.locales import _, ngettext
from bot.locales.signs import separator
from bot.matches.model import Status
from cogs.features.tournaments.words import champions_line, linked, outlook, progress
from cogs.ui.actions import Cog
from cogs.ui.parts import ActivityPart, GamesPart, Happening, StatsPart
from cogs.ui.place import actor
from cogs.ui.screen import lines

_LISTED = 3


def _line(tournament: Tournament) -> str:
    if tournament.seasons:
        stage = outlook(tournament.seasons)
    elif tournament.status is Status.WAITING:
        stage = ngettext("signing up, {count} so far", "signing up, {count} so far", len(tournament.entrants))
    else:
        stage = progress(tournament)
    return f"{linked(tournament)}{separator()}{stage}"


def _can_see(interaction: Interaction, tournament: Tournament) -> bool:
    channel = interaction.guild.get_channel(tournament.channel) if interaction.guild else None
    member = interaction.user
    return bool(
        channel and isinstance(member, discord.Member) and channel.permissions_for(member).view_channel
    )


class TournamentListing(Cog, ActivityPart, GamesPart, StatsPart):
    async def happenings(self, guild: int) -> list[Happening]:
        running, won = (
            await self.app.tournaments.unfinished(guild),
            await self.app.tournaments.champions(guild),
        )
        return [
            *(Happening(_("Tournaments"), _line(each), each.channel) for each in running),
            *(
                Happening(_("Champions"), champions_line(each), each.tournament.channel)
                for each in won[:_LISTED]
            ),
        ]

    async def entered(self, interaction: Interaction) -> list[str]:
        return [
            f"🏆 {_line(each)}"
            for each in (await self.app.tournaments.entered(interaction.user.id))[:_LISTED]
        ]

    async def honours(self, interaction: Interaction, user: int) -> str | None:
        guild = actor(interaction).venue.guild
        if guild is None or not (titles := await self.app.tournaments.titles_of(guild, user)):
            return None
        named = [linked(each.tournament) for each in titles if _can_see(interaction, each.tournament)]
        return lines(ngettext("🏆 **{count} title**", "🏆 **{count} titles**", len(titles)), *named[:1])


async def setup(bot: Factorline) -> None:
    await bot.add_cog(TournamentListing(bot))
