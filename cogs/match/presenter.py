"""What a game supplies so that the shared board, notices and replays can show it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic, Self, cast

from discord import ButtonStyle

from bot.client import Interaction
from bot.locales import _
from bot.matches.game.game import Game, OptionsT
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.pictures import Picture
from bot.pictures.marks import Marks
from cogs.ui import place
from cogs.ui.screen import Block, Button, route
from cogs.ui.style import Style
from cogs.ui.words import name
from rules.game import MoveT, StateT


class Topic(Enum):
    """A heading of the list of all commands."""

    PLAY = auto()
    GET_BETTER = auto()
    TOGETHER = auto()


class Presenter(ABC, Generic[StateT, MoveT, OptionsT]):
    """Shows a game in one style. A private screen takes its presenter from `for_reader`.

    `state` is any position of the match. `conceal` is practice mode: no product may show.
    """

    game: Game[StateT, MoveT, OptionsT]

    def __init__(self, style: Style = Style.PICTURE) -> None:
        self.style = style

    def in_style(self, style: Style) -> Self:
        return type(self)(style)

    async def for_reader(self, interaction: Interaction, match: Match | None = None) -> Self:
        return self.in_style(await place.own_style(interaction, match))

    @abstractmethod
    def rules(self) -> str: ...

    @abstractmethod
    def badge(self, match: Match[StateT, OptionsT], state: StateT, seat: int) -> str:
        """An emoji in the colour of the seat's pieces, or in words their name."""

    @abstractmethod
    def board(self, state: StateT, emblems: Sequence[str], *, conceal: bool) -> Picture | str: ...

    @abstractmethod
    def story(self, match: Match[StateT, OptionsT], state: StateT, *, conceal: bool) -> str:
        """What has just happened."""

    @abstractmethod
    def outcome(self, state: StateT) -> str:
        """How the rules ended the game."""

    @abstractmethod
    def controls(
        self, match: Match[StateT, OptionsT], step: str, *, conceal: bool
    ) -> tuple[str, list[Block]]:
        """What to do now, and the controls for it. `step` is a choice on the way to a move, or empty."""

    def marked(self, state: StateT, emblems: Sequence[str], marks: Marks) -> Picture | str:
        """The board with the coach's marks, if the style can show them. The coach also says them."""
        return self.board(state, emblems, conceal=False)

    def who(self, match: Match[StateT, OptionsT], state: StateT, seat: int) -> str:
        return f"{self.badge(match, state, seat)} {name(match, seat)}"

    def players(self, match: Match[StateT, OptionsT], state: StateT) -> str:
        return "\n".join(self.who(match, state, seat) for seat in range(len(match.seats)))

    def conceals(self, snapshot: Snapshot[StateT, OptionsT]) -> bool:
        return snapshot.practice

    def extras(self, match: Match[StateT, OptionsT]) -> list[Button]:
        """Buttons for the row under the moves, or under the result."""
        return []

    def emblem_prompt(self) -> str:
        return _("Pick your pieces (optional)")

    def credit(self) -> str | None:
        return None

    def pastimes(self) -> list[Button]:
        """What `/play` offers of this game besides a match."""
        return []

    def more_commands(self) -> dict[Topic, str]:
        """Lines for the list of all commands, besides its challenge and its computer."""
        return {}


_PRESENTERS: dict[str, Presenter] = {}


def enlist(presenter: Presenter[StateT, MoveT, OptionsT]) -> None:
    # As with `Game`, shared code hands a presenter only matches of its own game.
    _PRESENTERS[presenter.game.key] = cast(Presenter, presenter)


def presenter_of(game: str) -> Presenter:
    return _PRESENTERS[game]


def move_button(
    match: Match, move: object, label: str, style: ButtonStyle = ButtonStyle.primary, emoji: str | None = None
) -> Button:
    return Button(label, route("play", match.id, match.version, move), style, emoji)


def step_button(match: Match, step: str, label: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button(label, route("step", match.id, match.version, step), style)


def cancel_button(match: Match) -> Button:
    return step_button(match, "", _("Cancel"), ButtonStyle.secondary)
