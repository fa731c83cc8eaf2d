"""The daily puzzle's line of `/server`."""

import discord
from discord import app_commands

from bot.calendar import zone_label
from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.daily.model import Feed
from bot.locales import _
from cogs.features.daily.post import PuzzleCourier
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.parts import ServerPart
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Button, Screen, lines, route, small


def _daily_puzzle(feed: Feed | None, now: float) -> str:
    if feed is None:
        return _("Daily puzzle: **not posted**")
    where = _(
        "Daily puzzle: in {channel}, at midnight ({zone})",
        channel=f"<#{feed.channel}>",
        zone=zone_label(feed.zone),
    )
    if feed.is_idle(now):
        return lines(
            where, small(_("Paused, as nobody has played for a week. It goes on when someone does."))
        )
    refused = _(
        "The last post was refused or deleted. Check my permissions there, and pick the channel again."
    )
    return lines(where, small(refused) if feed.refused else None)


def _require_postable(interaction: Interaction, channel: app_commands.AppCommandChannel) -> None:
    if channel.type not in (discord.ChannelType.text, discord.ChannelType.news):
        raise Refusal(_("I can post the puzzle only in a text channel. Pick one."), code="not-a-text-channel")
    if interaction.guild_id is not None and interaction.client.holds(interaction.guild_id) is False:
        raise Refusal(
            _(
                "Only my commands are in this server. [Add the bot too]({link}) first.",
                link=f"<{interaction.client.invite}>",
            ),
            code="cannot-post",
        )
    permissions = place.cached_permissions(interaction.client, channel.id)
    if permissions and (missing := place.Abilities.under(permissions, in_thread=False).cannot_post_without):
        raise Refusal(
            _(
                "I need the **{permission}** permission in {channel}. Give it to me, or pick another.",
                permission=place.permission_name(missing),
                channel=channel.mention,
            ),
            code="cannot-post",
        )


class DailyPuzzleSetting(Cog, ServerPart):
    def check_options(self, interaction: Interaction) -> None:
        if channel := interaction.namespace.puzzle_channel:
            _require_postable(interaction, channel)

    async def apply_options(self, interaction: Interaction) -> tuple[str, list[Button]]:
        channel = interaction.namespace.puzzle_channel
        feed = await self.app.daily.choose_channel(actor(interaction), channel.id if channel else None)
        stop = [Button(_("Stop the daily puzzle"), route("stop-puzzles"))] if feed else []
        return _daily_puzzle(feed, self.app.clock()), stop

    @action("stop-puzzles")
    async def stop_puzzles(self, interaction: Interaction) -> None:
        await self.app.daily.stop(actor(interaction))
        stopped = _("✅ I'll post no more daily puzzles. `/lineoffour puzzle` still works.")
        await replies.show(interaction, Screen([stopped], GREEN))


async def setup(bot: Factorline) -> None:
    bot.app.employ_for(bot.app.daily.feature, PuzzleCourier(bot))
    await bot.add_cog(DailyPuzzleSetting(bot))
