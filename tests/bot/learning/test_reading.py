import pytest

from bot.learning.facts import Problem
from bot.learning.hints import read_product
from bot.learning.reading import read_answer

TAKEN = (
    "56.0|56,00|56/|/56|56 ?|56,|it's 56|It’s 56!|its 56|the answer is 56|I think it's fifty-six|56 I think"
    "|maybe 56?|7x8=56.0|um, 56|das ist 56|c'est 56|es 56|acho que é 56"
)


@pytest.mark.parametrize("text", TAKEN.split("|"))
def test_an_answer_is_taken_with_what_people_put_around_it(text):
    assert read_answer(text, Problem(7, 8)) == read_product(text) == 56


@pytest.mark.parametrize(
    "text", ["5.6", "56 or 54", "56.5", "not 56", "-56", "56/2", ".56", "more than 56", "it's"]
)
def test_what_is_not_one_number_is_no_try(text):
    assert read_answer(text, Problem(7, 8)) is None


def test_the_zeros_of_a_number_stay():
    assert [read_answer(text, Problem(10, 10)) for text in ("100", "100.0", "10.0")] == [100, 100, 10]
