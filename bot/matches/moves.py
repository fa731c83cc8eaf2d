"""A person's move: played at once, put to their team's vote, or held until they give its product."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.matches import teams, turns
from bot.matches.model import Match, Question
from bot.store import learning, preferences
from bot.store.transaction import Transaction
from rules.clanlines.moves import ChooseNumber, Roll
from rules.lineoffour import Cover

TRIES = 2


def practises(tx: Transaction, match: Match, user: int) -> bool:
    return match.options.practice or preferences.player(tx.db, user).practice


def require_mover(match: Match, user: int, version: int | None = None) -> None:
    """Passes if the user may choose a move now."""
    teams.require_role(match, user)
    seat = turns.require_turn(match, user, version)
    if match.options.captains:
        teams.require_captain(match, seat, user)
    question = match.questions.get(user)
    if question and question.move is None:
        raise Refusal(
            f"First, what is {question.a} × {question.b}? Tap **Answer**, or use `/{match.game} answer`."
        )


def offered(match: Match, notation: str) -> Any:
    """The move on a button. Only a legal one passes, so no control can name its own dice."""
    move = match.kind.rules.read_move(notation)
    if move not in match.state.legal_moves():
        raise Stale
    return move


def choose(tx: Transaction, match: Match, user: int, move: Any) -> Match:
    """Call `require_mover` first."""
    if isinstance(move, Cover) and practises(tx, match, user):
        # An illegal move is refused before anyone is asked to work it out.
        match.state.apply(move)
        asked = match.questions.get(user)
        if asked and asked.move == str(move):
            return match
        return _ask(match, user, Question(move.low, move.high, str(move)))
    match = _commit(tx, _ask(match, user, None), user, move)
    if isinstance(move, Roll | ChooseNumber) and practises(tx, match, user):
        return _ask(match, user, Question(*match.state.roll))
    return match


def open_question(match: Match, user: int, fact: tuple[int, int] | None = None) -> Question:
    turns.require_turn(match, user)
    question = match.questions.get(user)
    if question is None or fact not in (None, (question.a, question.b)):
        raise Refusal("That question isn't waiting for an answer now. Carry on from the board.")
    return question


def answer(tx: Transaction, match: Match, user: int, given: int, fact: tuple[int, int] | None) -> Match:
    """A first miss keeps the question open. After a second, the player is told and plays on."""
    question = open_question(match, user, fact)
    correct = given == question.a * question.b
    if question.misses == 0:
        learning.record_answer(tx.db, user, question.a, question.b, correct, tx.now)
    if not correct and question.misses + 1 < TRIES:
        return _ask(match, user, replace(question, misses=question.misses + 1))
    match = _ask(match, user, None)
    if question.move is None:
        return replace(match, version=match.version + 1)
    return _commit(tx, match, user, match.kind.rules.read_move(question.move))


def _ask(match: Match, user: int, question: Question | None) -> Match:
    others = teams.without(match.questions, user)
    return replace(match, questions=others if question is None else {**others, user: question})


def _commit(tx: Transaction, match: Match, user: int, move: Any) -> Match:
    return teams.vote(tx, match, user, move) if match.ballot else turns.play(tx, match, move)
