"""The controls that get a match going."""

from bot.client import Factorline, Interaction
from bot.matches import lobby
from bot.matches.model import Match, Seat
from bot.store.jobs import Job, Kind
from bot.store.transaction import Transaction
from cogs.boards import answers, starting
from cogs.ui import place
from cogs.ui.actions import Cog, action


class Invitations(Cog):
    async def cog_load(self) -> None:
        self.app.scheduler.handle(Kind.EXPIRY, self._expire)

    async def _expire(self, job: Job) -> None:
        await self.app.change(job.subject, lobby.expire, redraw=True)

    @action("accept")
    async def accept(self, interaction: Interaction, match_id: int) -> None:
        await answers.act(
            interaction, match_id, lambda tx, match: lobby.accept(tx, match, interaction.user.id)
        )

    @action("decline")
    async def decline(self, interaction: Interaction, match_id: int) -> None:
        await answers.act(
            interaction, match_id, lambda tx, match: lobby.back_out(tx, match, interaction.user.id)
        )

    @action("withdraw")
    async def withdraw(self, interaction: Interaction, match_id: int) -> None:
        def decide(tx: Transaction, match: Match) -> Match:
            lobby.require_host(match, interaction.user.id, "withdraw it")
            return lobby.back_out(tx, match, interaction.user.id)

        await answers.act(interaction, match_id, decide)

    @action("join")
    async def join(self, interaction: Interaction, match_id: int) -> None:
        await answers.act(interaction, match_id, lambda tx, match: lobby.join(tx, match, interaction.user.id))

    @action("start")
    async def start(self, interaction: Interaction, match_id: int) -> None:
        await answers.act(
            interaction, match_id, lambda tx, match: lobby.start_by_host(tx, match, interaction.user.id)
        )

    @action("clan")
    async def clan(self, interaction: Interaction, match_id: int, clan: str) -> None:
        user = interaction.user.id
        await answers.act(interaction, match_id, lambda tx, match: lobby.pick_clan(tx, match, user, clan))

    @action("fill")
    async def fill(self, interaction: Interaction, match_id: int, seat: int, level: str) -> None:
        user = interaction.user.id
        await answers.act(
            interaction, match_id, lambda tx, match: lobby.add_computer(tx, match, user, seat, level)
        )

    @action("table")
    async def table(self, interaction: Interaction, game: str) -> None:
        place.require_server(interaction, "Tables work")
        await starting.open_match(interaction, game, [Seat(interaction.user.id)])

    @action("quick")
    async def quick(self, interaction: Interaction, game: str, level: str) -> None:
        await starting.open_match(
            interaction, game, [Seat(interaction.user.id), Seat(level=level)], first="me"
        )

    @action("rematch")
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        venue = place.venue(interaction)
        await starting.announce(
            interaction, lambda tx: lobby.rematch(tx, match_id, interaction.user.id, venue)
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Invitations(bot))
