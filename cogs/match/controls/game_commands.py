"""The commands that every game has."""

from collections.abc import Sequence
from typing import ClassVar

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import Interaction
from bot.errors import Refusal
from bot.locales import N_, _
from bot.matches.actions import agreements
from bot.matches.actions.challenges import Terms
from bot.matches.actions.finding import Here
from bot.matches.game.game import GameOptions, OptionsT, Request
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Seat, Status
from bot.matches.snapshot import Snapshot
from bot.people.downloads import as_json
from cogs.match.controls import moving, starting
from cogs.match.presenter import presenter_of
from cogs.match.screens.solo import Wishes
from cogs.match.surfaces.choice import show_match
from cogs.ui import replies
from cogs.ui.actions import Cog
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, route
from cogs.ui.words import game_with
from rules.game import MoveT, StateT


def first_game(game: str) -> list[Button]:
    """The button that starts a private game against the easiest computer, if there is one."""
    if GAMES[game].computer is None:
        return []
    return [Button(_("Play the computer"), route("solo", Wishes.easiest(GAMES[game])), ButtonStyle.success)]


def rules_screen(game: str) -> Screen:
    learn = Button(_("Learn by playing"), route("tutorial", game, 0), ButtonStyle.primary)
    return Screen([presenter_of(game).rules(), [learn] if GAMES[game].tutorial else None, first_game(game)])


class GameCommands(Cog, commands.GroupCog):
    key: ClassVar[str]
    """Its game's."""

    @property
    def here(self) -> Here:
        return Here(self.key)

    async def open(
        self, interaction: Interaction, seats: Sequence[Seat], terms: Terms, options: GameOptions
    ) -> None:
        await starting.open_match(interaction, self.key, seats, terms, options)

    async def play(self, interaction: Interaction, request: Request[StateT, MoveT, OptionsT]) -> None:
        await moving.show_outcome(
            interaction, await self.app.matches.play(actor(interaction), self.here, request)
        )

    async def propose(self, interaction: Interaction, kind: str) -> None:
        await show_match(interaction, await self.app.matches.propose(actor(interaction), self.here, kind))

    async def on_move(self, interaction: Interaction) -> Snapshot | None:
        """For autocomplete: the caller's match, if it is their turn."""
        try:
            seen = await self.app.matches.look(actor(interaction), self.here)
        except Refusal:
            return None
        match, player = seen.match, actor(interaction)
        seat = match.seat_seen_by(player.user, player.roles)
        return seen if match.mover and seat == match.state.to_move else None

    @app_commands.command(description=N_("Bring your match's board back to the bottom of the channel"))
    async def board(self, interaction: Interaction) -> None:
        await show_match(interaction, await self.app.matches.look(actor(interaction), self.here))

    @app_commands.command(description=N_("How to play, in a minute"))
    async def rules(self, interaction: Interaction) -> None:
        await replies.show(interaction, rules_screen(self.key))

    @app_commands.command(description=N_("Give up your match here, or withdraw or decline an invitation"))
    async def resign(self, interaction: Interaction) -> None:
        if len(mine := await self.app.matches.all_here(actor(interaction), self.key)) > 1:
            await replies.show(interaction, which_one(mine, interaction.user.id))
            return
        await show_match(interaction, await self.app.matches.resign(actor(interaction), self.here))

    @app_commands.command(description=N_("Offer a draw, or accept one that is on offer"))
    async def draw(self, interaction: Interaction) -> None:
        await self.propose(interaction, agreements.DRAW)

    @app_commands.command(description=N_("Get your current or latest match here as a JSON file"))
    async def export(self, interaction: Interaction) -> None:
        await replies.think(interaction)
        match, document = await self.app.matches.export(actor(interaction), Here(self.key, or_latest=True))
        note = _("Your {title} match.", title=match.title)
        await replies.attach(interaction, note, f"{match.game}-{match.id}.json", as_json(document))


_MOST_LISTED = 8


def _choice(match: Match, user: int) -> list[Block]:
    game = game_with(match, user)
    if match.status is Status.ACTIVE:
        resign = Button(_("Resign this game"), route("resign", match.id), ButtonStyle.danger)
        return [_("You're playing {game}.", game=game), [resign]]
    if user == match.host:
        withdraw = Button(_("Withdraw this invitation"), route("withdraw", match.id))
        return [_("You have an invitation out: {game}.", game=game), [withdraw]]
    if match.has_teams:
        return [
            _("You have joined {game}.", game=game),
            [Button(_("Leave my team"), route("give-up", match.id))],
        ]
    label = _("Leave this table") if match.open_table else _("Decline this invitation")
    return [_("You're invited to {game}.", game=game), [Button(label, route("decline", match.id))]]


def which_one(matches: Sequence[Match], user: int) -> Screen:
    in_play_first = sorted(matches, key=lambda match: match.status is not Status.ACTIVE)
    choices = (block for match in in_play_first[:_MOST_LISTED] for block in _choice(match, user))
    return Screen([_("**Which one do you mean?** Nothing has changed yet."), *choices])
