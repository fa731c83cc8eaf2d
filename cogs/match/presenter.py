"""What a game supplies so that the shared board, notices and replays can show it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Generic, Self, cast

from discord import ButtonStyle

from bot.client import Interaction
from bot.locales import _
from bot.locales.signs import separator
from bot.matches.game.game import Game, OptionsT
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from bot.pictures import Picture
from bot.pictures.marks import Marks
from cogs.ui import place
from cogs.ui.screen import Block, Button, Screen, Style, route
from cogs.ui.words import name
from rules.game import MoveT, Position, StateT


class Topic(Enum):
    """A heading of the list of all commands."""

    PLAY = auto()
    GET_BETTER = auto()
    TOGETHER = auto()


class Presenter(ABC, Generic[StateT, MoveT, OptionsT]):
    """Shows a game in one style. Shared code hands it a match only through a `MatchView`.

    `state` is any position of the match. `conceal` is quiz mode: no product may show.
    """

    game: Game[StateT, MoveT, OptionsT]

    def __init__(self, style: Style = Style.PICTURE) -> None:
        self.style = style

    def in_style(self, style: Style) -> Self:
        return type(self)(style)

    async def for_reader(self, interaction: Interaction) -> Self:
        """For a position that belongs to no match, such as a puzzle."""
        return self.in_style(await place.own_style(interaction))

    def screen(self, blocks: Sequence[Block], spare: Sequence[str] = ()) -> Screen:
        """By a board, names are cut and `spare` lines may go. Words are heard, so they stay whole."""
        return Screen(blocks) if self.style is Style.WORDS else Screen(blocks, spare=spare, short_names=True)

    @abstractmethod
    def rules(self) -> str: ...

    @abstractmethod
    def badge(self, match: Match[StateT, OptionsT], state: StateT, seat: int) -> str:
        """An emoji in the colour of the seat's pieces, or in words their name."""

    @abstractmethod
    def board(self, state: StateT, emblems: Sequence[str], *, conceal: bool) -> Picture | str: ...

    @abstractmethod
    def story(self, match: Match[StateT, OptionsT], state: StateT, *, conceal: bool) -> str:
        """What has just happened, and who did it."""

    @abstractmethod
    def outcome(self, state: StateT) -> str:
        """How the rules ended the game."""

    @abstractmethod
    def controls(
        self, match: Match[StateT, OptionsT], step: str, *, conceal: bool
    ) -> tuple[str, list[Block]]:
        """What to do now, and the controls for it. `step` is a choice on the way to a move, or empty."""

    def board_in_play(
        self, state: StateT, emblems: Sequence[str], step: str, *, conceal: bool
    ) -> Picture | str:
        """The board above the controls. It shows the `step`, and in words leaves out what they say."""
        return self.board(state, emblems, conceal=conceal)

    def earlier(self, match: Match[StateT, OptionsT], state: StateT) -> list[str]:
        """A line for each of the round's turns before the one that the `story` tells."""
        return []

    def is_routine(self, state: StateT) -> bool:
        """Whether the controls speak for themselves, so that their prompt can make way for news."""
        return False

    def marked(self, state: StateT, emblems: Sequence[str], marks: Marks) -> Picture | str:
        """The board with the coach's marks, if the style can show them. The coach also says them."""
        return self.board(state, emblems, conceal=False)

    def who(self, match: Match[StateT, OptionsT], state: StateT, seat: int) -> str:
        return f"{self.badge(match, state, seat)} {name(match, seat)}"

    def players(self, match: Match[StateT, OptionsT], state: StateT) -> str:
        """A line for each seat, with all that there is to say of it."""
        return "\n".join(self.who(match, state, seat) for seat in range(len(match.seats)))

    def progress(self, match: Match[StateT, OptionsT], state: StateT) -> str | None:
        """How a game with a fixed end stands. A full board has only its first line."""
        return None

    def so_far(self, match: Match[StateT, OptionsT], state: StateT) -> str | None:
        """For a notice: what the turn that waits already holds."""
        return None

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


class MatchView:
    """A match as one seat may see it, or by default an onlooker, so that no presenter can leak a secret."""

    def __init__(
        self, match: Match, style: Style = Style.PICTURE, seat: int | None = None, at: Position | None = None
    ) -> None:
        """`at` is the position to show, if not the latest."""
        self._presenter, self.style = presenter_of(match.game).in_style(style), style
        self._match = match.seen_by(seat)
        self._state = self._match.state if at is None else at.view(seat)

    @classmethod
    async def for_reader(cls, interaction: Interaction, match: Match, at: Position | None = None) -> Self:
        """For a private message."""
        return cls(match, await place.own_style(interaction, match), place.own_seat(interaction, match), at)

    def screen(self, blocks: Sequence[Block], spare: Sequence[str] = ()) -> Screen:
        return self._presenter.screen(blocks, spare)

    def conceals(self, snapshot: Snapshot) -> bool:
        return self._presenter.conceals(replace(snapshot, match=self._match))

    def badge(self, seat: int) -> str:
        return self._presenter.badge(self._match, self._state, seat)

    def who(self, seat: int) -> str:
        return self._presenter.who(self._match, self._state, seat)

    def players(self) -> str:
        return self._presenter.players(self._match, self._state)

    def line_up(self) -> str:
        """Which pieces are whose, as briefly as the style allows."""
        if self.style is Style.WORDS:
            return self.players()
        seats = (
            self.who(seat).replace(" ", "\N{NO-BREAK SPACE}", 1) for seat in range(len(self._match.seats))
        )
        return separator().join(seats)

    def board(self, *, conceal: bool) -> Picture | str:
        return self._presenter.board(self._state, self._match.emblems, conceal=conceal)

    def board_in_play(self, step: str, *, conceal: bool) -> Picture | str:
        return self._presenter.board_in_play(self._state, self._match.emblems, step, conceal=conceal)

    def earlier(self) -> list[str]:
        return self._presenter.earlier(self._match, self._state)

    def is_routine(self) -> bool:
        return self._presenter.is_routine(self._state)

    def marked(self, marks: Marks) -> Picture | str:
        return self._presenter.marked(self._state, self._match.emblems, marks)

    def story(self, *, conceal: bool) -> str:
        return self._presenter.story(self._match, self._state, conceal=conceal)

    def progress(self) -> str | None:
        return self._presenter.progress(self._match, self._state)

    def so_far(self) -> str | None:
        return self._presenter.so_far(self._match, self._state)

    def outcome(self) -> str:
        return self._presenter.outcome(self._state)

    def controls(self, step: str, *, conceal: bool) -> tuple[str, list[Block]]:
        return self._presenter.controls(self._match, step, conceal=conceal)

    def extras(self) -> list[Button]:
        return self._presenter.extras(self._match)


def move_button(
    match: Match, move: object, label: str, style: ButtonStyle = ButtonStyle.primary, emoji: str | None = None
) -> Button:
    return Button(label, route("play", match.id, match.version, move), style, emoji)


def step_button(match: Match, step: str, label: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button(label, route("step", match.id, match.version, step), style)


def cancel_button(match: Match) -> Button:
    return step_button(match, "", _("Cancel"), ButtonStyle.secondary)
