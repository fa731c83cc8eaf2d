"""What a game tells the code that all games share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from msgspec import Struct
from typing_extensions import TypeVar

from bot.locales import N_, _
from bot.matches.game.parts import (
    Artist,
    Coach,
    Computer,
    DailyPuzzle,
    Kit,
    Packer,
    Planner,
    Practice,
    Steward,
    Tutorial,
)
from bot.matches.game.reviewing import Reviewer
from rules.game import MoveT, Outcome, Position, Rules, StateT, applied


class GameOptions(Struct, frozen=True, omit_defaults=True):
    """A game's own options. Each needs a default, which is not stored and so must never change."""


OptionsT = TypeVar("OptionsT", bound=GameOptions, default=GameOptions)


@dataclass(frozen=True, slots=True)
class Emblem:
    """What a seat's pieces look like, in a game that lets players pick."""

    name: str
    emoji: str


@dataclass(frozen=True, slots=True)
class Reading(Generic[MoveT]):
    """What a request comes to."""

    moves: Sequence[MoveT]
    product: int | None = None
    """The player's answer, in quiz mode. With no move, it is for the question that is open."""
    first_factor: int | None = None
    """As the player had it, for the question to keep."""


class Request(ABC, Generic[StateT, MoveT, OptionsT]):
    """What a player asked for with one of a game's own commands, before it is held against a position."""

    @abstractmethod
    def read(self, state: StateT, options: OptionsT, *, practising: bool) -> Reading[MoveT]:
        """Raises a `RulesError` or a `Refusal`."""


@dataclass(frozen=True)
class Exactly(Request[StateT, MoveT, OptionsT]):
    """A move that needs no reading, such as a pass."""

    move: MoveT

    def read(self, state: StateT, options: OptionsT, *, practising: bool) -> Reading[MoveT]:
        return Reading([self.move])


class Game(ABC, Generic[StateT, MoveT, OptionsT]):
    """One game. Where an optional part is None, its buttons and choices are left out.

    Plain `Game` is any game, whose states and moves shared code passes along without looking inside.
    """

    key: str
    """Also the name of its slash command. It is stored, so it never changes."""
    title: str
    rules_by_version: Mapping[int, Rules[StateT, MoveT]]
    """A match is played to its end by the version that it began with."""
    options_type: type[OptionsT]
    seats: range
    has_secrets: bool = True
    """Whether a seat sees what others don't. Once a team game starts, its captains then decide who joins."""
    takebacks: bool = False
    """Only where nothing is hidden or left to chance."""
    emblems: Mapping[str, Emblem] = {}
    team_keys: Sequence[str] = (N_("Team Fox"), N_("Team Owl"))
    """The `N_` names of a team game's sides, which take the `emblems` in order. They are stored."""
    choices: Mapping[str, Mapping[str, str]] = {}
    """Its options that a menu or a tournament can set: each value, with an `N_` label that stands alone.

    The first value is the default. Routes carry the values in this order, so add a new option at the end.
    """
    explained_choices: Mapping[str, str] = {}
    """By its label, an `N_` explanation of a value. A closed menu has room for about 25 letters."""
    fair_choices: Mapping[str, str] = {}
    """Those that take away the first player's advantage, for games between people."""
    short_rounds: int | None = None
    """If it grants a wish for any number of `rounds`: how many suit a game that others wait for."""

    packer: Packer[StateT] | None = None
    computer: Computer[StateT, MoveT, OptionsT] | None = None
    coach: Coach[StateT, MoveT, OptionsT] | None = None
    reviewer: Reviewer[StateT, MoveT] | None = None
    daily: DailyPuzzle[StateT] | None = None
    planner: Planner[StateT, MoveT] | None = None
    steward: Steward[StateT, MoveT, OptionsT] | None = None
    practice: Practice[StateT, MoveT] | None = None
    tutorial: Tutorial[StateT] | None = None
    kit: Kit | None = None
    artist: Artist[StateT] | None = None

    @property
    def extension(self) -> str:
        """The module with its presenter and commands."""
        return f"cogs.games.{self.key}.commands"

    @property
    def rules_version(self) -> int:
        """What new matches are played by."""
        return max(self.rules_by_version)

    @property
    def rules(self) -> Rules[StateT, MoveT]:
        return self.rules_by_version[self.rules_version]

    @property
    def most_seats(self) -> int:
        return self.seats[-1]

    @property
    def ladders(self) -> Mapping[str, str]:
        """What is rated apart, with its title."""
        return {self.key: self.title}

    def ladder(self, options: OptionsT) -> str:
        return self.key

    def options_for(self, ladder: str, wishes: Mapping[str, object]) -> OptionsT:
        """For a game on one of its ladders. It ignores the wishes that it has no `choices` for."""
        granted = {name: value for name, value in wishes.items() if value in self.choices.get(name, ())}
        return self.options_type(**granted)

    def is_ratable(self, options: OptionsT) -> bool:
        return True

    def notes(self, options: OptionsT) -> list[str]:
        """All that differs from the plainest game, in a few words each."""
        return []

    def skipped_turn(self) -> MoveT | None:
        """What is logged when a clock runs out among three or more. With None, the player forfeits."""
        return None

    def departure(self, seat: int) -> MoveT | None:
        """What is logged when one of three or more leaves. A game for so many must have it."""
        return None

    def cut_short(self, state: StateT, outcome: Outcome) -> StateT:
        """The position with an outcome that the rules did not bring, so that it shows nobody to move."""
        return state

    def choice_in(self, move: MoveT) -> MoveT:
        """The move without its dice, and in one form however it was given, so that like votes add up."""
        return move

    def log_seen_by(self, log: tuple[str, ...], seat: int | None) -> tuple[str, ...]:
        """An entry for each move, with no more in it than this seat's `view` shows. None is an onlooker."""
        return ("?",) * len(log)

    def emblem_taken(self, emblem: str) -> str:
        return _("Someone else has picked that. Pick another.")

    @abstractmethod
    def label(self, move: MoveT, *, conceal: bool) -> str:
        """The move in words. `conceal` is quiz mode: no product may show."""

    def export(self, view: StateT | None, seat: int | None, emblems: Sequence[str]) -> dict[str, object]:
        """Its own fields of an export. `view` is what that seat may see, or None before the start."""
        return {}


def lesson_position(game: Game, index: int) -> Position:
    """What the board shows in this lesson of its tutorial."""
    assert game.tutorial is not None
    state = game.tutorial.start
    for lesson in game.tutorial.lessons()[: index + 1]:
        for notation in lesson.moves.split():
            state = applied(state, game.rules.read_move(notation))
    return state
