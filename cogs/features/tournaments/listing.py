"""The tournaments' lines of **This server**."""

from bot.client import Factorline
from bot.locales import _, ngettext
from bot.matches.model import Status
from cogs.features.tournaments.bracket import bracket_link
from cogs.ui.actions import Cog
from cogs.ui.parts import ActivityPart, Happening


class TournamentListing(Cog, ActivityPart):
    async def happenings(self, guild: int) -> list[Happening]:
        listed = []
        for each in await self.app.tournaments.unfinished(guild):
            stage = (
                ngettext("signing up, {count} so far", "signing up, {count} so far", len(each.entrants))
                if each.status is Status.WAITING
                else _("round {number} of {last}", number=each.round, last=each.rounds)
            )
            listed.append(Happening(_("Tournaments"), f"{bracket_link(each)} · {stage}", each.channel))
        return listed


async def setup(bot: Factorline) -> None:
    await bot.add_cog(TournamentListing(bot))
