"""Finds the match that a typed command means, or asks which and then runs the command on it."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, cast

from cachetools import TTLCache
from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.matches.actions.finding import ById, needs
from bot.matches.inbox import QueueSpot
from bot.matches.meaning import JUST_NOW
from bot.matches.model import Match, Status
from cogs.match.screens.desk_address import DeskAddress
from cogs.match.surfaces import access, desk_boards
from cogs.match.surfaces.desk import Desk
from cogs.ui import replies
from cogs.ui.actions import Answered, Cog, action
from cogs.ui.exchange import exchange
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, route
from cogs.ui.words import game_with

_MOST_LISTED = 6
_MOST_WAITING = 1000


async def match_meant(interaction: Interaction, game: str, *, or_finished: bool = False) -> ById:
    app = interaction.client.app
    if picked := exchange(interaction).meant:
        match = (await app.matches.look(actor(interaction), ById(picked, typed=True))).match
    else:
        meaning = await app.meanings.of_command(actor(interaction), game, or_finished=or_finished)
        if meaning.meant is None:
            await cast(Which, interaction.client.get_cog(Which.__name__)).ask(interaction, meaning.in_play)
            raise Answered
        match = meaning.meant
    return await reach(interaction, match)


async def reach(interaction: Interaction, match: Match) -> ById:
    """A match in another channel is played as at a desk, so nothing of it is posted here."""
    if match.channel != interaction.channel_id and not match.private:
        exchange(interaction).elsewhere = await access.actor_at(interaction, match)
        exchange(interaction).surface = Desk(interaction, DeskAddress(match.id, QueueSpot()))
    return ById(match.id, typed=True)


def _question(choices: Sequence[list[Block]]) -> Screen:
    listed = (block for choice in choices[:_MOST_LISTED] for block in choice)
    return Screen([_("**Which one do you mean?** Nothing has changed yet."), *listed])


def _to_play(match: Match, user: int, asked: int) -> list[Block]:
    game = game_with(match, user)
    text = (
        _("It's your turn in {game}.", game=game)
        if needs(match, user)
        else _("You're playing {game}.", game=game)
    )
    return [text, [Button(_("This one"), route("mean", match.id, asked), ButtonStyle.primary)]]


def _to_leave(match: Match, user: int) -> list[Block]:
    game = game_with(match, user)
    if match.status is Status.ACTIVE:
        resign = Button(_("Resign this game"), route("resign", match.id), ButtonStyle.danger)
        return [_("You're playing {game}.", game=game), [resign]]
    if user == match.host:
        withdraw = Button(_("Withdraw this invitation"), route("withdraw", match.id))
        return [_("You have an invitation out: {game}.", game=game), [withdraw]]
    if match.has_teams:
        leave = Button(_("Leave my team"), route("give-up", match.id))
        return [_("You have joined {game}.", game=game), [leave]]
    label = _("Leave this table") if match.open_table else _("Decline this invitation")
    return [_("You're invited to {game}.", game=game), [Button(label, route("decline", match.id))]]


def which_to_leave(matches: Sequence[Match], user: int) -> Screen:
    return _question([_to_leave(match, user) for match in matches])


class Which(Cog):
    def __init__(self, bot: Factorline) -> None:
        super().__init__(bot)
        self._waiting = TTLCache[int, Callable[[Interaction], Awaitable[object]]](
            _MOST_WAITING, JUST_NOW, self.app.clock
        )
        """Commands, by the interaction that brought each."""

    async def ask(self, interaction: Interaction, matches: Sequence[Match]) -> None:
        command = cast(app_commands.Command[Any, ..., Any], interaction.command)
        run: Callable[..., Awaitable[object]] = command.callback
        self._waiting[interaction.id] = partial(run, command.binding, **dict(iter(interaction.namespace)))
        choices = [_to_play(match, interaction.user.id, interaction.id) for match in matches]
        await replies.show(interaction, _question(choices))

    @action("mean")
    async def mean(self, interaction: Interaction, match_id: int, asked: int) -> None:
        match = (await self.app.matches.look(actor(interaction), ById(match_id))).match
        if command := self._waiting.pop(asked, None):
            exchange(interaction).meant = match_id
            await command(interaction)
        else:
            at = DeskAddress(match_id, None if match.private else QueueSpot())
            await desk_boards.desk(interaction, at, _("That was a while ago, so nothing was played."))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Which(bot))
