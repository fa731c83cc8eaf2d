"""The commands that every game has."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import Interaction
from bot.errors import Refusal
from bot.locales import N_, _
from bot.matches.actions import agreements
from bot.matches.actions.challenges import Terms
from bot.matches.actions.finding import ById
from bot.matches.game.game import GameOptions, OptionsT, Request
from bot.matches.game.registry import GAMES
from bot.matches.model import Seat
from bot.matches.snapshot import Snapshot
from bot.people.downloads import as_json
from cogs.match.controls import moving, starting, which
from cogs.match.presenter import presenter_of
from cogs.match.screens.solo import Wishes
from cogs.match.surfaces.choice import show_match
from cogs.ui import replies
from cogs.ui.actions import Cog
from cogs.ui.place import actor, from_private_panel
from cogs.ui.screen import Button, Screen, route
from rules.game import MoveT, StateT


def first_game(game: str) -> list[Button]:
    """The button that starts a private game against the computer, if there is one."""
    if GAMES[game].computer is None:
        return []
    usual = Wishes.usual(next(iter(GAMES[game].ladders)))
    return [Button(_("Play the computer"), route("solo", usual), ButtonStyle.success)]


def rules_screen(game: str) -> Screen:
    learn = Button(_("Learn by playing"), route("tutorial", game, 0), ButtonStyle.primary)
    return Screen([presenter_of(game).rules(), [learn] if GAMES[game].tutorial else None, first_game(game)])


class GameCommands(Cog, commands.GroupCog):
    key: ClassVar[str]
    """Its game's."""

    async def here(self, interaction: Interaction) -> ById:
        """Await it before `actor`, which it changes for a match in another channel."""
        return await which.match_meant(interaction, self.key)

    async def open(
        self, interaction: Interaction, seats: Sequence[Seat], terms: Terms, options: GameOptions
    ) -> None:
        await starting.open_match(interaction, self.key, seats, terms, options)

    async def play(self, interaction: Interaction, request: Request[StateT, MoveT, OptionsT]) -> None:
        meant = await self.here(interaction)
        await moving.show_outcome(
            interaction, await self.app.matches.play(actor(interaction), meant, request)
        )

    async def propose(self, interaction: Interaction, kind: str) -> None:
        meant = await self.here(interaction)
        await show_match(interaction, await self.app.matches.propose(actor(interaction), meant, kind))

    async def on_move(self, interaction: Interaction) -> Snapshot | None:
        """For autocomplete: the caller's match, if there is no doubt of it and it is their turn."""
        player = actor(interaction)
        with suppress(Refusal):
            match = (await self.app.meanings.of_command(player, self.key)).meant
            if match and match.mover and match.seat_seen_by(player.user, player.roles) == match.state.to_move:
                return await self.app.matches.look(player, ById(match.id, typed=True))
        return None

    @app_commands.command(description=N_("Bring your match's board back to the bottom of the channel"))
    async def board(self, interaction: Interaction) -> None:
        meant = await self.here(interaction)
        seen = await self.app.matches.look(actor(interaction), meant)
        if from_private_panel(interaction) and not (seen.match.private or actor(interaction).from_afar):
            await self.app.boards.note_stuck(seen.match)
            self.app.boards.redraw(seen.match.id)
        await show_match(interaction, seen)

    @app_commands.command(description=N_("How to play, in a minute"))
    async def rules(self, interaction: Interaction) -> None:
        await replies.show(interaction, rules_screen(self.key))

    @app_commands.command(description=N_("Give up your match here, or withdraw or decline an invitation"))
    async def resign(self, interaction: Interaction) -> None:
        """It can't be undone, so the board that they last used is no ground for a guess."""
        meaning = await self.app.meanings.of_command(actor(interaction), self.key)
        theirs = [*meaning.in_play, *meaning.invitations]
        if len(theirs) > 1 or meaning.meant is None:
            await which.ask_which_to_leave(interaction, theirs)
            return
        meant = await which.reach(interaction, meaning.meant)
        await show_match(interaction, await self.app.matches.resign(actor(interaction), meant))

    @app_commands.command(description=N_("Offer a draw, or accept one that is on offer"))
    async def draw(self, interaction: Interaction) -> None:
        await self.propose(interaction, agreements.DRAW)

    @app_commands.command(description=N_("Get your current or latest match here as a JSON file"))
    async def export(self, interaction: Interaction) -> None:
        meant = await which.match_meant(interaction, self.key, or_finished=True)
        await replies.think(interaction, new=True)
        match, document = await self.app.matches.export(actor(interaction), meant)
        note = _("Your {title} match.", title=match.title)
        await replies.attach(interaction, note, f"{match.game}-{match.id}.json", as_json(document))
