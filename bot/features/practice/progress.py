"""What a learner knows, and the nameless totals of those in a server who share theirs."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.learning import rows, syllabus
from bot.learning.facts import Fact, Scores, Week
from bot.locales import _
from bot.matches.rows import matches
from bot.people import preferences
from bot.people.actor import Actor
from bot.store.transaction import Transaction

CLASS_MINIMUM = 5
"""With fewer, a class's totals would say too much about one learner."""
WEEKS_SHOWN = 6


@dataclass(frozen=True, slots=True)
class Progress:
    scores: Scores
    """Of each fact's latest tries."""
    focus: list[Fact]
    right: int
    asked: int
    practised: int
    due: int
    """How many facts are due today."""
    learning: tuple[int, ...]
    """The tables that new facts come from. Empty once every fact has been met."""
    weeks: list[Week]
    """The latest in which they did anything, oldest first."""


@dataclass(frozen=True, slots=True)
class ClassProgress:
    learners: int
    scores: Scores
    focus: list[Fact]


def own(tx: Transaction, user: int) -> Progress:
    day_at = preferences.player(tx.db, user).day_at
    memories, today = rows.memories(tx.db, user, day_at), day_at(tx.now)
    tallies, weeks = rows.tallies(tx.db, user).values(), rows.weeks_of(tx.db, user)
    return Progress(
        syllabus.recent_scores(memories),
        syllabus.to_work_on(memories),
        right=sum(tally.correct for tally in tallies),
        asked=sum(tally.asked for tally in tallies),
        practised=sum(week.practised for week in weeks),
        due=sum(memory.due <= today for memory in memories.values()),
        learning=syllabus.next_tables(memories),
        weeks=weeks[-WEEKS_SHOWN:],
    )


def shared(tx: Transaction, actor: Actor) -> ClassProgress:
    guild = actor.venue.require_server(
        _("A class's map shows only in a server, not in a DM. Try it in a channel there.")
    )
    mine = matches.open_for(tx.db, actor.user)
    hosting = any(match.has_teams and (match.host, match.guild) == (actor.user, guild) for match in mine)
    if not (hosting or actor.manages_server):
        raise Refusal(
            _(
                "The class's map is for the host of a team game, and those with Manage Server. "
                "See your own with `/progress`."
            ),
            code="hosts-only",
        )
    learners, scores, unsettled = rows.class_totals(tx.db, guild)
    if learners < CLASS_MINIMUM:
        raise Refusal(
            _(
                "The class's map shows once {fewest} members have shared some answers. So far: {learners}. "
                "They can share with `/settings share_progress`, then try `/practice`.",
                fewest=CLASS_MINIMUM,
                learners=learners,
            ),
            code="class-too-small",
        )
    return ClassProgress(learners, scores, syllabus.shakiest(scores, unsettled))
