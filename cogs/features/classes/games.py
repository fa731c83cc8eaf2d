"""The one message of `/class play`: a roll call, and then all the tables."""

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.features.classes.games import GamesOverview
from bot.locales import _, ngettext, pgettext, series
from bot.locales.languages import in_language
from bot.locales.signs import separator
from bot.matches.game.registry import LADDERS
from bot.matches.model import Match
from bot.people.person import mention
from cogs.features.classes.invitation import inviting_strangers
from cogs.features.classes.members import confirm
from cogs.features.classes.words import title
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, GREY, Button, Screen, lines, route, small
from cogs.ui.words import name


def _table(match: Match) -> str:
    """One line, with each name once, so that 24 fit in a message."""
    result = match.result
    marked, sign = (result.winner, "🏆") if result else (match.state.to_move, "⏳")
    players = series(
        f"{sign} {name(match, seat)}" if seat == marked else name(match, seat)
        for seat in range(len(match.seats))
    )
    if result is None:
        state = ngettext("{count} move", "{count} moves", len(match.log))
    else:
        state = (
            pgettext("how a game ended", "stopped")
            if result.cancelled
            else pgettext("how a game ended", "draw")
            if result.winner is None
            else pgettext("how a game ended", "finished")
        )
    where = f"<#{match.channel}>" if match.parent else None
    return "- " + separator().join(filter(None, [players, state, where]))


def games_screen(overview: GamesOverview) -> Screen:
    with in_language(overview.group.language):
        return _games_screen(overview)


def _games_screen(overview: GamesOverview) -> Screen:
    games = overview.games
    heading = f"### {title(overview.group)}{separator()}{LADDERS[games.ladder]}"
    if games.matches:
        tables = lines(*map(_table, overview.matches))
        if overview.is_over:
            return Screen([heading, tables, _("All the games are over. Well played!")], GREY)
        key = _("Each table plays in its own thread. ⏳ shows whose turn it is.")
        return Screen(
            [heading, tables, small(key), [Button(_("End all games"), route("class-end-ask", games.id))]]
        )
    if games.called_off:
        return Screen([heading, _("This round was called off.")], GREY)
    here = _(
        "**Here ({number}):** {names}",
        number=len(overview.present),
        names=series(map(mention, overview.present)),
    )
    return Screen(
        [
            lines(heading, _("Tap **I'm here** for a quiz game.")),
            here if overview.present else None,
            [
                Button(_("I'm here"), route("class-here", games.id, 1), ButtonStyle.success),
                Button(_("Not this time"), route("class-here", games.id, 0)),
            ],
            small(_("For the tutor:")),
            [
                Button(
                    pgettext("learners to their tables", "Deal"),
                    route("class-deal", games.id),
                    ButtonStyle.primary,
                ),
                Button(_("Call off"), route("class-end-ask", games.id)),
            ],
        ]
    )


class ClassGamesControls(Cog):
    @action("class-here")
    async def attend(self, interaction: Interaction, games_id: int, is_present: int) -> None:
        async with inviting_strangers(interaction, games_id if is_present else None):
            overview = await self.app.classes.attend(
                actor(interaction), games_id, is_present=bool(is_present)
            )
            await replies.update(interaction, games_screen(overview))

    @action("class-deal")
    async def deal(self, interaction: Interaction, games_id: int) -> None:
        await replies.update(
            interaction, games_screen(await self.app.classes.deal(actor(interaction), games_id))
        )

    @action("class-end-ask")
    async def ask_ending(self, interaction: Interaction, games_id: int) -> None:
        await self.app.classes.check_ending(actor(interaction), games_id)
        yes = Button(_("Yes, end it"), route("class-end", games_id), ButtonStyle.danger)
        await confirm(interaction, _("End this round? Nobody loses, and answers so far still count."), yes)

    @action("class-end")
    async def end(self, interaction: Interaction, games_id: int) -> None:
        await self.app.classes.end_games(actor(interaction), games_id)
        await replies.show(interaction, Screen([_("✅ Done.")], GREEN))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(ClassGamesControls(bot))
