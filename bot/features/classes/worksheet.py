"""A piece of homework on paper."""

from random import Random

from bot.features.classes import topics
from bot.features.classes.model import Homework
from bot.learning import syllabus
from bot.learning.facts import FACTS, Problem
from bot.locales import _
from bot.locales.languages import in_language


def problems(work: Homework) -> list[Problem]:
    """The same each time. No fact comes again until all have come."""
    rng, pool = Random(work.id), list(work.facts) or syllabus.facts_in(work.tables) or FACTS
    rounds = [rng.sample(pool, len(pool)) for _round in range(0, work.questions, len(pool))]
    return syllabus.pose(
        [fact for each in rounds for fact in each][: work.questions], work.tables, work.kind, rng
    )


def worksheet(work: Homework, paper: str, language: str) -> bytes:
    """Runs in a worker process, which doesn't know who asked."""
    # Imported late: fpdf takes much time and memory.
    from bot.printing.worksheet import make

    with in_language(language):
        title = topics.in_words(work) if work.tables or work.facts else _("Homework")
        return make(title, problems(work), paper)
