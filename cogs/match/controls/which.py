"""Finds the match that a typed command means, or asks which and then runs the command on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.locales import _, ngettext
from bot.matches.actions.finding import ById, needs
from bot.matches.inbox import QueueSpot
from bot.matches.model import Match, Status
from cogs.match.screens.desk_address import DeskAddress
from cogs.match.surfaces import access, desk_boards
from cogs.match.surfaces.desk import Desk
from cogs.ui import phone, replies
from cogs.ui.actions import Answered, Cog, action
from cogs.ui.exchange import exchange
from cogs.ui.paging import Cutter
from cogs.ui.place import actor
from cogs.ui.put_off import put_off, take_up
from cogs.ui.screen import Block, Button, Screen, lines, route, small
from cogs.ui.words import game_with, soon

_ROOM = 470
"""In pixels, for the games to pick from."""


async def match_meant(interaction: Interaction, game: str, *, or_finished: bool = False) -> ById:
    app = interaction.client.app
    if picked := exchange(interaction).meant:
        match = (await app.matches.look(actor(interaction), ById(picked, typed=True))).match
    else:
        meaning = await app.meanings.of_command(actor(interaction), game, or_finished=or_finished)
        if meaning.meant is None:
            await _ask(interaction, meaning.in_play, partial(_to_play, asked=put_off(interaction)))
            raise Answered
        match = meaning.meant
    return await reach(interaction, match)


async def reach(interaction: Interaction, match: Match) -> ById:
    """A match in another channel is played as at a desk, so nothing of it is posted here."""
    if match.channel != interaction.channel_id and not match.private:
        exchange(interaction).elsewhere = await access.actor_at(interaction, match)
        exchange(interaction).surface = Desk(interaction, DeskAddress(match.id, QueueSpot()))
    return ById(match.id, typed=True)


async def _ask(
    interaction: Interaction, matches: Sequence[Match], offer: Callable[[Match, int], tuple[str, Button]]
) -> None:
    cutter = replace(
        await Cutter.of(interaction.client, interaction.guild_id, matches), width=phone.WIDTH_IN_A_FRAME
    )
    offers = []
    for match in matches:
        text, button = offer(match, interaction.user.id)
        offers.append((lines(text, _how_far(match)), button))
    heights = accumulate(cutter.height([text, [button]]) for text, button in offers)
    listed = offers[: sum(each <= _ROOM for each in heights)]
    more = len(offers) - len(listed)
    rest = ngettext(
        "There is {count} more. Open it from `/games`.",
        "There are {count} more. Open them from `/games`.",
        more,
    )
    if len(offers) == 1:
        question = _("**Do you mean this one?** Nothing has changed yet.")
    else:
        question = _("**Which one do you mean?** Nothing has changed yet.")
    blocks: list[Block] = [block for text, button in listed for block in (text, [button])]
    await replies.show(interaction, Screen([question, *blocks, small(rest) if more else None]))


def _how_far(match: Match) -> str | None:
    """Tells apart two games against the same opponent."""
    if match.status is not Status.ACTIVE:
        return None
    return small(_("Move {number}, last active {when}", number=len(match.log) + 1, when=soon(match.updated)))


def _to_play(match: Match, user: int, asked: int) -> tuple[str, Button]:
    game = game_with(match, user)
    text = (
        _("It's your turn in {game}.", game=game)
        if needs(match, user)
        else _("You're playing {game}.", game=game)
    )
    return text, Button(_("This one"), route("mean", match.id, asked), ButtonStyle.primary)


def _to_leave(match: Match, user: int) -> tuple[str, Button]:
    game = game_with(match, user)
    if match.status is Status.ACTIVE:
        resign = Button(_("Resign this game"), route("resign", match.id), ButtonStyle.danger)
        return _("You're playing {game}.", game=game), resign
    if user == match.host:
        withdraw = Button(_("Withdraw this invitation"), route("withdraw", match.id))
        return _("You have an invitation out: {game}.", game=game), withdraw
    if match.has_teams:
        leave = Button(_("Leave my team"), route("give-up", match.id))
        return _("You have joined {game}.", game=game), leave
    label = _("Leave this table") if match.open_table else _("Decline this invitation")
    return _("You're invited to {game}.", game=game), Button(label, route("decline", match.id))


async def ask_which_to_leave(interaction: Interaction, matches: Sequence[Match]) -> None:
    await _ask(interaction, matches, _to_leave)


class Which(Cog):
    @action("mean")
    async def mean(self, interaction: Interaction, match_id: int, asked: int) -> None:
        match = (await self.app.matches.look(actor(interaction), ById(match_id))).match
        exchange(interaction).meant = match_id
        if not await take_up(interaction, asked):
            at = DeskAddress(match_id, None if match.private else QueueSpot())
            await desk_boards.desk(interaction, at, _("That was a while ago, so nothing was played."))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Which(bot))
