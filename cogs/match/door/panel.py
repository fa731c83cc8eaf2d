"""The panel of `/play`. What waits for the player comes first, and then the ways to start something."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.locales import _
from bot.matches.game.registry import GAMES
from bot.matches.inbox import Overview
from bot.matches.model import Match
from cogs.match.presenter import presenter_of
from cogs.match.screens import buttons
from cogs.match.screens.solo import Wishes
from cogs.match.surfaces import access
from cogs.ui import replies
from cogs.ui.parts import PlayPart, parts
from cogs.ui.place import actor, is_hushed, visit
from cogs.ui.screen import Block, Button, Menu, PersonPicker, Screen, choices, lines, route, rows, small

_TABLES_LISTED = 10
_RESUMABLE = 25


async def show(interaction: Interaction) -> None:
    overview = await interaction.client.app.inbox.overview(actor(interaction))
    features = parts(interaction.client, PlayPart)
    blocks = [
        _("## What shall we play?"),
        *[block for part in features for block in await part.waiting(interaction)],
        *_waiting(overview),
        *_computer(),
        *await _people(interaction, overview, features),
        *_on_my_own(features),
    ]
    await replies.show(interaction, Screen(blocks))


def _waiting(overview: Overview) -> list[Block]:
    unfinished = [buttons.resume(match) for match in overview.private_games[:_RESUMABLE]]
    return [
        [buttons.play_my_turns(overview.waiting)] if overview.waiting else None,
        *choices(_("Resume a private game…"), unfinished, most_buttons=1),
    ]


def _computer() -> list[Block]:
    games = [game for game in GAMES.values() if game.computer]
    if not games:
        return []
    usual = [Wishes.usual(next(iter(game.ladders))) for game in games]
    starts = [Button(each.title, route("solo", each), ButtonStyle.primary) for each in usual]
    return [
        lines(_("**Play the computer**"), small(_("It fits its level to you. Only you see it."))),
        *rows([*starts, Button(_("Options…"), route("solo-options", usual[0]))], 3),
    ]


async def _people(interaction: Interaction, overview: Overview, features: list[PlayPart]) -> list[Block]:
    if is_hushed(interaction):
        return [small(_("This server shows my messages only to you. To play a friend, use `/play` in a DM."))]
    if interaction.guild_id is None and not visit(interaction):
        return [small(_("To challenge a friend, use `/play` in a server that you share."))]
    tables = [table for table in overview.tables if access.can_see(interaction, table)][:_TABLES_LISTED]
    hosts = [table.host for table in tables if isinstance(table.host, int)]
    names = await interaction.client.app.names.of(interaction.guild_id, hosts)
    joins = [_join(table, names) for table in tables]
    company = [await part.company(interaction) for part in features] if actor(interaction).venue.guild else []
    ways = [button for _note, offered in company for button in offered]
    return [
        lines(_("**Play a friend**"), *(small(note) for note, _offered in company)),
        sorted(ways, key=lambda button: button.style is ButtonStyle.secondary),
        PersonPicker(_("Challenge someone…"), route("rival")),
        Menu(_("Join an open table ({count})…", count=len(joins)), joins) if joins else None,
    ]


def _join(table: Match, names: dict[int, str]) -> Button:
    host = names.get(table.host) if isinstance(table.host, int) else None
    label = _("{title} with {host}", title=table.title, host=host) if host else table.title
    return Button(label, route("sit", table.id))


def _on_my_own(features: list[PlayPart]) -> list[Block]:
    pastimes = [button for game in GAMES for button in presenter_of(game).pastimes()]
    pastimes += [
        *(button for part in features for button in part.pastimes()),
        Button(_("Learn to play"), route("learn"), emoji="🎓"),
        Button(_("My games"), route("games", 0), emoji="📋"),
    ]
    return [_("**More**"), *rows(pastimes, 2)]
