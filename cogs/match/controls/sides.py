"""Team games, for every game: what `teams` and `captain` share, and the controls for who is on a side."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.locales import N_, _, ngettext
from bot.matches.actions import teams
from bot.matches.actions.finding import ById
from bot.matches.game.registry import GAMES
from bot.matches.model import JoinRequest, Match, Seat
from bot.people.person import mention
from cogs.match.controls import which
from cogs.match.surfaces import board, receipts
from cogs.match.surfaces.choice import show_match
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import Option
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Button, Screen, lines, route, small

_VOTES = {
    "30s": N_("30 seconds"),
    "1m": N_("1 minute"),
    "2m": N_("2 minutes"),
    "5m": N_("5 minutes"),
    "1h": N_("1 hour"),
    "1d": N_("1 day"),
}
OPTIONS: dict[str, Option] = {
    "role1": N_("The role that plays as the first side. Leave out the roles for Join buttons"),
    "role2": N_("The role that plays as the second side"),
    "role3": N_("The role that plays as a third side"),
    "role4": N_("The role that plays as a fourth side"),
    "vote": (N_("Time for each vote (1 minute unless you choose)"), _VOTES),
    "captains": N_("A captain moves for each side, instead of a vote"),
    "first": (
        N_("Who moves first"),
        {"random": N_("random"), "me": N_("the first side"), "them": N_("the second side")},
    ),
    "player": N_("The side's new captain"),
}


def seats(
    interaction: Interaction, game: str, roles: Sequence[discord.Role | None], count: int | None = None
) -> list[Seat]:
    named = [role.id for role in roles if role]
    return teams.seats_for(GAMES[game], actor(interaction).venue, named, count)


async def name_captain(interaction: Interaction, game: str, player: discord.User) -> None:
    meant = await which.match_meant(interaction, game)
    named = await interaction.client.app.matches.name_captain(
        actor(interaction), meant, player.id, place.roles_of(player)
    )
    await show_match(interaction, named)


def _after_joining(match: Match, user: int, key: str) -> str:
    team = teams.team_name(key)
    if match.seat_of(user) is not None:
        return _("You're in **{team}**! On your side's turn, pick a move on the board.", team=team)
    return _(
        "🙋 The game has started, so the captain of **{team}** decides who joins. "
        "I've asked them, and will tell you their answer.",
        team=team,
    )


def _next_request(match: Match, waiting: Sequence[JoinRequest], done: str | None = None) -> Screen:
    if not waiting:
        return Screen([lines(done, _("Nobody is waiting to join your side."))], GREEN)
    user, more = waiting[0].user, len(waiting) - 1
    question = _("🙋 **Let {player} join your side?** They would see its cards.", player=mention(user))
    others = ngettext("{count} more is waiting.", "{count} more are waiting.", more)
    answers = [
        Button(_("Let them in"), route("let-in", match.id, user), ButtonStyle.success),
        Button(_("Decline"), route("keep-out", match.id, user)),
    ]
    return Screen([done, lines(question, small(others) if more else None), answers])


class Sides(Cog):
    @action("side")
    async def join(self, interaction: Interaction, match_id: int, team: str) -> None:
        joined = await self.app.matches.join_side(actor(interaction), ById(match_id), team)
        await replies.show(
            interaction, Screen([_after_joining(joined.match, interaction.user.id, team)], accent=None)
        )
        board.lend_token(interaction, joined.match)
        await receipts.replace(interaction, joined.match)

    @action("requests")
    async def requests(self, interaction: Interaction, match_id: int) -> None:
        match, waiting = await self.app.matches.join_requests(actor(interaction), ById(match_id))
        await replies.show(interaction, _next_request(match, waiting))

    @action("let-in")
    async def let_in(self, interaction: Interaction, match_id: int, user: int) -> None:
        done = _("✅ {player} is on your side now.", player=mention(user))
        await self._answer(interaction, match_id, user, done, welcome=True)

    @action("keep-out")
    async def keep_out(self, interaction: Interaction, match_id: int, user: int) -> None:
        done = _("You said no to {player}.", player=mention(user))
        await self._answer(interaction, match_id, user, done, welcome=False)

    async def _answer(
        self, interaction: Interaction, match_id: int, user: int, done: str, *, welcome: bool
    ) -> None:
        match = (
            await self.app.matches.answer_request(actor(interaction), ById(match_id), user, welcome)
        ).match
        await replies.show(interaction, _next_request(match, match.requests_to(interaction.user.id), done))
        board.lend_token(interaction, match)

    @action("leave-side")
    async def leave(self, interaction: Interaction, match_id: int) -> None:
        left = await self.app.matches.leave_side(actor(interaction), ById(match_id))
        await replies.tell(interaction, _("You've left your side. You can join one again at any time."))
        board.lend_token(interaction, left.match)
        await receipts.replace(interaction, left.match)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Sides(bot))
