"""The toy's `Game`: with no optional part, and with them all."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from bot.locales import N_, _
from bot.locales.signs import fact
from bot.matches.game.game import Game, GameOptions
from bot.matches.game.parts import Advice, Artist, Coach, Computer, Kit, Lesson, Practice, Tutorial
from bot.pictures import Picture
from bot.workers import Workers
from tests.toy import rules
from tests.toy.rules import Double, Leave, Move, State


class ToyOptions(GameOptions, frozen=True):
    goal: str = "near"


class Toy(Game[State, Move, ToyOptions]):
    key = "doubles"
    title = "Doubles"
    extension = "tests.toy.commands"
    rules_by_version = {1: rules}
    options_type = ToyOptions
    seats = range(2, 4)
    choices = {"goal": {"near": N_("up to 50"), "far": N_("up to 100")}}

    def notes(self, options: ToyOptions) -> list[str]:
        return [_("up to 100")] if options.goal == "far" else []

    def departure(self, seat: int) -> Move:
        return Leave(seat)

    def label(self, move: Move, *, conceal: bool) -> str:
        return fact(2, move.number, conceal=conceal) if isinstance(move, Double) else _("Leave")

    def log_seen_by(self, log: tuple[str, ...], seat: int | None) -> tuple[str, ...]:
        return tuple(":".join(entry.split(":")[:2]) for entry in log)

    def choice_in(self, move: Move) -> Move:
        return Double(move.number) if isinstance(move, Double) else move

    def export(self, view: State | None, seat: int | None, emblems: Sequence[str]) -> dict[str, object]:
        return {"total": view.total, "tickets": [list(own) for own in view.tickets]} if view else {}


class _Computer(Computer[State, Move, ToyOptions]):
    levels = ("timid",)
    level_names = {"timid": N_("timid")}
    usual_level = "timid"

    async def choose(self, workers: Workers, view: State, level: str, seed: int) -> Move:
        return Double(1)


class _Coach(Coach[State, Move, ToyOptions]):
    async def advise(self, workers: Workers, view: State, options: ToyOptions, conceal: bool) -> Advice[Move]:
        return Advice(_("The largest double gets there soonest."), Double(3))


class _Practice(Practice[State, Move]):
    def question_before(self, move: Move) -> tuple[int, int] | None:
        return (2, move.number) if isinstance(move, Double) else None


class _Tutorial(Tutorial[State]):
    start = State(goal=6, playing=(0, 1))

    def lessons(self) -> Sequence[Lesson]:
        return (
            Lesson("", _("Which double makes 6?"), ("2 × 2", "2 × 3"), 1, _("That makes 4.")),
            Lesson("double:3", _("You reached the goal!")),
        )


def _blank_score_sheet(paper: str, *, scrambled: bool) -> bytes:
    from fpdf import FPDF

    sheet = FPDF(format=paper)
    sheet.add_page()
    return bytes(sheet.output())


class _Artist(Artist[State]):
    def animate(self, states: Sequence[State], emblems: Sequence[str], limit: int) -> Picture:
        bars = [Image.new("L", (states[0].goal, 4)) for _state in states]
        for bar, state in zip(bars, states, strict=True):
            bar.paste(255, (0, 0, state.total, 4))
        file = BytesIO()
        bars[0].save(file, "GIF", save_all=True, append_images=bars[1:])
        return Picture(file.getvalue(), "doubles-replay.gif", _("The total grows to the goal."))


class FullToy(Toy):
    takebacks = True
    computer = _Computer()
    coach = _Coach()
    practice = _Practice()
    tutorial = _Tutorial()
    kit = Kit(_blank_score_sheet)
    artist = _Artist()
