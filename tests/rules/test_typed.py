import pytest
from hypothesis import given

from rules.errors import WrongProduct
from rules.typed import Sum, read_sum, tidy
from tests.rules.strategies import seeded, typed_text

FOUR_SEVENS = ["4x7", "4 × 7", "4*7", "4 7", "4,7", "4, 7", "4X7", " 4  x7 ", "4 times 7", "4·7", "4x7=?"]
FROM_PHONES = ["４ｘ７", "٤×٧", "4️⃣✖️7️⃣", "\u200e4\u00a0x\u00a07", "4х7", "`4x7`", "(4, 7)", "4x7."]
QUOTED = ["“4x7”", "„4x7“", "‘4x7’", "«\u202f4x7\u202f»", "「4x7」", "“4x7”.", "“4x7.”"]
OTHER_PUNCTUATION = ["4–7", "4 — 7", "4−7", "4、7", "4，7", "٤،٧", "4⋅7", "4・7", "4 & 7", "4x7。"]


def test_typographic_quotes_and_apostrophes_become_plain_ones():
    assert {tidy(f"I{mark}m back") for mark in "'’‘ʼ´"} == {"i'm back"}
    assert tidy("say “when” or „wann“ now") == 'say "when" or "wann" now'


@pytest.mark.parametrize("text", FOUR_SEVENS + FROM_PHONES + QUOTED + OTHER_PUNCTUATION)
def test_two_factors_are_read_as_people_type_them(text):
    assert read_sum(text) == Sum(4, 7)


@pytest.mark.parametrize("text", ["4x7=28", "4 × 7 = 28", "4 times 7 is 28!"])
def test_an_answer_may_follow(text):
    assert read_sum(text) == Sum(4, 7, 28)


@pytest.mark.parametrize("text", ["", "x", "4x", "x7", "4x7x2", "4+7", "-4", "four", "9" * 6000, "4 " * 3000])
def test_anything_else_is_not_a_sum(text):
    assert read_sum(text) is None


@pytest.mark.parametrize("text", ["7²", "2³", "4₂"])
def test_a_power_is_not_mistaken_for_a_two_digit_number(text):
    assert read_sum(text) is None


def test_a_wrong_answer_is_told_the_right_one():
    Sum(4, 7, 28).check()
    with pytest.raises(WrongProduct, match=r"4 × 7 is \*\*28\*\*, not 27"):
        Sum(4, 7, 27).check()


@seeded(200)
@given(typed_text("times", "is", "?"))
def test_any_text_gives_a_sum_a_number_or_nothing(text):
    assert isinstance(read_sum(text), Sum | int | None)
