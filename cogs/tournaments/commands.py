"""`/tournament`, its controls, and the job that moves it along."""

from discord import ButtonStyle, app_commands
from msgspec.structs import replace

from bot import limits
from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.games import CLAN_LINES, LADDERS, LINE_OF_FOUR, LINE_OF_SIX
from bot.matches.model import Status
from bot.store import matches
from bot.store.jobs import Job, Kind
from bot.store.transaction import Transaction
from bot.tournaments import entries, running
from bot.tournaments.entries import Decision
from bot.tournaments.model import KNOCKOUT, ROUND_ROBIN, Tournament
from cogs.boards.starting import options_here
from cogs.delivery.boards import put
from cogs.delivery.sending import Code, Refused
from cogs.lineoffour.options import OPENINGS
from cogs.tournaments.screen import tournament_screen
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import CLOCKS, described
from cogs.ui.screen import GREEN, Button, Screen, render, route

_FORMATS = {KNOCKOUT: "knockout", ROUND_ROBIN: "round robin: everyone plays everyone"}
_CONFIRMATIONS = {
    "leave": ("Withdraw? You resign your current game and give away the rest.", "Yes, withdraw"),
    "cancel": ("Call off the whole tournament? Games in play are cancelled.", "Yes, call it off"),
}


def _screen(tx: Transaction, tournament: Tournament) -> Screen:
    in_play = [pairing.match for pairing in tournament.pairings if pairing.match and not pairing.settled]
    threads = {each.id: each.channel for each in matches.load_many(tx.db, in_play).values() if each.parent}
    return tournament_screen(tournament, threads)


class Tournaments(Cog):
    async def cog_load(self) -> None:
        self.app.scheduler.handle(Kind.TOURNAMENT, self._advance)

    async def _change(
        self, identity: int, decide: Decision, *, redraw: bool = True
    ) -> tuple[Tournament, Screen]:
        def work(tx: Transaction) -> tuple[Tournament, Screen]:
            tournament = entries.change(tx, identity, decide, redraw=redraw)
            return tournament, _screen(tx, tournament)

        return await self.app.write(work)

    async def _note_message(self, identity: int, message: int | None) -> None:
        await self._change(identity, lambda tx, old: replace(old, message=message), redraw=False)

    async def _advance(self, job: Job) -> float | None:
        tournament, screen = await self._change(job.subject, running.advance, redraw=False)
        identity = ("tournament", tournament.id, tournament.message)
        try:
            message = await put(self.bot, tournament.channel, tournament.message, lambda: screen, identity)
        except Refused as refusal:
            if refusal.code == Code.UNKNOWN_CHANNEL:
                await self._change(job.subject, running.cancel, redraw=False)
        else:
            if message != tournament.message:
                await self._note_message(job.subject, message)
        return tournament.created + limits.SIGN_UP_LIFE if tournament.status is Status.WAITING else None

    @app_commands.command(description="Open a knockout or a round robin for 3 to 32 players")
    @described(
        game=("Which game", LADDERS),
        format=("How players meet", _FORMATS),
        clock=("Time for each turn", {value: name for value, name in CLOCKS.items() if value != "off"}),
        opening=("Line of Four and Six: how play starts (swap unless you choose)", OPENINGS),
    )
    async def tournament(
        self,
        interaction: Interaction,
        game: str = "lineoffour",
        format: str = KNOCKOUT,
        clock: str | None = None,
        opening: str = "swap",
        style: str | None = None,
        practice: bool = False,
        rated: bool = True,
    ) -> None:
        place.require_server(interaction, "Tournaments run")
        place.require_posting(interaction)
        venue = place.venue(interaction)
        if venue.parent:
            raise Refusal("Each game gets a thread, so a tournament can't start in one. Try it in a channel.")
        chosen = {"clock": clock, "style": style, "practice": practice, "rated": rated}
        if game != CLAN_LINES.key:
            chosen |= {"opening": opening, "variant": "six" if game == LINE_OF_SIX else "four"}
        key, host = LINE_OF_FOUR.key if game == LINE_OF_SIX else game, interaction.user.id
        opened = await self.app.write(
            lambda tx: entries.open_new(tx, key, format, venue, host, options_here(tx, venue.guild, chosen))
        )
        sent = await interaction.response.send_message(**render(tournament_screen(opened, {})))
        await self._note_message(opened.id, sent.message_id)

    async def _act(self, interaction: Interaction, identity: int, decide: Decision) -> None:
        _, screen = await self._change(identity, decide)
        if replies.from_private_panel(interaction):
            await replies.show(interaction, Screen(["✅ Done."], GREEN))
        else:
            await interaction.response.edit_message(**render(screen))

    @action("cup-join")
    async def join(self, interaction: Interaction, identity: int) -> None:
        await self._act(interaction, identity, lambda tx, old: entries.join(tx, old, interaction.user.id))

    @action("cup-start")
    async def start(self, interaction: Interaction, identity: int) -> None:
        await self._act(interaction, identity, lambda tx, old: entries.start(tx, old, interaction.user.id))

    @action("cup-leave")
    async def leave(self, interaction: Interaction, identity: int) -> None:
        await self._act(interaction, identity, lambda tx, old: entries.withdraw(tx, old, interaction.user.id))

    @action("cup-cancel")
    async def cancel(self, interaction: Interaction, identity: int) -> None:
        user, manages = interaction.user.id, interaction.permissions.manage_guild
        await self._act(
            interaction, identity, lambda tx, old: entries.call_off(tx, old, user, manages_server=manages)
        )

    @action("cup-confirm")
    async def confirm(self, interaction: Interaction, identity: int, deed: str) -> None:
        user, manages = interaction.user.id, interaction.permissions.manage_guild
        tournament = await self.app.write(lambda tx: entries.lock(tx, identity))
        if deed == "leave":
            entries.check_withdrawal(tournament, user)
        else:
            entries.check_calling_off(tournament, user, manages_server=manages)
        question, yes = _CONFIRMATIONS[deed]
        await replies.show(
            interaction, Screen([question, [Button(yes, route(f"cup-{deed}", identity), ButtonStyle.danger)]])
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Tournaments(bot))
