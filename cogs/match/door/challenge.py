"""Challenging someone without typing: from `/play`, or from their Apps menu."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import discord
from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.clock import spell_length
from bot.locales import N_, _
from bot.matches.actions.challenges import Terms
from bot.matches.game.registry import LADDERS, default_game, game_of
from bot.matches.model import Seat
from bot.people.person import mention
from cogs.match.controls import starting
from cogs.match.screens import buttons
from cogs.match.screens.wishes import (
    GameWishes,
    game_choices,
    menu,
    no_longer_on_offer,
    practice_choices,
    start_choices,
)
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import CLOCKS
from cogs.ui.place import actor, picked
from cogs.ui.screen import Button, Menu, Screen, lines, route, rows, small


def _clock_label(clock: str) -> str:
    return _("No clock") if clock == "off" else _("{length} a turn", length=spell_length(clock))


@dataclass(frozen=True, slots=True, kw_only=True)
class _Dare(GameWishes):
    clock: str

    @classmethod
    def fair(cls, ladder: str, clock: str) -> Self:
        return cls(ladder=ladder, first="random", clock=clock).choosing(game_of(ladder).fair_choices)

    def __str__(self) -> str:
        return ":".join(map(str, (self.ladder, self.clock, self.first, self.practice, *self.picked)))

    @classmethod
    def read(cls, text: str) -> Self:
        ladder, clock, first, practice, *picked = text.split(":")
        if ladder not in LADDERS:
            raise no_longer_on_offer()
        return cls(ladder=ladder, first=first, practice=practice == "True", picked=tuple(picked), clock=clock)

    def on(self, ladder: str) -> "_Dare":
        usual = self.fair(ladder, self.clock)
        return replace(usual, first=self.first, practice=self.practice).choosing(self.chosen)


def _which_game(rival: int, clock: str) -> Screen:
    question = _("### Challenge {player}\nWhich game?", player=mention(rival))
    games = [
        Button(title, route("dare", rival, ladder, clock), ButtonStyle.primary)
        for ladder, title in LADDERS.items()
    ]
    clocks = [Button(_clock_label(each), route("dare-clock", rival, each)) for each in CLOCKS]
    heading = lines(question, small(_("I'll post the invitation in this channel.")))
    options = Button(_("Options…"), route("dare-options", rival, _Dare.fair(next(iter(LADDERS)), clock)))
    return Screen([heading, *rows(games, 3), Menu(_clock_label(clock), clocks), [options, buttons.menu()]])


def _options(rival: int, dare: _Dare) -> Screen:
    ladders = {title: dare.on(ladder) for ladder, title in LADDERS.items()}
    clocks = {_clock_label(each): replace(dare, clock=each) for each in CLOCKS}
    starts = start_choices(dare, _("They go first"))
    menus = [
        menu(each, dare, partial(route, "dare-options", rival))
        for each in (ladders, clocks, starts, practice_choices(dare), *game_choices(dare))
    ]
    send = Button(_("Send challenge"), route("dare-as", rival, dare), ButtonStyle.success)
    return Screen([_("### Challenge {player}", player=mention(rival)), *menus, [send, buttons.menu()]])


class Challenges(Cog):
    async def cog_load(self) -> None:
        # discord.py can't declare a context menu in a cog.
        menu = app_commands.ContextMenu(name=N_("Challenge"), callback=self.challenge)
        self.bot.tree.add_command(menu)

    async def challenge(self, interaction: Interaction, rival: discord.Member | discord.User) -> None:
        starting.guest_seats(interaction, default_game().key, rival)
        clock = await self.app.matches.clock_for_challenge(actor(interaction), rival.id)
        await replies.show(interaction, _which_game(rival.id, clock))

    @action("rival")
    async def rival(self, interaction: Interaction) -> None:
        await self.challenge(interaction, picked(interaction)[0])

    @action("dare-clock")
    async def clock(self, interaction: Interaction, rival: int, clock: str) -> None:
        await replies.show(interaction, _which_game(rival, clock))

    @action("dare-options")
    async def options(self, interaction: Interaction, rival: int, text: str) -> None:
        await replies.show(interaction, _options(rival, _Dare.read(text)))

    @action("dare")
    async def dare(self, interaction: Interaction, rival: int, ladder: str, clock: str) -> None:
        await self.dare_as(interaction, rival, str(_Dare.fair(ladder, clock)))

    @action("dare-as")
    async def dare_as(self, interaction: Interaction, rival: int, text: str) -> None:
        dare, seats = _Dare.read(text), [Seat(interaction.user.id), Seat(rival, accepted=False)]
        terms = Terms(dare.first, dare.clock, practice=dare.practice)
        await starting.open_match(interaction, dare.game.key, seats, terms, dare.options)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Challenges(bot))
