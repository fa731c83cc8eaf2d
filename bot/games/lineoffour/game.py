"""Line of Four's `Game`."""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bot.games.lineoffour import reasons
from bot.games.lineoffour.computer import LineCoach, LineComputer
from bot.games.lineoffour.daily import LineDaily
from bot.games.lineoffour.options import BOARDS, LINE_OF_SIX, OPENING_NAMES, OPENINGS, LineOptions
from bot.games.lineoffour.reviews import LineReviewer
from bot.games.lineoffour.tutorial import LineTutorial
from bot.games.lineoffour.typed_moves import LinePlanner
from bot.locales import _
from bot.matches.game.game import Game
from bot.matches.game.parts import Artist, Kit, Practice
from bot.pictures import Picture
from bot.pictures.lineoffour import warm_up
from bot.pictures.replay import lineoffour_replay
from bot.printing import make_kit
from rules import lineoffour
from rules.game import Outcome
from rules.lineoffour import Cover, Move, State, checkpoint
from rules.lineoffour.position import write_position


class _Practice(Practice[State, Move]):
    def question_before(self, move: Move) -> tuple[int, int] | None:
        return (move.low, move.high) if isinstance(move, Cover) else None

    def first_factor(self, state: State, notation: str) -> int | None:
        """The marker that stays, or before there is one, the marker that was set first."""
        factors = [int(digit) for digit in notation if digit.isdigit()]
        return max(factors, key=lambda factor: factor in state.markers, default=None)


class _Artist(Artist[State]):
    def warm_up(self) -> None:
        warm_up()

    def animate(self, states: Sequence[State], emblems: Sequence[str], limit: int) -> Picture:
        return lineoffour_replay(states, limit=limit)


class LineOfFour(Game[State, Move, LineOptions]):
    key = "lineoffour"
    title = "Line of Four"
    rules_by_version = {1: lineoffour}
    options_type = LineOptions
    seats = range(2, 3)
    has_secrets = False
    takebacks = True
    choices = {"opening": OPENING_NAMES, "board": BOARDS}
    explained_choices = {OPENING_NAMES[key]: text for key, text in OPENINGS.items()}
    fair_choices = {"opening": "swap"}

    packer = checkpoint
    computer = LineComputer()
    coach = LineCoach()
    reviewer = LineReviewer()
    daily = LineDaily()
    planner = LinePlanner()
    practice = _Practice()
    tutorial = LineTutorial()
    kit = Kit(partial(make_kit, "lineoffour"), scrambles=True)
    artist = _Artist()

    @property
    def ladders(self) -> Mapping[str, str]:
        return {self.key: self.title, LINE_OF_SIX: "Line of Six"}

    def ladder(self, options: LineOptions) -> str:
        return LINE_OF_SIX if options.variant == "six" else self.key

    def options_for(self, ladder: str, wishes: Mapping[str, object]) -> LineOptions:
        return replace(
            super().options_for(ladder, wishes), variant="six" if ladder == LINE_OF_SIX else "four"
        )

    def log_seen_by(self, log: tuple[str, ...], seat: int | None) -> tuple[str, ...]:
        """Nothing is hidden."""
        return log

    def notes(self, options: LineOptions) -> list[str]:
        notes = {"split": [_("split opening")], "swap": [_("swap opening")]}.get(options.opening, [])
        return notes if options.board == "standard" else [*notes, _("scrambled board")]

    def cut_short(self, state: State, outcome: Outcome) -> State:
        return dataclasses.replace(state, outcome=outcome)

    def label(self, move: Move, *, conceal: bool) -> str:
        return reasons.label(move, conceal=conceal)

    def export(self, view: State | None, seat: int | None, emblems: Sequence[str]) -> dict[str, object]:
        return {"position": write_position(view or State())}


LINE_OF_FOUR = LineOfFour()
