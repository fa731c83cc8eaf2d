"""Whether a learner's change is told rightly, over many simulated terms with the real choice of facts."""

from datetime import date, timedelta
from random import Random
from statistics import mean

import pytest

from bot.clock import DAY
from bot.features.classes.measures import Trend, change, is_secure
from bot.features.classes.model import History, Try
from bot.learning.memory import RECENT, reviewed
from bot.learning.reading import read_tables
from bot.learning.syllabus import pick
from tests.support.terms import TOPICS, chance


def term(ability, seed, has_luck=True):
    """Without luck, they know a fact whenever they are able enough."""
    rng, memories, histories, knack = Random(seed), {}, {}, {}
    for week, tables in enumerate(TOPICS):
        today = date(2026, 1, 5) + timedelta(weeks=week)
        for fact in pick(memories, read_tables(tables), 20, today, rng):
            right = (rng.random() if has_luck else knack.setdefault(fact, rng.random())) < chance(
                ability(week), fact
            )
            memories[fact], new = reviewed(memories.get(fact), right, today), Try(week * 7 * DAY, right)
            before = histories.get(fact)
            histories[fact] = (
                History(before.first, (*before.later, new)[-RECENT:]) if before else History(new)
            )
    return change(histories)


@pytest.mark.parametrize("has_luck", [True, False])
@pytest.mark.parametrize("ability", [0, 1.5])
def test_harder_tables_do_not_move_the_change_of_a_constant_learner(ability, has_luck):
    changes = [term(lambda week: ability, seed, has_luck) for seed in range(20)]
    assert abs(mean(each.points for each in changes)) < 7
    assert sum(each.trend is Trend.STEADY for each in changes) >= 18


@pytest.mark.parametrize(("start", "step", "trend"), [(-1, 0.35, Trend.RISING), (2.2, -0.35, Trend.FALLING)])
def test_a_real_change_shows_through_harder_tables(start, step, trend):
    changes = [term(lambda week: start + step * week, seed) for seed in range(20)]
    assert sum(each.trend is trend for each in changes) >= 16


def test_one_week_tells_of_no_change_and_one_lucky_answer_secures_nothing():
    assert change({(7, low): History(Try(0, False), (Try(DAY, True),)) for low in range(7, 13)}) is None
    assert [is_secure(each) for each in ("1", "10", "00001", "11110", "00011")] == [
        True,
        False,
        False,
        True,
        True,
    ]
