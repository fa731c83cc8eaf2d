"""`/settings confirm`: which moves are shown to their player before they are played.

A throw stands, with real dice and Choose a multiplier too. What is confirmed is the use of the roll, unless
it leaves only one move.
"""

from random import Random

from bot.matches.actions import moves
from bot.matches.actions.outcomes import Answered, Previewed
from bot.matches.game.game import Reading
from bot.matches.model import Match
from bot.matches.snapshot import Snapshot
from rules.game import applied


def can_show(match: Match, user: int, reading: Reading, *, practising: bool) -> bool:
    """Dice are never shown first, or a bad roll could be taken back. Nor is a product still to be given."""
    if len(reading.moves) != 1:
        return False
    (move,) = reading.moves
    # A roll of real dice is not among the legal moves, whose dice are all still to be thrown.
    if move not in match.state.legal_moves() or match.started.rules.throw(move, Random(0)) != move:
        return False
    practice = match.kind.practice if practising else None
    return not (practice and practice.question_before(move)) or moves.is_worked_out(match, user, move)


def preview(seen: Snapshot, move: object, *, conceal: bool, answered: Answered | None = None) -> Previewed:
    # As an onlooker would see it, since the move may win a card that its player must not know yet.
    return Previewed(seen, move, applied(seen.match.state, move).view(None), conceal, answered)
