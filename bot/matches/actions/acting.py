"""A person's action as one transaction: find the match, check who acts, decide, and save."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVarTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from bot.locales import worded
from bot.matches import changes, remarks, snapshot, turns
from bot.matches.actions import fair_play, finding, moves, teams
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Confirmed, Tapped
from bot.matches.actions.outcomes import (
    Answered,
    Asked,
    MayVote,
    Missed,
    Moved,
    Outcome,
    Outvoted,
    Voted,
    Which,
)
from bot.matches.game.game import Request
from bot.matches.model import Match
from bot.matches.rows import matches
from bot.matches.snapshot import Snapshot
from bot.people import preferences
from bot.people.actor import Actor
from bot.people.person import users_among
from bot.store import jobs
from bot.store.transaction import Transaction
from rules.errors import AmbiguousMove

Arguments = TypeVarTuple("Arguments")


@contextmanager
def _found(tx: Transaction, actor: Actor, ref: ById) -> Iterator[tuple[Match, Match]]:
    """The match as it is stored, and with the actor on their side if a role puts them there."""
    stored = finding.find(tx, ref)
    try:
        yield stored, teams.admit(tx, stored, actor.user, actor.roles)
    except Exception as error:
        error.add_note(f"in match {stored.id}")
        raise


def read_ahead(db: Connection, ref: ById) -> None:
    """Touches the rows that a move reads and writes, so that a slow disk has them ready."""
    if match := matches.load(db, ref.id):
        for user in users_among(match.people):
            matches.waiting_on(db, user)
            preferences.player(db, user)
            jobs.is_scheduled(db, jobs.JobKind.CLOCK, user)


def _save(tx: Transaction, actor: Actor, stored: Match, changed: Match) -> Snapshot:
    if changed is stored:
        return snapshot.take(tx, stored)
    if changed.is_solo and len(changed.log) > len(stored.log):
        fair_play.require_no_copy(tx, actor, changed)
    if actor.on_private_panel and not changed.private:
        moved = changed.version != stored.version
        teams.redraw(tx, changed, merged=not moved)
        # The spent panel has pushed the board off a phone's screen, so a move brings it back down.
        if moved and not (changed.has_teams or actor.from_afar):
            changed = replace(changed, repost=True)
    return snapshot.take(tx, changes.save(tx, stored, changed))


def do(
    tx: Transaction,
    actor: Actor,
    ref: ById,
    action: Callable[[Transaction, Match, int, *Arguments], Match],
    *arguments: *Arguments,
) -> Snapshot:
    with _found(tx, actor, ref) as (stored, match):
        return _save(tx, actor, stored, action(tx, match, actor.user, *arguments))


def play(tx: Transaction, actor: Actor, ref: ById, request: Tapped | Request) -> Outcome:
    with _found(tx, actor, ref) as (stored, match):
        moves.require_mover(match, actor.user, ref.version)
        practising = moves.practises(tx, match, actor.user)
        try:
            if isinstance(request, Tapped):
                reading = moves.read_tap(match, request.notation)
            else:
                reading = request.read(match.state, match.game_options, practising=practising)
        except AmbiguousMove as doubt:
            return Which(_save(tx, actor, stored, match), worded(doubt.args[0]), doubt.candidates)
        confirms = not isinstance(request, Confirmed) and preferences.player(tx.db, actor.user).confirm
        if confirms and moves.can_preview(match, actor.user, reading, practising=practising):
            return moves.preview(_save(tx, actor, stored, match), reading.moves[0], conceal=practising)
        match = moves.carry_out(tx, match, actor.user, reading, practising=practising)
        if isinstance(request, Tapped):
            match = turns.play_on(tx, stored, match)
        if reading.product is None or actor.user not in match.questions:
            return _outcome(tx, actor, stored, match, None, tried=False, chosen=reading.moves)
        return _answer(tx, actor, stored, match, reading.product, None)


def answer(tx: Transaction, actor: Actor, ref: ById, given: int, fact: tuple[int, int] | None) -> Outcome:
    with _found(tx, actor, ref) as (stored, match):
        return _answer(tx, actor, stored, match, given, fact)


def _answer(
    tx: Transaction, actor: Actor, stored: Match, match: Match, given: int, fact: tuple[int, int] | None
) -> Outcome:
    confirms = preferences.player(tx.db, actor.user).confirm
    match, answered = moves.answer(tx, match, actor.user, given, fact, hold=confirms)
    if confirms and answered and answered.question.move:
        move = match.started.rules.read_move(answered.question.move)
        return moves.preview(_save(tx, actor, stored, match), move, conceal=True, answered=answered)
    return _outcome(tx, actor, stored, match, answered, tried=True)


def _outcome(
    tx: Transaction,
    actor: Actor,
    stored: Match,
    changed: Match,
    answered: Answered | None,
    *,
    tried: bool,
    chosen: Sequence[object] = (),
) -> Outcome:
    saved, user = _save(tx, actor, stored, changed), actor.user
    question = changed.questions.get(user)
    if question and tried and answered is None:
        return Missed(saved, question)
    if question and question.move:
        return Asked(saved, question)
    read = changed.started.rules.read_move
    if changed.ballot and changed.version == stored.version:
        vote = changed.ballot.votes.get(user)
        return Voted(saved, read(vote), answered) if vote else MayVote(saved, answered)
    if answered and answered.question.move:
        chosen = [read(answered.question.move)]
    if stored.ballot and chosen:
        mine, played = map(changed.kind.choice_in, (chosen[0], read(changed.log[len(stored.log)])))
        if mine != played:
            return Outvoted(saved, mine, played, isinstance(changed.remark, remarks.VoteTied), answered)
    stays = saved.match.waits_on == user or changed.private or actor.from_afar
    return Moved(saved, answered, None if stays else finding.next_waiting(tx, user, changed.id))
