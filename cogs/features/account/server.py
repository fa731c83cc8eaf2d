"""`/server`: for those who manage a server."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, ChannelType, app_commands
from discord.app_commands import AppCommandChannel

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.account.servers import ServerChoices
from bot.locales import N_, _
from bot.matches.model import Match
from bot.people import channels
from bot.people.person import mention
from bot.people.preferences import Server
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import CLOCKS, STYLES, described
from cogs.ui.parts import ServerPart, parts
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Block, Button, Screen, lines, route, small
from cogs.ui.speech import LANGUAGES, language_choice
from cogs.ui.words import game_with

_LISTED = 10


class _ChannelOption(app_commands.Transformer[Factorline]):
    """discord.py's own also lists media channels, which Discord's spec doesn't allow in an option."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        names = ("text", "news", "voice", "stage_voice", "forum", "category")
        return [ChannelType[name] for name in names]

    async def transform(self, interaction: Interaction, value: AppCommandChannel, /) -> AppCommandChannel:
        return value


Channel = app_commands.Transform[AppCommandChannel, _ChannelOption]


def _where(server: Server) -> str:
    if server.channels:
        return _("Games may start in: {channels}", channels=channels.named(server.channels))
    if server.closed:
        return _("Games may start in: **no channel**. Pick one with `allow_channel`, or use `all_channels`.")
    if server.barred:
        return _("Games may start in: **any channel** but {channels}", channels=channels.named(server.barred))
    return _("Games may start in: **any channel**")


def _screen(server: Server, of_features: Sequence[tuple[str, list[Button]]], heading: str) -> Screen:
    text = lines(
        f"### {heading}",
        _where(server),
        _("Default clock: **{clock}**", clock=_(CLOCKS[server.clock])),
        _("Default board: **{style}**", style=_(STYLES[server.style])),
        _("A thread for each game: **yes**") if server.threads else _("A thread for each game: **no**"),
        _("Ratings: **on**") if server.ratings else _("Ratings: **off**"),
        *(line for line, _buttons in of_features),
        _("Language of new games: **{language}**", language=_(LANGUAGES[language_choice(server.language)])),
        small(_("Change these, or end a stuck match, with the options of `/server`.")),
    )
    return Screen([text, *(buttons for _line, buttons in of_features)])


def _stuck_screen(open_matches: list[Match], user: int) -> Screen:
    player = mention(user)
    if not open_matches:
        raise Refusal(
            _(
                "{player} has no open match in this server. Name one of the stuck match's players.",
                player=player,
            ),
            code="no-match",
        )
    blocks: list[Block] = [
        lines(_("### {player}'s open matches", player=player), _("Ending one cancels it, and nobody loses."))
    ]
    for number, match in enumerate(open_matches[:_LISTED], start=1):
        blocks.append(f"**{number}.** {game_with(match, user)}")
        blocks.append(
            [Button(_("End match {number}", number=number), route("end", match.id), ButtonStyle.danger)]
        )
    return Screen(blocks)


class ServerSettings(Cog):
    @app_commands.command(description=N_("See or change this server's game settings, or end a stuck match"))
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @described(
        allow_channel=N_("Add a channel to those where games may start"),
        remove_channel=N_("Keep games out of a channel"),
        all_channels=N_("Let games start in every channel again"),
        clock=(N_("The default time for each turn"), CLOCKS),
        style=(N_("The default board"), STYLES),
        threads=N_("Whether each game gets a thread by default"),
        ratings=N_("Whether games here are rated"),
        puzzle_channel=N_("Post the daily puzzle in a channel, with who has solved it"),
        end_match=N_("Pick a player, to choose one of their matches to end"),
        language=(N_("The language of new games, and of other messages that everyone sees"), LANGUAGES),
    )
    async def server(
        self,
        interaction: Interaction,
        allow_channel: Channel | None = None,
        remove_channel: Channel | None = None,
        all_channels: bool | None = None,
        clock: str | None = None,
        style: str | None = None,
        threads: bool | None = None,
        ratings: bool | None = None,
        end_match: discord.User | None = None,
        language: str | None = None,
        puzzle_channel: Channel | None = None,
    ) -> None:
        named = (allow_channel, remove_channel)
        if any(channel and channel.type is ChannelType.category for channel in named):
            raise Refusal(_("That is a category. Pick one of the channels inside it."), code="a-category")
        for part in parts(self.bot, ServerPart):
            part.check_options(interaction)
        allowed, removed = (channel.id if channel else None for channel in named)
        chosen = ServerChoices(allowed, removed, all_channels, clock, style, threads, ratings, language)
        server = await self.app.account.change_server(actor(interaction), chosen)
        of_features = [await part.apply_options(interaction) for part in parts(self.bot, ServerPart)]
        if end_match:
            theirs = await self.app.matches.open_here(actor(interaction), end_match.id)
            await replies.show(interaction, _stuck_screen(theirs, end_match.id))
        else:
            only_looking = chosen == ServerChoices() and puzzle_channel is None
            heading = _("Server settings") if only_looking else _("✅ Settings saved")
            await replies.show(interaction, _screen(server, of_features, heading))

    @action("end")
    async def end(self, interaction: Interaction, match_id: int) -> None:
        await self.app.matches.end_stuck(actor(interaction), match_id)
        await replies.show(
            interaction, Screen([_("✅ That match is over. Its players can start a new one.")], GREEN)
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(ServerSettings(bot))
