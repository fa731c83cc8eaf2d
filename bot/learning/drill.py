"""A round of questions, answered a form at a time, so that ten are scored in four interactions.

Each miss is then taught and tried again, one at a time. A blank, or anything that is no number, is asked
again.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.learning.facts import Problem, QuestionKind
from bot.learning.reading import read_answer
from bot.learning.splits import Split, best_split

QUESTIONS = 10
FORM = 5
"""As many fields as Discord allows in one."""


class Grade(StrEnum):
    """The values are stored."""

    WAITING = "waiting"
    RIGHT = "right"
    MISSED = "missed"
    """With a second try to come."""
    MENDED = "mended"
    TOLD = "told"


_NEXT_MARK = {
    (Grade.WAITING, True): Grade.RIGHT,
    (Grade.WAITING, False): Grade.MISSED,
    (Grade.MISSED, True): Grade.MENDED,
    (Grade.MISSED, False): Grade.TOLD,
}


class Drill(Struct, frozen=True, omit_defaults=True):
    serial: int
    """Rises with every form that is sent. Controls carry it."""
    problems: tuple[Problem, ...]
    marks: tuple[Grade, ...]
    tables: tuple[int, ...] = ()
    """Empty if the schedule chose."""
    kind: QuestionKind = QuestionKind.MULTIPLY
    started: float | None = None
    """Set if it is timed."""
    seconds: int | None = None
    """How long the first tries of a timed one took."""
    splits: dict[int, Split] = {}
    """How each miss is taught, by its index."""

    def split(self, index: int) -> Split:
        """A drill of an earlier release has none stored."""
        return self.splits.get(index) or best_split(self.problems[index], {})

    def marked(self, *wanted: Grade) -> list[int]:
        return [index for index, mark in enumerate(self.marks) if mark in wanted]

    @property
    def form(self) -> list[int]:
        """The problems that the next form asks."""
        return self.marked(Grade.WAITING)[:FORM] or self.marked(Grade.MISSED)[:1]

    @property
    def finished(self) -> bool:
        return not self.form

    @property
    def is_scored(self) -> bool:
        """Second tries change no score."""
        return not self.marked(Grade.WAITING)


@dataclass(frozen=True, slots=True)
class Marking:
    """What came of one form, if there was one."""

    drill: Drill
    tried: list[int] = field(default_factory=list)
    unread: list[int] = field(default_factory=list)
    """What was typed for these is no number, so they are asked again."""
    blank: list[int] = field(default_factory=list)

    def marked(self, *wanted: Grade) -> list[int]:
        return [index for index in self.tried if self.drill.marks[index] in wanted]

    @property
    def first_tries(self) -> list[tuple[Problem, bool]]:
        marks = ((self.drill.problems[index], self.drill.marks[index]) for index in self.tried)
        return [
            (problem, mark is Grade.RIGHT) for problem, mark in marks if mark in (Grade.RIGHT, Grade.MISSED)
        ]


def mark(drill: Drill, typed: Mapping[int, str]) -> Marking:
    """`typed` goes by each problem's index. One that is left blank stays open."""
    marks, tried, unread, blank = list(drill.marks), [], [], []
    for index in drill.marked(Grade.WAITING, Grade.MISSED):
        problem, text = drill.problems[index], typed.get(index, "").strip()
        if (given := read_answer(text, problem)) is not None:
            marks[index] = _NEXT_MARK[marks[index], given == problem.answer]
            tried.append(index)
        elif text:
            unread.append(index)
        elif index in typed:
            blank.append(index)
    return Marking(replace(drill, serial=drill.serial + 1, marks=tuple(marks)), tried, unread, blank)
