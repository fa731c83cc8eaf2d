"""Saves a tap wherever the rest of a turn leaves no choice."""

from bot.matches import turns
from bot.matches.model import Match
from bot.store.transaction import Transaction


def play_on(tx: Transaction, before: Match, match: Match) -> Match:
    """Plays each move that is the only one, until the turn ends or a learner is asked for a product.

    It is for taps and votes alone, since whoever types a roll expects to type the move that follows.
    """
    if len(match.log) == len(before.log):
        return match
    while match.result is None and not match.questions and match.state.turn == before.state.turn:
        if (only := turns.only_move(match)) is None:
            break
        match = turns.play(tx, match, only)
    return match
