"""The options of a private game against the computer, for those who look."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from discord import ButtonStyle

from bot.locales import _, ngettext
from bot.matches.actions.challenges import Terms
from bot.matches.game.parts import AUTO
from bot.matches.game.registry import LADDERS, game_of
from bot.matches.model import Seat
from cogs.match.screens import buttons
from cogs.match.screens.wishes import (
    GameWishes,
    game_choices,
    menu,
    no_longer_on_offer,
    practice_choices,
    start_choices,
)
from cogs.ui.screen import Block, Button, Menu, Screen, route, small
from cogs.ui.words import level_name


@dataclass(frozen=True, slots=True, kw_only=True)
class Wishes(GameWishes):
    level: str
    opponents: int

    @classmethod
    def usual(cls, ladder: str) -> Self:
        game = game_of(ladder)
        assert game.computer is not None
        return cls(ladder=ladder, first="me", level=game.computer.usual_level, opponents=game.seats[0] - 1)

    def __str__(self) -> str:
        return ":".join(
            map(str, (self.ladder, self.level, self.opponents, self.first, self.practice, *self.picked))
        )

    @classmethod
    def read(cls, text: str) -> Self:
        ladder, level, opponents, first, practice, *picked = text.split(":")
        wishes = cls(
            ladder=ladder,
            first=first,
            practice=practice == "True",
            picked=tuple(picked),
            level=level,
            opponents=int(opponents),
        )
        # The host may have moved to a machine without the top level since the panel was shown.
        if ladder not in LADDERS or level not in wishes.levels:
            raise no_longer_on_offer()
        return wishes

    @property
    def levels(self) -> list[str]:
        return self.game.computer.offered if self.game.computer else []

    @property
    def terms(self) -> Terms:
        return Terms(self.first, practice=self.practice, private=True)

    def seated_as(self, level: str) -> str:
        return self.game.computer.seated_as(level, self.options) if self.game.computer else level

    def seats(self, user: int) -> list[Seat]:
        return [Seat(user), *[Seat(level=self.seated_as(self.level))] * self.opponents]

    def on(self, ladder: str) -> "Wishes":
        """Another game, with as much kept as it allows."""
        usual = self.usual(ladder)
        level = self.level if self.level in usual.levels else usual.level
        return replace(usual, level=level, first=self.first, practice=self.practice).choosing(self.chosen)


def _level_label(wishes: Wishes, level: str) -> str:
    if level == AUTO:
        return _("Level: auto, fitted to you")
    return _("Level: {level}", level=level_name(wishes.game, wishes.seated_as(level)))


def _products_menu(wishes: Wishes, *, practises: bool) -> Block:
    """This choice is the player's own setting, so it outlasts the game."""
    labels = {each.practice: label for label, each in practice_choices(wishes).items()}
    plain = replace(wishes, practice=False)
    options = [Button(label, route("solo-products", int(hidden), plain)) for hidden, label in labels.items()]
    return Menu(labels[practises or wishes.practice], options) if options else None


def options_screen(wishes: Wishes, *, practises: bool) -> Screen:
    game = wishes.game
    ladders = {title: wishes.on(ladder) for ladder, title in LADDERS.items() if game_of(ladder).computer}
    levels = {_level_label(wishes, level): replace(wishes, level=level) for level in wishes.levels}
    opponents = {
        ngettext("{count} opponent", "{count} opponents", seats - 1): replace(wishes, opponents=seats - 1)
        for seats in game.seats
    }
    starts = start_choices(wishes, _("The computer goes first"))
    menus = [
        menu(each, wishes, partial(route, "solo-options"))
        for each in (ladders, levels, opponents, starts, *game_choices(wishes))
    ]
    lasting = small(_("Quiz mode stays on in all your games, until you turn it off.")) if practises else None
    start = Button(_("Start"), route("solo", wishes), ButtonStyle.success)
    products = _products_menu(wishes, practises=practises)
    return Screen([_("### Play the computer"), *menus, products, lasting, [start, buttons.menu()]])
