"""A person's move: played at once, put to their team's vote, or held until they give its product."""

from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.learning import answers
from bot.learning.facts import fact_of
from bot.learning.hints import TRIES
from bot.locales import _
from bot.matches import turns
from bot.matches.actions import teams, voting
from bot.matches.actions.outcomes import Answered, Previewed
from bot.matches.game.game import Reading
from bot.matches.model import Match, Question
from bot.matches.snapshot import Snapshot
from bot.people import preferences
from bot.store.transaction import Transaction
from rules.game import applied


@dataclass(frozen=True, slots=True)
class Tapped:
    """The move on a button."""

    notation: str


@dataclass(frozen=True, slots=True)
class Confirmed(Tapped):
    """A move that its player has been shown, and wants."""


def practises(tx: Transaction, match: Match, user: int) -> bool:
    return match.kind.practice is not None and (
        match.options.practice or preferences.player(tx.db, user).practice
    )


def require_mover(match: Match, user: int, version: int | None = None) -> None:
    """Passes if the user may choose a move now."""
    teams.require_role(match, user)
    seat = turns.require_turn(match, user, version)
    if match.options.captains:
        teams.require_captain(match, seat, user)
    question = match.questions.get(user)
    if question and question.move is None:
        raise Refusal(
            _(
                "First, what is {a} × {b}? Tap **Answer**, or use `/{game} answer`.",
                a=question.a,
                b=question.b,
                game=match.game,
            ),
            code="answer-first",
        )


def offered(match: Match, notation: str) -> object:
    """The move on a button. Only a legal one passes, so no control can name its own dice."""
    move = match.started.rules.read_move(notation)
    if move not in match.state.legal_moves():
        raise Stale
    return move


def read_tap(match: Match, notation: str) -> Reading:
    move, practice = offered(match, notation), match.kind.practice
    return Reading([move], first_factor=practice.first_factor(match.state, notation) if practice else None)


def take_step(tx: Transaction, match: Match, user: int, version: int | None, step: str) -> Match:
    """In a vote each member takes their own steps, privately, so the match keeps none."""
    require_mover(match, user, version)
    return match if match.ballot or step == match.step else replace(match, step=step)


def carry_out(tx: Transaction, match: Match, user: int, reading: Reading, *, practising: bool) -> Match:
    """Call `require_mover` first."""
    # What would follow a vote's move is for the next vote.
    for move in reading.moves[:1] if match.ballot else reading.moves:
        match = _choose(tx, match, user, move, practising, reading.first_factor)
    if reading.product is not None and not reading.moves and user not in match.questions:
        raise Refusal(_("In quiz mode, give your two numbers first, like `4x7`."), code="factors-first")
    return match


def _choose(
    tx: Transaction, match: Match, user: int, move: object, practising: bool, first: int | None
) -> Match:
    practice = match.kind.practice if practising else None
    if practice and (factors := practice.question_before(move)):
        # An illegal move is refused before anyone is asked to work it out.
        applied(match.state, move)
        a, b = factors[::-1] if factors[1] == first else factors
        asked, used = match.questions.get(user), _tries(match, user).get(str(move), 0)
        if asked and asked.move == str(move):
            return _ask(match, user, replace(asked, a=a, b=b))
        if used < TRIES:
            return _ask(match, user, Question(a, b, str(move), used))
    match = _commit(tx, _ask(match, user, None), user, move)
    if (
        practice
        and match.turn
        and not match.ballot
        and (factors := practice.question_after(match.state, move))
    ):
        return _ask(match, user, Question(*factors))
    return match


def open_question(match: Match, user: int, fact: tuple[int, int] | None = None) -> Question:
    turns.require_turn(match, user)
    question = match.questions.get(user)
    if question is None or (fact and fact_of(*fact) != fact_of(question.a, question.b)):
        raise Refusal(
            _("That question isn't waiting for an answer now. Carry on from the board."), code="no-question"
        )
    return question


def answer(
    tx: Transaction, match: Match, user: int, given: int, fact: tuple[int, int] | None, *, hold: bool
) -> tuple[Match, Answered | None]:
    """A first miss keeps the question open. After a second, the player is told and plays on.

    With `hold`, the move that waited for the answer is left for them to confirm.
    """
    question = open_question(match, user, fact)
    correct = given == question.a * question.b
    if question.misses == 0:
        recall = match.kind.practice is None or match.kind.practice.tests_recall
        answers.record(tx, user, [(fact_of(question.a, question.b), correct)], recall=recall)
    if question.move and match.turn:
        match = _having_tried(match, user, question.move, TRIES if correct else question.misses + 1)
    if not correct and question.misses + 1 < TRIES:
        return _ask(match, user, replace(question, misses=question.misses + 1)), None
    match, answered = _ask(match, user, None), Answered(question, correct)
    if question.move is None and match.ballot:
        return voting.after_answer(tx, match, user), answered
    if question.move is None:
        return replace(match, version=match.version + 1), answered
    move = match.started.rules.read_move(question.move)
    return match if hold else _commit(tx, match, user, move), answered


def note_miss(tx: Transaction, match: Match, user: int, missed: Question) -> Match:
    """A miss away from the board was their first try at that move, since it earned a hint."""
    if missed.move is None or match.turn is None or missed.move in _tries(match, user):
        return match
    answers.record(tx, user, [(fact_of(missed.a, missed.b), False)])
    asked = match.questions.get(user)
    if asked and asked.move == missed.move:
        match = _ask(match, user, replace(asked, misses=1))
    return _having_tried(match, user, missed.move, 1)


def _having_tried(match: Match, user: int, move: str, used: int) -> Match:
    assert match.turn is not None
    tried = {**match.turn.tried, user: {**_tries(match, user), move: used}}
    return replace(match, turn=replace(match.turn, tried=tried))


def is_worked_out(match: Match, user: int, move: object) -> bool:
    """Whether the learner has given this move's product in this turn, or been told it."""
    return _tries(match, user).get(str(move), 0) >= TRIES


def _tries(match: Match, user: int) -> dict[str, int]:
    return match.turn.tried.get(user, {}) if match.turn else {}


def _ask(match: Match, user: int, question: Question | None) -> Match:
    others = teams.without(match.questions, user)
    return replace(match, questions=others if question is None else {**others, user: question})


def _commit(tx: Transaction, match: Match, user: int, move: object) -> Match:
    return voting.vote(tx, match, user, move) if match.ballot else turns.play(tx, match, move)


def can_preview(match: Match, user: int, reading: Reading, *, practising: bool) -> bool:
    """For `/settings confirm`. Dice are never shown first, or a bad roll could be taken back.

    Nor is a product that is still to be given.
    """
    if len(reading.moves) != 1:
        return False
    (move,) = reading.moves
    # A roll of real dice is not among the legal moves, whose dice are all still to be thrown.
    if move not in match.state.legal_moves() or match.started.rules.throw(move, Random(0)) != move:
        return False
    practice = match.kind.practice if practising else None
    return not (practice and practice.question_before(move)) or is_worked_out(match, user, move)


def preview(seen: Snapshot, move: object, *, conceal: bool, answered: Answered | None = None) -> Previewed:
    # As an onlooker would see it, since the move may win a card that its player must not know yet.
    return Previewed(seen, move, applied(seen.match.state, move).view(None), conceal, answered)
