"""The options of a private game against the computer, for those who look."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from discord import ButtonStyle

from bot.locales import _, ngettext
from bot.matches.actions.challenges import Terms
from bot.matches.game.game import Game
from bot.matches.game.registry import LADDERS, game_of
from bot.matches.model import Seat
from cogs.match.screens import buttons
from cogs.match.screens.wishes import GameWishes, menu, no_longer_on_offer, shared_menus
from cogs.ui.screen import Button, Screen, route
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

    @classmethod
    def easiest(cls, game: Game) -> Self:
        usual = cls.usual(next(iter(game.ladders)))
        return replace(usual, level=usual.levels[0])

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
        return list(self.game.computer.levels) if self.game.computer else []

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


def options_screen(wishes: Wishes) -> Screen:
    game = wishes.game
    ladders = {title: wishes.on(ladder) for ladder, title in LADDERS.items() if game_of(ladder).computer}
    levels = {
        _("Level: {level}", level=level_name(game, wishes.seated_as(level))): replace(wishes, level=level)
        for level in wishes.levels
    }
    opponents = {
        ngettext("{count} opponent", "{count} opponents", seats - 1): replace(wishes, opponents=seats - 1)
        for seats in game.seats
    }
    menus = [
        menu(each, wishes, partial(route, "solo-options"))
        for each in (ladders, levels, opponents, *shared_menus(wishes, _("The computer goes first")))
    ]
    start = Button(_("Start"), route("solo", wishes), ButtonStyle.success)
    return Screen([_("### Play the computer"), *menus, [start, buttons.menu()]])
