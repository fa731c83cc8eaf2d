"""The analysis board. It never asks the computer, and stores no moves: its controls carry those tried.

In quiz mode a move's product is asked first, since the checker would show it. A miss gets a hint, never
the answer. Apart from the case in `answer`, these answers don't count towards progress.
"""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.features.plans import keeping
from bot.locales import _
from bot.matches import changes, turns
from bot.matches.actions import finding, moves
from bot.matches.actions.finding import ById
from bot.matches.lines import Walk
from bot.matches.model import Match, Question
from bot.matches.rows import plans
from bot.people.actor import Actor
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Analysis:
    match: Match
    tried: Walk
    conceal: bool
    """The viewer practises."""
    planner: int | None
    """The viewer's seat, if they may plan."""
    lines_kept: int
    moved_on: bool
    """The match has changed since the control was made, so the moves that it carried are dropped."""
    question: Question | None = None
    """The move was not tried, since where its piece lands would give this product away."""

    @property
    def imagined(self) -> Match:
        return replace(self.match, play=self.tried.end)


def look(
    tx: Transaction, actor: Actor, ref: ById, code: str, notation: str | None, product: int | None
) -> Analysis:
    """The board after the moves in `code`, and then perhaps one more."""
    match, user = finding.find(tx, ref), actor.user
    turns.require_active(match)
    keeping.planner_of(match)
    moved_on, conceal = ref.version not in (None, match.version), moves.practises(tx, match, user)
    tried, question = Walk.decoded(match.started, "" if moved_on else code), None
    if notation and not moved_on:
        move = moves.offered(replace(match, play=tried.end), notation)
        practice = match.kind.practice if conceal else None
        factors = practice.question_before(move) if practice else None
        if factors and product != factors[0] * factors[1]:
            question = Question(*factors, str(move))
        else:
            tried = _one_further(tried, move)
    planner = None if keeping.obstacle(tx, match, user) else match.seat_of(user)
    kept = 0 if planner is None else len(plans.of_player(tx.db, match.id, user).lines)
    return Analysis(match, tried, conceal, planner, kept, moved_on, question)


def answer(tx: Transaction, actor: Actor, ref: ById, code: str, notation: str, product: int) -> Analysis:
    """Missing a move that they could play now counts, or its hint would make them right first time."""
    analysis = look(tx, actor, ref, code, notation, product)
    state, missed = analysis.match.state, analysis.question
    is_mover = analysis.match.seat_of(actor.user) == state.to_move
    if missed and is_mover and missed.move in {str(move) for move in state.legal_moves()}:
        changes.change(tx, ref.id, partial(moves.note_miss, user=actor.user, missed=missed))
    return analysis


def _one_further(tried: Walk, move: object) -> Walk:
    if len(tried.moves) >= limits.MOVES_TRIED:
        raise Refusal(
            _("The analysis board goes up to {most} moves ahead. Undo some first.", most=limits.MOVES_TRIED),
            code="too-deep",
        )
    return tried.then(move)
