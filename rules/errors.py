"""Why a move was refused. Each message names the cause and what to do next, and quotes no typed text."""

from collections.abc import Sequence
from enum import Enum

from rules.phrases import Phrase


class RulesError(Exception):
    """Its one argument is a `Phrase`, so that the bot can word it in the player's language."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)

    def __reduce__(self) -> tuple[object, ...]:
        """By default unpickling calls the class with `args`, but the subclasses take other parameters."""
        return _without_init, (type(self), *self.args), vars(self)


def _without_init(kind: type[RulesError], *args: object) -> RulesError:
    return kind.__new__(kind, *args)


class MalformedMove(RulesError):
    """The text can't be read as a move."""


class MalformedPosition(RulesError):
    """The text can't be read as a position, or no game could reach it."""


class IllegalMove(RulesError):
    """A well-formed move that the rules forbid here. The reason's value is its message template."""

    def __init__(self, reason: Enum, **details: object) -> None:
        super().__init__(Phrase(reason.value, **details))
        self.reason = reason
        self.details = details


class AmbiguousMove(RulesError):
    """The text fits more than one legal move."""

    def __init__(self, question: Phrase, candidates: Sequence[object]) -> None:
        super().__init__(question)
        self.candidates = tuple(candidates)


class WrongProduct(RulesError):
    def __init__(self, a: int, b: int, given: int) -> None:
        super().__init__(
            Phrase(
                "Good try! {a} × {b} is **{product}**, not {given}. Nothing has moved, so have another go.",
                a=a,
                b=b,
                product=a * b,
                given=given,
            )
        )
        self.a, self.b, self.given = a, b, given
