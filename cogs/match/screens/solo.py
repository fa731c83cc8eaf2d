"""The options of a private game against the computer, for those who look."""

from dataclasses import astuple, dataclass, replace
from typing import Self

from discord import ButtonStyle

from bot.errors import Stale
from bot.locales import _, ngettext
from bot.matches.actions.challenges import Terms
from bot.matches.game.game import Game, GameOptions
from bot.matches.game.registry import LADDERS, game_of
from bot.matches.model import Seat
from cogs.match.screens import buttons
from cogs.ui.screen import Block, Button, Menu, Screen, route
from cogs.ui.words import level_name


@dataclass(frozen=True, slots=True)
class Wishes:
    """Each control carries all of them, as they would be after it is picked."""

    ladder: str
    level: str
    opponents: int
    first: str = "me"
    practice: bool = False

    @classmethod
    def usual(cls, ladder: str) -> Self:
        game = game_of(ladder)
        assert game.computer is not None
        return cls(ladder, game.computer.usual_level, game.seats[0] - 1)

    @classmethod
    def easiest(cls, game: Game) -> Self:
        usual = cls.usual(next(iter(game.ladders)))
        return replace(usual, level=usual.levels[0])

    def __str__(self) -> str:
        return ":".join(map(str, astuple(self)))

    @classmethod
    def read(cls, text: str) -> Self:
        ladder, level, opponents, first, practice = text.split(":")
        wishes = cls(ladder, level, int(opponents), first, practice == "True")
        # The host may have moved to a machine without the top level since the panel was shown.
        if ladder not in LADDERS or level not in wishes.levels:
            raise Stale(_("That choice is no longer on offer. Use `/play` to pick again."))
        return wishes

    @property
    def game(self) -> Game:
        return game_of(self.ladder)

    @property
    def title(self) -> str:
        return LADDERS[self.ladder]

    @property
    def levels(self) -> list[str]:
        return list(self.game.computer.levels) if self.game.computer else []

    @property
    def options(self) -> GameOptions:
        return self.game.options_for(self.ladder, {})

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
        return replace(usual, level=level, first=self.first, practice=self.practice)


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
    starts = {"me": _("I go first"), "them": _("The computer goes first"), "random": _("Anyone may go first")}
    firsts = {label: replace(wishes, first=first) for first, label in starts.items()}
    practice = {
        _("Show me the products"): replace(wishes, practice=False),
        _("Practice mode: I work them out"): replace(wishes, practice=True),
    }
    menus = [
        _menu(each, wishes)
        for each in (ladders, levels, opponents, firsts, practice if game.practice else {})
    ]
    start = Button(_("Start"), route("solo", wishes), ButtonStyle.success)
    return Screen([_("### Play the computer"), *menus, [start, buttons.menu()]])


def _menu(options: dict[str, Wishes], now: Wishes) -> Block:
    """Shows the present choice while it is closed."""
    if len(options) < 2:
        return None
    chosen = next((label for label, wishes in options.items() if wishes == now), _("Pick one…"))
    return Menu(chosen, [Button(label, route("solo-options", wishes)) for label, wishes in options.items()])
