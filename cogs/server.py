"""`/server`: for those who manage a server."""

import discord
from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.matches import turns
from bot.matches.model import Ending, Match
from bot.people import servers
from bot.people.preferences import Server
from bot.store import matches
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import CLOCKS, STYLES, described
from cogs.ui.screen import GREEN, Block, Button, Screen, route
from cogs.ui.words import link, opponents

_LISTED = 10


def _require_manager(interaction: Interaction) -> int:
    guild = place.require_server(interaction, "That works")
    if not interaction.permissions.manage_guild:
        raise Refusal("That needs the **Manage Server** permission. Ask someone who has it.")
    return guild


def _screen(server: Server, heading: str) -> Screen:
    channels = ", ".join(f"<#{channel}>" for channel in server.channels) or "**any channel**"
    return Screen(
        [
            f"### {heading}\nGames may start in: {channels}\nDefault clock: **{CLOCKS[server.clock]}**\n"
            f"Default board: **{STYLES[server.style]}**\n"
            f"A thread for each game: **{'yes' if server.threads else 'no'}**\n"
            f"Ratings: **{'on' if server.ratings else 'off'}**\n"
            "-# Change these, or end a stuck match, with the options of `/server`."
        ]
    )


def _stuck_screen(open_matches: list[Match], user: int) -> Screen:
    if not open_matches:
        raise Refusal(f"<@{user}> has no open match in this server. Name one of the stuck match's players.")
    blocks: list[Block] = [f"### <@{user}>'s open matches\nEnding one cancels it, and nobody loses."]
    for number, match in enumerate(open_matches[:_LISTED], start=1):
        blocks.append(f"**{number}.** {link(match, match.title)} with {opponents(match, user)}")
        blocks.append([Button(f"End match {number}", route("end", match.id), ButtonStyle.danger)])
    return Screen(blocks)


class ServerSettings(Cog):
    @app_commands.command(description="See or change this server's game settings, or end a stuck match")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.guild_only()
    @described(
        allow_channel="Add a channel to those where games may start",
        remove_channel="Take a channel off that list",
        all_channels="Let games start in every channel again",
        clock=("The default time for each turn", CLOCKS),
        style=("The default board", STYLES),
        threads="Whether each game gets a thread by default",
        ratings="Whether games here are rated",
        end_match="Pick a player, to choose one of their matches to end",
    )
    async def server(
        self,
        interaction: Interaction,
        allow_channel: app_commands.AppCommandChannel | None = None,
        remove_channel: app_commands.AppCommandChannel | None = None,
        all_channels: bool | None = None,
        clock: str | None = None,
        style: str | None = None,
        threads: bool | None = None,
        ratings: bool | None = None,
        end_match: discord.User | None = None,
    ) -> None:
        guild = _require_manager(interaction)
        if allow_channel and allow_channel.type is discord.ChannelType.category:
            raise Refusal("That is a category. Pick one of the channels inside it.")
        chosen = {name: getattr(value, "id", value) for name, value in interaction.namespace}
        server = await self.app.write(lambda tx: servers.update(tx, guild, chosen))
        if end_match is None:
            await replies.show(
                interaction, _screen(server, "✅ Settings saved" if chosen else "Server settings")
            )
            return
        theirs = await self.app.read(lambda tx: matches.open_for(tx.db, end_match.id))
        here = sorted(
            (m for m in theirs if m.guild == guild), key=lambda m: m.channel != interaction.channel_id
        )
        await replies.show(interaction, _stuck_screen(here, end_match.id))

    @action("end")
    async def end(self, interaction: Interaction, match_id: int) -> None:
        _require_manager(interaction)
        await self.app.change(match_id, lambda tx, match: turns.cancel(match, Ending.MODERATOR), redraw=True)
        await replies.show(
            interaction, Screen(["✅ That match is over. Its players can start a new one."], GREEN)
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(ServerSettings(bot))
