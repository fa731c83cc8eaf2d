"""`/tournament` and its controls."""

import asyncio

from discord import ButtonStyle, app_commands

from bot import limits
from bot.client import Factorline, Interaction
from bot.features.tournaments.model import KNOCKOUT, LEAGUE, ROUND_ROBIN, Bracket
from bot.locales import N_, _, pgettext
from bot.matches.actions.challenges import Terms
from bot.matches.game.registry import GAMES
from bot.matches.model import Status
from cogs.delivery.courier import DiscordCourier
from cogs.features.tournaments.bracket import bracket_screen, details_screen
from cogs.features.tournaments.words import champions_line, outlook
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import CLOCKS, described
from cogs.ui.outgoing import MAY_BE_THE_PICTURE, Refused
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Button, Screen, lines, route

_FORMATS = {
    KNOCKOUT: N_("knockout"),
    ROUND_ROBIN: N_("round robin: everyone plays everyone"),
    LEAGUE: N_("league: divisions, in seasons that start by themselves"),
}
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
        # A tap changes only a sign-up, or starts the games. Any picture comes with the job's redraw.
        await replies.update(interaction, bracket_screen(bracket, pictures=False))


async def _show_entry(interaction: Interaction, bracket: Bracket, said: str) -> None:
    """A running league's message names only its top division, so they get a word of their own."""
    tournament = bracket.tournament
    if tournament.seasons and tournament.status is Status.ACTIVE:
        await replies.show(interaction, Screen([lines(said, outlook(tournament.seasons))], GREEN))
    else:
        await _show(interaction, bracket)


class Tournaments(Cog):
    @app_commands.command(description=N_("Open a knockout, a round robin or a league"))
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @described(
        game=(N_("Which game"), _FOR_TWO),
        format=(N_("How players meet"), _FORMATS),
        clock=(N_("Time for each turn"), {value: name for value, name in CLOCKS.items() if value != "off"}),
        opening=(
            N_("How play starts, in a game with a choice of openings (swap unless you choose)"),
            _OPENINGS,
        ),
        name=N_("What it is called, such as Spring Cup"),
        rounds=N_("In Clan Lines, how many turns each player has (12 unless you choose)"),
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
        name: app_commands.Range[str, 1, limits.TOURNAMENT_NAME] | None = None,
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
    ) -> None:
        place.require_posting(interaction)
        terms = Terms(clock=clock, style=style, practice=practice, rated=rated)
        opened = await self.app.tournaments.open(
            actor(interaction), game, format, terms, {"opening": opening, "rounds": rounds}, name
        )
        message = await replies.post(interaction, bracket_screen(opened, pictures=False))
        await self.app.tournaments.note_message(opened.tournament.id, message)

    @action("cup-join")
    async def join(self, interaction: Interaction, tournament_id: int) -> None:
        joined = await self.app.tournaments.join(actor(interaction), tournament_id)
        await _show_entry(interaction, joined, _("✅ You're in from the next season on."))

    @action("cup-start")
    async def start(self, interaction: Interaction, tournament_id: int) -> None:
        await _show(interaction, await self.app.tournaments.start(actor(interaction), tournament_id))

    @action("cup-leave")
    async def leave(self, interaction: Interaction, tournament_id: int) -> None:
        left = await self.app.tournaments.withdraw(actor(interaction), tournament_id)
        await _show_entry(
            interaction, left, _("✅ You're out of the next season. This season's games go on.")
        )

    @action("cup-cancel")
    async def cancel(self, interaction: Interaction, tournament_id: int) -> None:
        await _show(interaction, await self.app.tournaments.call_off(actor(interaction), tournament_id))

    @action("cup-confirm")
    async def confirm(self, interaction: Interaction, tournament_id: int, wish: str) -> None:
        if wish == "leave":
            await self.app.tournaments.check_withdrawal(actor(interaction), tournament_id)
            question, yes = (
                _("Withdraw? You lose your games in play and give away the rest."),
                pgettext("from a tournament", "Yes, withdraw"),
            )
        else:
            await self.app.tournaments.check_calling_off(actor(interaction), tournament_id)
            question, yes = (
                _("Call off the whole tournament? Games in play are cancelled."),
                _("Yes, call it off"),
            )
        button = Button(yes, route(f"cup-{wish}", tournament_id), ButtonStyle.danger)
        await replies.show(interaction, Screen([question, [button, Button(_("Cancel"), route("cup-keep"))]]))

    @action("cup-keep")
    async def keep(self, interaction: Interaction) -> None:
        await replies.show(interaction, Screen([_("Nothing has changed. Play on!")], GREEN))

    @action("cup-details")
    async def details(self, interaction: Interaction, tournament_id: int, season: int, level: int) -> None:
        reader = actor(interaction)
        found = await self.app.tournaments.details(reader, tournament_id, season, level)
        style = (await place.own_style(interaction)).possible(pictures=place.abilities(interaction).pictures)
        is_host = reader.manages_server or reader.user == found.tournament.host
        await replies.show(
            interaction, await asyncio.to_thread(details_screen, found, style, is_host=is_host)
        )

    @action("cup-champions")
    async def champions(self, interaction: Interaction) -> None:
        """Of this channel alone, which the reader can see."""
        assert interaction.guild_id is not None
        titles = await self.app.tournaments.champions(interaction.guild_id, interaction.channel_id)
        listed = lines(*(f"- {champions_line(title)}" for title in titles)) or _(
            "Nobody has won one here yet."
        )
        await replies.show(interaction, Screen([lines("### " + _("Champions"), listed)]), new=True)

    @action("cup-results")
    async def results(self, interaction: Interaction, tournament_id: int) -> None:
        place.require_attaching(interaction)
        await replies.think(interaction, new=True)
        file = await self.app.tournaments.results(actor(interaction), tournament_id, interaction.locale.value)
        await replies.attach(
            interaction, _("Here are all the results, one game to a row."), file.name, file.data
        )


class _Courier(DiscordCourier):
    async def show_bracket(self, bracket: Bracket) -> int:
        try:
            return await self._show(
                bracket, pictures=bracket.tournament.guild not in self._bot.uploads_refused
            )
        except Refused as refusal:
            if refusal.code not in MAY_BE_THE_PICTURE:
                raise
        return await self._show(bracket, pictures=False)

    async def _show(self, bracket: Bracket, *, pictures: bool) -> int:
        tournament = bracket.tournament
        permissions = place.cached_permissions(self._bot, tournament.channel)
        may_attach = permissions is None or permissions.attach_files
        screen = await asyncio.to_thread(bracket_screen, bracket, pictures=pictures and may_attach)
        where = tournament.guild, tournament.channel, tournament.message
        return await self._sender.keep_showing(screen, *where, f"tournament {tournament.id}")


async def setup(bot: Factorline) -> None:
    bot.app.employ_for(bot.app.tournaments.feature, _Courier(bot))
    await bot.add_cog(Tournaments(bot))
