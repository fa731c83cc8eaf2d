"""`/games`: all of a player's matches, wherever they are."""

from discord import app_commands

from bot.client import Factorline, Interaction
from bot.games.registry import GAMES
from bot.locales import N_, _, either
from bot.matches import finding
from bot.matches.model import Status
from bot.matches.snapshot import Snapshot
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Screen, lines, pager, route, small
from cogs.ui.words import game_with, soon

_PAGE = 10


def _line(snapshot: Snapshot, user: int) -> str:
    match, timetable = snapshot.match, snapshot.timetable
    detail = _("Not started yet") if match.status is Status.WAITING else _("No clock")
    if timetable and timetable.clock:
        detail = _("Time runs out {when}", when=soon(timetable.deadline))
    elif match.mover and match.mover.level:
        detail = _("The computer is thinking")
    return lines(game_with(match, user), small(detail))


class Games(Cog):
    @app_commands.command(description=N_("All your games, with those that wait for you first"))
    async def games(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @action("turns")
    async def turns(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @action("games")
    async def page(self, interaction: Interaction, page: int) -> None:
        user, mine = interaction.user.id, await self.app.matches.open_matches(actor(interaction))
        if not mine:
            commands = either(f"`/{game} challenge`" for game in GAMES)
            nothing = _("You have no games going. Start one with {commands}.", commands=commands)
            await replies.show(interaction, Screen([nothing]))
            return
        last = (len(mine) - 1) // _PAGE
        page = min(page, last)
        groups: dict[str, list[str]] = {}
        for each in mine[page * _PAGE : (page + 1) * _PAGE]:
            heading = _("Your turn") if finding.needs(each.match, user) else _("Waiting for others")
            groups.setdefault(heading, []).append(_line(each, user))
        sections = [lines(f"### {heading}", *listed) for heading, listed in groups.items()]
        await replies.show(interaction, Screen([*sections, pager(page, last, lambda to: route("games", to))]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Games(bot))
