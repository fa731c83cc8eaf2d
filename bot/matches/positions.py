"""A match's positions as they are shown: the last says who won, even if the rules did not end the game."""

from bot.matches.model import Match
from rules.game import Outcome, Position


def as_shown(match: Match) -> Position:
    result, state = match.result, match.state
    if result is None or state.outcome:
        return state
    return match.kind.cut_short(
        state, Outcome(result.winner, "cancelled" if result.cancelled else "cut short")
    )


def all_shown(match: Match) -> list[Position]:
    """From before the first move."""
    return [*match.started.states()[:-1], as_shown(match)]
