"""How a side decides: a vote on each step of its turn that leaves a choice.

Dice are thrown only once the vote is decided. After a vote and its extension have passed with no votes, a
late one starts a last countdown. A vote starts again when another side leaves, since the board has changed.
One whose time ran out during an outage keeps its votes and gets a new countdown.

A turn that begins with one move is played after `turns.FORCED_DELAY` or at the first tap. A practice match
allows a vote's time instead, to work it out.
"""

from collections import Counter
from random import Random

from msgspec.structs import replace

from bot.errors import Refusal
from bot.locales import _
from bot.matches import remarks, turns
from bot.matches.actions import lobby, teams
from bot.matches.model import Ballot, Match, Question
from bot.people import preferences
from bot.people.person import users_among
from bot.store import presence
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction
from rules.game import applied


def vote(tx: Transaction, match: Match, user: int, move: object) -> Match:
    assert match.ballot is not None
    # An illegal move is refused now. It is tried with dummy dice: the real ones wait for the count.
    applied(match.state, match.started.rules.throw(move, Random(0)))
    closes = match.ballot.closes or tx.now + turns.vote_length(match)
    votes = {**match.ballot.votes, user: str(match.kind.choice_in(move))}
    return close_if_complete(tx, replace(match, ballot=replace(match.ballot, votes=votes, closes=closes)))


def after_answer(tx: Transaction, match: Match, user: int) -> Match:
    """A member has worked out the side's roll. If it leaves one move, there is nothing more to ask them."""
    only = turns.only_move(match)
    return close_if_complete(tx, match) if only is None else vote(tx, match, user, only)


def step_out(tx: Transaction, match: Match, user: int) -> Match:
    """A member leaves, who may be the one that the vote was waiting for."""
    return close_if_complete(tx, teams.remove(match, user))


def close_if_complete(tx: Transaction, match: Match) -> Match:
    ballot, team = match.ballot, match.mover.team if match.mover else None
    if ballot and ballot.votes and team:
        # Nobody can say how many hold a role.
        all_in = team.role is None and len(ballot.votes) == len(team.members)
        if all_in or (not match.questions and turns.only_move(match) is not None):
            return count_votes(tx, match)
    teams.redraw(tx, match)
    return match


def count_votes(tx: Transaction, match: Match) -> Match:
    assert match.ballot is not None
    tally = Counter(match.ballot.votes.values())
    most = max(tally.values())
    leaders = sorted(move for move, count in tally.items() if count == most)
    played = _play(tx, match, match.started.rules.read_move(tx.rng.choice(leaders)))
    return replace(played, remark=_report(match, len(leaders), most, tally.total()) or played.remark)


def _report(match: Match, leaders: int, most: int, total: int) -> remarks.Remark | None:
    """Counts show how many moves a side had, and so would hint at the cards that it holds."""
    state = match.state
    has_secrets = state.view(state.to_move) != state.view(None)
    if leaders > 1:
        return remarks.VoteTied(None if has_secrets else leaders)
    return None if has_secrets or turns.only_move(match) is not None else remarks.VoteWon(most, total)


def _play(tx: Transaction, match: Match, move: object) -> Match:
    tx.schedule(JobKind.BOARD, match.id)
    return turns.play_on(tx, match, _ask_learners(tx, turns.play(tx, match, move), move))


def _ask_learners(tx: Transaction, match: Match, move: object) -> Match:
    """Each works the product out for themselves before they vote on what to do with it."""
    practice, mover = match.kind.practice, match.mover
    if not (practice and mover and (factors := practice.question_after(match.state, move))):
        return match
    members = preferences.many_players(tx.db, users_among(mover.people))
    learners = [user for user, player in members.items() if match.options.practice or player.practice]
    if not learners:
        return match
    ballot = Ballot(tx.now + turns.vote_length(match))
    return replace(match, ballot=ballot, questions=dict.fromkeys(learners, Question(*factors)))


def is_ahead_of_side(match: Match, user: int) -> bool:
    """Whether they may vote while the public board still keeps its moves back for others to answer."""
    waiting = {asked for asked, question in match.questions.items() if question.move is None}
    votes = match.ballot is not None and match.seat_of(user) == match.state.to_move
    return votes and bool(waiting) and user not in waiting


def as_seen_by(match: Match, user: int) -> Match:
    """For a voter's private screen, which need not wait for the others' answers."""
    return replace(match, questions={}) if is_ahead_of_side(match, user) else match


def close_by_host(tx: Transaction, match: Match, user: int, version: int | None) -> Match:
    turns.require_active(match, version)
    lobby.require_host(match, user)
    if match.ballot and match.ballot.votes:
        return count_votes(tx, match)
    if match.ballot and (only := turns.only_move(match)) is not None:
        return _play(tx, match, only)
    raise Refusal(_("Nobody has voted yet. Close the vote once at least one is in."), code="no-votes")


def close_when_due(tx: Transaction, match: Match) -> Match:
    ballot = match.ballot
    if ballot is None or ballot.closes is None or ballot.closes > tx.now:
        return match
    if not match.questions and (only := turns.only_move(match)) is not None:
        return _play(tx, match, only)
    if any(
        began < ballot.closes for began, _ended in presence.outages_since(tx.db, match.guild, ballot.closes)
    ):
        # Its time ran out while nobody could reach the bot.
        return replace(match, ballot=replace(ballot, closes=tx.now + turns.vote_length(match)))
    if ballot.votes:
        return count_votes(tx, match)
    closes = None if ballot.extended else tx.now + turns.vote_length(match)
    return replace(match, ballot=Ballot(closes, extended=True))
