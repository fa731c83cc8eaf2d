import re
from itertools import product

import pytest

from bot.learning.facts import Problem, QuestionKind
from bot.learning.hints import asked, hint_for, hint_steps

FACTS = list(product(range(1, 13), repeat=2))


def test_no_hint_states_its_answer():
    # The first is 1 × 1, whose hint has to name the 1.
    for a, b in FACTS[1:]:
        assert str(a * b) not in re.findall(r"\d+", hint_for(a, b)), (a, b)


@pytest.mark.parametrize("kind", [QuestionKind.MULTIPLY, QuestionKind.DIVIDE, QuestionKind.MISSING])
def test_no_hint_ends_on_a_number_or_adds_the_answer_to_what_the_question_shows(kind):
    for problem in (Problem(a, b, kind) for a, b in FACTS):
        steps = hint_steps(problem)
        assert not re.search(r"\d\W*$", steps[-1]), steps
        assert len(steps[-1]) <= 100
        new = set(re.findall(r"\d+", " ".join(steps))) - set(re.findall(r"\d+", asked(problem)))
        assert str(problem.answer) not in new, steps


def test_counting_from_a_hints_start_reaches_the_answer():
    for a, b in (each for each in FACTS if 1 not in each):
        hint = hint_steps(Problem(a, b, QuestionKind.DIVIDE))[-1]
        times, step, start = map(int, re.findall(r"\d+", hint)[:3])
        assert (step, start) == (a, times * a) and ("count on" in hint) == (times < b)


def test_every_sum_in_a_hint_comes_to_the_answer():
    sums = {(a, b): re.search(r"(\d+) ([+−]) (\d+) gives", hint_for(a, b)) for a, b in FACTS}
    for (a, b), found in sums.items():
        if found:
            assert int(found[1]) + int(found[3]) * (1 if found[2] == "+" else -1) == a * b
        else:
            assert {a, b} & {1, 5, 10}


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        (7, 8, "7 × 7 and one more 7"),
        (9, 6, "10 × 6 less one 6"),
        (7, 4, "7 × 4 is the same as 4 × 7"),
        (5, 7, "half of 10 × 7"),
        (12, 1, "Multiplying by 1"),
    ],
)
def test_a_hint_fits_its_fact(a, b, words):
    assert words in hint_for(a, b)
