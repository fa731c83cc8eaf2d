"""Saving, listing and removing one player's conditional moves."""

from dataclasses import dataclass

from bot import limits
from bot.errors import Refusal
from bot.locales import _, worded
from bot.matches import lines, turns
from bot.matches.actions import finding, moves
from bot.matches.actions.finding import ById
from bot.matches.game.parts import Planner
from bot.matches.lines import Walk
from bot.matches.model import Match
from bot.matches.rows import plans
from bot.matches.rows.plans import Prepared
from bot.people.actor import Actor
from bot.store.transaction import Transaction
from rules.errors import RulesError


@dataclass(frozen=True, slots=True)
class Plan:
    """For its owner's eyes alone."""

    match: Match
    seat: int
    lines: list[Walk]
    saved: Walk | None = None
    replaced: int = 0
    """How many lines made way for the saved one, since they gave another reply to the same move."""


def planner_of(match: Match) -> Planner:
    if match.kind.planner is None:
        raise Refusal(
            _("Moves can't be tried or planned ahead in {title}. Play on.", title=match.title),
            code="no-planning",
        )
    return match.kind.planner


def obstacle(tx: Transaction, match: Match, user: int) -> Refusal | None:
    """Why this player can have no plan here."""
    if match.has_teams:
        return Refusal(
            _("Replies can't be planned in a team game. Try your ideas on the analysis board, in **More…**."),
            code="no-plans-in-teams",
        )
    if moves.practises(tx, match, user):
        return Refusal(
            _("Replies can't be planned in quiz mode, where you work out each move when it comes."),
            code="no-plans-in-practice",
        )
    return None


def _table(tx: Transaction, actor: Actor, ref: ById) -> tuple[Match, int]:
    """The match and the actor's seat, if they may plan in it."""
    match = finding.find(tx, ref)
    turns.require_active(match, ref.version)
    planner_of(match)
    if refusal := obstacle(tx, match, actor.user):
        raise refusal
    return match, turns.require_seat(match, actor.user)


def _walks(match: Match, kept: lines.Lines) -> list[Walk]:
    return [Walk.along(match.started, line) for line in kept]


def look(tx: Transaction, actor: Actor, ref: ById) -> Plan:
    match, seat = _table(tx, actor, ref)
    return Plan(match, seat, _walks(match, plans.of_player(tx.db, match.id, actor.user).lines))


def save_typed(tx: Transaction, actor: Actor, ref: ById, text: str) -> Plan:
    match, seat = _table(tx, actor, ref)
    return _save(tx, match, seat, actor.user, _read(match, text))


def save_tried(tx: Transaction, actor: Actor, ref: ById, code: str) -> Plan:
    match, seat = _table(tx, actor, ref)
    return _save(tx, match, seat, actor.user, Walk.decoded(match.started, code))


def remove(tx: Transaction, actor: Actor, ref: ById, code: str) -> Plan:
    match, seat = _table(tx, actor, ref)
    unwanted = Walk.decoded(match.started, code).line
    kept = tuple(line for line in plans.of_player(tx.db, match.id, actor.user).lines if line != unwanted)
    plans.save(tx.db, match, actor.user, Prepared(kept))
    return Plan(match, seat, _walks(match, kept))


def _read(match: Match, text: str) -> Walk:
    planner, walk = planner_of(match), Walk(match.started)
    for number, word in enumerate(planner.split(text), start=1):
        if walk.end.state.outcome:
            raise _failing_at(number, _("The game would be over by then, so end the line before it."))
        try:
            move = planner.read(walk.end.state, word)
        except RulesError as error:
            raise _failing_at(number, worded(error.args[0])) from None
        try:
            walk = walk.then(move)
        except RulesError as error:
            raise _failing_at(number, worded(error.args[0]), match.kind.label(move, conceal=True)) from None
    return walk


def _failing_at(number: int, why: str, move: str | None = None) -> Refusal:
    where = (
        _("Nothing was saved: the line fails at move {number}, **{move}**.", number=number, move=move)
        if move
        else _("Nothing was saved: the line fails at move {number}.", number=number)
    )
    return Refusal(f"{where} {why}", code="illegal-line")


def _require_plan(match: Match, seat: int, walk: Walk) -> None:
    if len(walk.moves) > limits.MOVES_IN_A_LINE:
        raise Refusal(
            _("A planned line can have up to {most} moves. Save a shorter one.", most=limits.MOVES_IN_A_LINE),
            code="line-too-long",
        )
    if walk.ends_in_reply_by(seat):
        return
    if match.state.to_move == seat:
        how = _(
            "Nothing was saved. It's your turn, so give the move that you mean to make, then their move, "
            "then your reply, and so on. End with a move of yours."
        )
    else:
        how = _(
            "Nothing was saved. Give their move, then your reply, and so on, like `{example}`. "
            "End with a move of yours.",
            example=planner_of(match).example,
        )
    raise Refusal(how, code="reply-missing")


def _save(tx: Transaction, match: Match, seat: int, user: int, walk: Walk) -> Plan:
    _require_plan(match, seat, walk)
    before = plans.of_player(tx.db, match.id, user).lines
    agreeing = tuple(line for line in before if not lines.contradicts(line, walk, seat))
    kept = lines.with_line(agreeing, walk.line)
    if len(kept) > limits.PLANNED_LINES:
        raise Refusal(
            _(
                "You have {most} lines planned in this game, which is the most. "
                "Remove one first: `/{game} plan` lists them.",
                most=limits.PLANNED_LINES,
                game=match.game,
            ),
            code="too-many-lines",
        )
    plans.save(tx.db, match, user, Prepared(kept))
    return Plan(match, seat, _walks(match, kept), walk, len(before) - len(agreeing))
