from collections import Counter
from datetime import date, timedelta
from random import Random
from statistics import mean

import pytest

from benchmarks import schedule
from bot.errors import Refusal
from bot.learning.facts import FACTS, TABLES, Problem, QuestionKind
from bot.learning.memory import reviewed, seeded
from bot.learning.reading import read_answer, read_tables
from bot.learning.syllabus import pick, pose

TODAY = date(2026, 3, 2)
EASY = [fact for fact in FACTS if set(fact) & {1, 2, 5, 10}]


def test_a_drill_is_ten_different_facts_from_the_tables_asked_for():
    for tables in ((6, 7, 8), *((table,) for table in TABLES)):
        facts = pick({}, tables, 10, TODAY, Random(tables[0]))
        assert len(set(facts)) == 10 and all(set(fact) & set(tables) for fact in facts)


def test_a_new_learner_starts_with_1_2_5_and_10_and_moves_on_as_facts_stick():
    def met(correct, drills):
        memories, rng = {}, Random(1)
        for _ in range(drills):
            for fact in pick(memories, (), 10, TODAY, rng):
                memories[fact] = reviewed(memories.get(fact), correct, TODAY)
        return memories

    assert set(met(True, 4)) <= set(EASY) and len(met(True, 4)) == 40
    assert all(3 in fact for fact in set(met(True, 5)) - set(EASY)) and set(met(True, 5)) > set(EASY)
    assert set(met(True, 9)) == set(FACTS)
    assert len(met(False, 9)) == 10


def test_missed_facts_come_first_and_then_those_that_are_due():
    memories = dict.fromkeys(FACTS, reviewed(None, True, TODAY))
    memories[7, 8] = reviewed(memories[7, 8], False, TODAY)
    memories[6, 9] = reviewed(None, True, TODAY - timedelta(30))
    assert pick(memories, (), 1, TODAY, Random(1)) == [(7, 8)]
    assert set(pick(memories, (), 2, TODAY, Random(1))) == {(7, 8), (6, 9)}


def test_the_gaps_grow_while_a_fact_is_remembered_and_a_miss_brings_it_back():
    memory, gaps = reviewed(None, False, TODAY), []
    for _ in range(6):
        memory = reviewed(memory, True, memory.due)
        gaps.append((memory.due - memory.seen).days)
    assert gaps == sorted(set(gaps)) and gaps[0] == 1 and memory.recent == "11111"
    assert reviewed(memory, False, memory.due).due == memory.due


def test_old_counts_seed_the_schedule():
    sure, shaky, missed = (
        seeded(20, 20, True, TODAY),
        seeded(5, 20, True, TODAY),
        seeded(19, 20, False, TODAY),
    )
    assert (sure.recent, shaky.recent, missed.recent) == ("11111", "00011", "11110")
    assert sure.due > shaky.due > missed.due == TODAY
    assert seeded(1, 1, True, TODAY) == reviewed(None, True, TODAY)


def test_homework_repeats_no_fact_until_it_has_asked_them_all():
    memories = {(7, 8): reviewed(None, False, TODAY)}
    first = pick(memories, (7,), 10, TODAY, Random(1))
    assert len({*first, *pick(memories, (7,), 2, TODAY, Random(1), first)}) == 12


def test_a_mix_has_every_kind_and_products_come_both_ways_round():
    assert sorted(
        Counter(each.kind for each in pose(FACTS[:10], (), QuestionKind.MIXED, Random(1))).values()
    ) == [
        3,
        3,
        4,
    ]
    assert len(set(pose(FACTS * 20, (), QuestionKind.MULTIPLY, Random(1)))) == 144


def test_simulated_beginners_keep_more_facts_than_under_a_weighted_draw():
    case = next(iter(schedule.CASES))
    old, new = (
        mean(schedule.term(case, kind, seed)[0] for seed in range(10))
        for kind in (schedule.Weighted, schedule.Spaced)
    )
    assert new > old + 3


@pytest.mark.parametrize(
    ("tables", "texts"),
    [
        ((7,), ["7", "7s", "the 7's", "x7", "7×", "Sevens", "the seven times table.", "７", "“7”"]),
        (
            (6, 7, 8),
            ["6, 7 and 8", "6,7,8", "6 7 8", "8-6", "6/7/8", "6s, 7s & 8s", "sixes to eights", "6, 7, and 8"],
        ),
        ((2, 3, 4, 5), ["2-5", "2 – 5", "2 to 5", "from 2 up to 5", "2..5", "2x-5x", "two through five"]),
        ((1, 2, 3, 10), ["up to 3 and 10", "1-3, 10", "10; 1-3; 2"]),
        (TABLES, ["all", "All tables", "1-12"]),
        (TABLES[1:10], ["all except 1, 11 and 12", "2-12 but not 11-12", "not 1, 11 or 12"]),
    ],
)
def test_tables_are_read_as_people_type_them(tables, texts):
    assert {text: read_tables(text) for text in texts} == dict.fromkeys(texts, tables)


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("no-such-table", ["13", "0", "2-20", "678"]),
        (
            "unreadable-tables",
            ["", "hard ones", "7x8", "7 x 8", "2-", "-3", "7 except 7", "2-5-9", "7" * 200],
        ),
    ],
)
def test_other_tables_are_refused(code, texts):
    for text in texts:
        with pytest.raises(Refusal) as refusal:
            read_tables(text)
        assert refusal.value.code == code, text


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        (QuestionKind.MULTIPLY, ["56", " = 56.", "7 × 8 = 56", "7x8 is 56", "fifty-six", "５６"]),
        (QuestionKind.DIVIDE, ["8", "56 ÷ 7 = 8", "56/7=8", "eight", "7x8=56"]),
        (QuestionKind.MISSING, ["8", "7 × 8 = 56", "8x7=56", "? = 8"]),
    ],
)
def test_an_answer_may_come_with_its_question(kind, texts):
    problem = Problem(7, 8, kind)
    assert {read_answer(text, problem) for text in texts} == {problem.answer}
    assert {read_answer(text, problem) for text in ("", "lots", "7x8", "5 6")} == {None}
    assert read_answer("I don’t know", problem) not in (None, problem.answer)
