from collections import Counter
from random import Random

from bot.clock import DAY
from bot.learning.drill import FACTS, pick, to_work_on
from bot.store.learning import Tally

NOW = 100 * DAY


def facts_of(questions):
    return [tuple(sorted(pair)) for pair in questions]


def test_a_drill_is_ten_different_facts_from_the_table_asked_for():
    for table in (None, *range(1, 13)):
        facts = facts_of(pick({}, table, NOW, Random(table or 0)))
        assert len(set(facts)) == 10
        assert all(table is None or table in fact for fact in facts)


def test_drills_reach_every_fact_both_ways_round():
    rng = Random(1)
    assert len({pair for _ in range(400) for pair in pick({}, None, NOW, rng)}) == 144


def test_missed_facts_come_most_often_and_then_those_not_seen_for_a_while():
    tallies = dict.fromkeys(FACTS, Tally(3, 3, True, NOW))
    tallies[7, 8] = Tally(1, 3, False, NOW)
    tallies[6, 9] = Tally(3, 3, True, NOW - 30 * DAY)
    rng = Random(1)
    seen = Counter(fact for _ in range(200) for fact in facts_of(pick(tallies, None, NOW, rng)))
    assert [fact for fact, _ in seen.most_common(2)] == [(7, 8), (6, 9)]
    assert seen[6, 9] > 3 * seen[3, 4] > 0


def test_the_facts_to_work_on_are_the_shakiest_or_else_new_ones():
    assert to_work_on({(2, 2): (4, 4), (6, 7): (3, 4), (7, 8): (0, 2)}) == [(7, 8), (6, 7)]
    assert to_work_on({(2, 2): (4, 4)})[:2] == [(2, 3), (2, 4)]
    assert to_work_on(dict.fromkeys(FACTS, (1, 1))) == []
