"""`/tournament` and its controls."""

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.features.tournaments.model import KNOCKOUT, ROUND_ROBIN, Bracket
from bot.locales import N_, _, pgettext
from bot.matches.actions.challenges import Terms
from bot.matches.game.registry import GAMES
from cogs.delivery.courier import DiscordCourier
from cogs.features.tournaments.bracket import bracket_screen
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import CLOCKS, described
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Button, Screen, route

_FORMATS = {KNOCKOUT: N_("knockout"), ROUND_ROBIN: N_("round robin: everyone plays everyone")}
_FOR_TWO = {
    ladder: title for game in GAMES.values() if 2 in game.seats for ladder, title in game.ladders.items()
}
"""Every pairing is of two."""
_OPENINGS = {
    value: label for game in GAMES.values() for value, label in game.choices.get("opening", {}).items()
}


async def _show(interaction: Interaction, bracket: Bracket) -> None:
    if place.from_private_panel(interaction):
        await replies.show(interaction, Screen([_("✅ Done.")], GREEN))
    else:
        await replies.update(interaction, bracket_screen(bracket))


class Tournaments(Cog):
    @app_commands.command(description=N_("Open a knockout or a round robin for 3 to 32 players"))
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @described(
        game=(N_("Which game"), _FOR_TWO),
        format=(N_("How players meet"), _FORMATS),
        clock=(N_("Time for each turn"), {value: name for value, name in CLOCKS.items() if value != "off"}),
        opening=(
            N_("How play starts, in a game with a choice of openings (swap unless you choose)"),
            _OPENINGS,
        ),
    )
    async def tournament(
        self,
        interaction: Interaction,
        game: str = next(iter(_FOR_TWO)),
        format: str = KNOCKOUT,
        clock: str | None = None,
        opening: str = "swap",
        style: str | None = None,
        practice: bool = False,
        rated: bool = True,
    ) -> None:
        place.require_posting(interaction)
        terms = Terms(clock=clock, style=style, practice=practice, rated=rated)
        opened = await self.app.tournaments.open(
            actor(interaction), game, format, terms, {"opening": opening}
        )
        message = await replies.post(interaction, bracket_screen(opened))
        await self.app.tournaments.note_message(opened.tournament.id, message)

    @action("cup-join")
    async def join(self, interaction: Interaction, tournament_id: int) -> None:
        await _show(interaction, await self.app.tournaments.join(actor(interaction), tournament_id))

    @action("cup-start")
    async def start(self, interaction: Interaction, tournament_id: int) -> None:
        await _show(interaction, await self.app.tournaments.start(actor(interaction), tournament_id))

    @action("cup-leave")
    async def leave(self, interaction: Interaction, tournament_id: int) -> None:
        await _show(interaction, await self.app.tournaments.withdraw(actor(interaction), tournament_id))

    @action("cup-cancel")
    async def cancel(self, interaction: Interaction, tournament_id: int) -> None:
        await _show(interaction, await self.app.tournaments.call_off(actor(interaction), tournament_id))

    @action("cup-confirm")
    async def confirm(self, interaction: Interaction, tournament_id: int, wish: str) -> None:
        if wish == "leave":
            await self.app.tournaments.check_withdrawal(actor(interaction), tournament_id)
            question, yes = (
                _("Withdraw? You resign your current game and give away the rest."),
                pgettext("from a tournament", "Yes, withdraw"),
            )
        else:
            await self.app.tournaments.check_calling_off(actor(interaction), tournament_id)
            question, yes = (
                _("Call off the whole tournament? Games in play are cancelled."),
                _("Yes, call it off"),
            )
        button = Button(yes, route(f"cup-{wish}", tournament_id), ButtonStyle.danger)
        await replies.show(interaction, Screen([question, [button]]))


class _Courier(DiscordCourier):
    async def show_bracket(self, bracket: Bracket) -> int:
        tournament = bracket.tournament
        where = tournament.guild, tournament.channel, tournament.message
        return await self._sender.keep_showing(bracket_screen(bracket), *where, f"tournament {tournament.id}")


async def setup(bot: Factorline) -> None:
    bot.app.employ_for(bot.app.tournaments.feature, _Courier(bot))
    await bot.add_cog(Tournaments(bot))
