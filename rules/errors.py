"""Why a move was refused. Each message names the cause and what to do next, and quotes no typed text."""

from collections.abc import Sequence
from enum import Enum


class RulesError(Exception):
    pass


class MalformedMove(RulesError):
    """The text can't be read as a move."""


class MalformedPosition(RulesError):
    """The text can't be read as a position, or no game could reach it."""


class IllegalMove(RulesError):
    """A well-formed move that the rules forbid here. The reason's value is its message template."""

    def __init__(self, reason: Enum, **details: object) -> None:
        super().__init__(reason.value.format(**details))
        self.reason = reason


class AmbiguousMove(RulesError):
    """The text fits more than one legal move."""

    def __init__(self, question: str, candidates: Sequence[object]) -> None:
        super().__init__(question)
        self.candidates = tuple(candidates)


class WrongProduct(RulesError):
    def __init__(self, a: int, b: int, given: int) -> None:
        super().__init__(
            f"Good try! {a} × {b} is **{a * b}**, not {given}. Nothing has moved, so have another go."
        )
