import re
from itertools import product

import pytest

from bot.learning.facts import Problem, QuestionKind
from bot.learning.hints import last_step, part_facts
from bot.learning.splits import Split, best_split

FACTS = list(product(range(1, 13), repeat=2))


@pytest.mark.parametrize("kind", [QuestionKind.MULTIPLY, QuestionKind.DIVIDE, QuestionKind.MISSING])
def test_a_lessons_parts_are_smaller_facts_and_its_sum_comes_to_the_answer(kind):
    for problem in (Problem(a, b, kind) for a, b in FACTS if 1 not in (a, b)):
        split = best_split(problem, {})
        assert split.each in problem.fact and split.each * (split.first + split.second) == problem.product
        assert not any(each.endswith(f"= {problem.product}") for each in part_facts(problem, split))
        first, sign, second = re.search(r"(\d+)\s([+−])\s(\d+)\s=\s\?$", last_step(problem, split)).groups()
        assert int(first) + int(second) * (1 if sign == "+" else -1) == problem.answer


@pytest.mark.parametrize(
    ("a", "b", "last_tries", "parts"),
    [
        (7, 8, {}, ["5 × 8 = 40", "2 × 8 = 16"]),
        (7, 8, {(7, 7): True}, ["7 × 7 = 49", "7 × 1 = 7"]),
        (7, 8, {(4, 7): True}, ["7 × 4 = 28", "7 × 4 = 28"]),
        (7, 8, {(5, 8): False}, ["7 × 10 = 70", "7 × 2 = 14"]),
        (7, 7, {(each, 7): False for each in range(1, 8)}, ["7 × 5 = 35", "7 × 2 = 14"]),
        (9, 9, {}, ["9 × 10 = 90", "9 × 1 = 9"]),
        (1, 7, {}, []),
    ],
)
def test_a_miss_is_split_into_facts_that_this_learner_knows(a, b, last_tries, parts):
    assert part_facts(Problem(a, b), best_split(Problem(a, b), last_tries)) == parts


def test_a_fact_with_a_1_gets_its_rule():
    row = Split(7, 1, 0)
    assert "Multiplying by 1" in last_step(Problem(7, 1), row)
    assert "Dividing by 1" in last_step(Problem(1, 7, QuestionKind.DIVIDE), row)
    assert "fit into itself" in last_step(Problem(7, 1, QuestionKind.MISSING), row)
