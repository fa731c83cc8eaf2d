"""`/games`: all of a player's matches, wherever they are."""

from discord import app_commands

from bot.client import Factorline, Interaction
from bot.matches import finding
from bot.matches.model import Status
from bot.matches.snapshot import Snapshot
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.screen import Screen, pager, route
from cogs.ui.words import link, opponents, soon

_PAGE = 10


def _heading(taken: Snapshot, user: int) -> str:
    return "Your turn" if finding.needs(taken.match, user) else "Waiting for others"


def _line(taken: Snapshot, user: int) -> str:
    match, timetable = taken.match, taken.timetable
    detail = "Not started yet" if match.status is Status.WAITING else "No clock"
    if timetable and timetable.clock:
        detail = f"Time runs out {soon(timetable.deadline)}"
    elif match.mover and match.mover.level:
        detail = "The computer is thinking"
    return f"{link(match, match.title)} with {opponents(match, user)}\n-# {detail}"


class Games(Cog):
    @app_commands.command(description="All your games, with those that wait for you first")
    async def games(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @action("games")
    async def page(self, interaction: Interaction, page: int) -> None:
        user = interaction.user.id
        mine = await self.app.scan(lambda tx: finding.by_urgency(tx, user))
        if not mine:
            nothing = (
                "You have no games going. Start one with `/lineoffour challenge` or `/clanlines challenge`."
            )
            await replies.show(interaction, Screen([nothing]))
            return
        last = (len(mine) - 1) // _PAGE
        page = min(page, last)
        groups: dict[str, list[str]] = {}
        for taken in mine[page * _PAGE : (page + 1) * _PAGE]:
            groups.setdefault(_heading(taken, user), []).append(_line(taken, user))
        sections = ["\n".join([f"### {heading}", *lines]) for heading, lines in groups.items()]
        await replies.show(interaction, Screen([*sections, pager(page, last, lambda to: route("games", to))]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Games(bot))
