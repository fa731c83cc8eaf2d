"""Joining a side, and closing its votes."""

from bot.client import Factorline, Interaction
from bot.matches import teams
from bot.store.jobs import Job, Kind
from cogs.boards import answers
from cogs.ui import replies
from cogs.ui.actions import Cog, action


class Teams(Cog):
    async def cog_load(self) -> None:
        self.app.scheduler.handle(Kind.VOTE, self._close_vote)

    async def _close_vote(self, job: Job) -> float | None:
        ballot = (await self.app.change(job.subject, teams.close_when_due, redraw=True)).match.ballot
        return ballot.closes if ballot else None

    @action("side")
    async def side(self, interaction: Interaction, match_id: int, name: str) -> None:
        await answers.change(
            interaction, match_id, lambda tx, match: teams.join(tx, match, interaction.user.id, name)
        )
        await replies.tell(
            interaction, f"You're in **{name}**! On your side's turn, pick a move on the board."
        )

    @action("count")
    async def count(self, interaction: Interaction, match_id: int, version: int) -> None:
        user = interaction.user.id
        await answers.act(
            interaction, match_id, lambda tx, match: teams.close_by_host(tx, match, user, version)
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Teams(bot))
