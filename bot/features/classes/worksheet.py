"""A piece of homework on paper."""

from random import Random

from bot.features.classes import topics
from bot.features.classes.model import Homework
from bot.learning import syllabus
from bot.learning.facts import FACTS, Problem
from bot.locales import _


def problems(work: Homework) -> list[Problem]:
    """The same each time. No fact comes again until all have come."""
    rng, pool = Random(work.id), list(work.facts) or syllabus.facts_in(work.tables) or FACTS
    rounds = [rng.sample(pool, len(pool)) for _round in range(0, work.questions, len(pool))]
    return syllabus.pose(
        [fact for each in rounds for fact in each][: work.questions], work.tables, work.kind, rng
    )


def title(work: Homework) -> str:
    return topics.in_words(work) if work.tables or work.facts else _("Homework")
