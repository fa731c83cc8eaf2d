"""The options that `/play` offers for any new game, against a person or the computer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from bot.errors import Stale
from bot.locales import _
from bot.matches.game.game import Game, GameOptions
from bot.matches.game.registry import LADDERS, game_of
from cogs.ui.screen import Block, Button, Menu


@dataclass(frozen=True, slots=True, kw_only=True)
class GameWishes:
    """Each control carries all of them, as they would be after it is picked."""

    ladder: str
    first: str
    practice: bool = False
    picked: tuple[str, ...] = ()
    """Values of the game's `choices`, in their order. Those left out have their default."""

    @property
    def game(self) -> Game:
        return game_of(self.ladder)

    @property
    def title(self) -> str:
        return LADDERS[self.ladder]

    @property
    def chosen(self) -> dict[str, str]:
        defaults = {name: next(iter(values)) for name, values in self.game.choices.items()}
        return defaults | dict(zip(defaults, self.picked, strict=False))

    @property
    def options(self) -> GameOptions:
        return self.game.options_for(self.ladder, self.chosen)

    def choosing(self, choices: Mapping[str, str]) -> Self:
        return replace(self, picked=tuple(choices.get(name, value) for name, value in self.chosen.items()))


Wished = TypeVar("Wished", bound=GameWishes)


def no_longer_on_offer() -> Stale:
    return Stale(_("That choice is no longer on offer. Use `/play` to pick again."))


def practice_choices(wishes: Wished) -> dict[str, Wished]:
    if wishes.game.practice is None:
        return {}
    return {
        _("Show me the products"): replace(wishes, practice=False),
        _("Quiz mode: I work them out"): replace(wishes, practice=True),
    }


def start_choices(wishes: Wished, they_go_first: str) -> dict[str, Wished]:
    starts = {"me": _("I go first"), "them": they_go_first, "random": _("Anyone may go first")}
    return {label: replace(wishes, first=first) for first, label in starts.items()}


def game_choices(wishes: Wished) -> list[dict[str, Wished]]:
    """For each of the game's own options."""
    return [
        {_(label): wishes.choosing({name: value}) for value, label in values.items()}
        for name, values in wishes.game.choices.items()
    ]


def menu(options: Mapping[str, Wished], now: Wished, route_to: Callable[[Wished], str]) -> Block:
    """Shows the present choice while it is closed."""
    if len(options) < 2:
        return None
    same = (label for label, wishes in options.items() if wishes.choosing({}) == now.choosing({}))
    explained = {_(label): _(text) for label, text in now.game.explained_choices.items()}
    buttons = [
        Button(label, route_to(each), explanation=explained.get(label)) for label, each in options.items()
    ]
    return Menu(next(same, _("Pick one…")), buttons)
