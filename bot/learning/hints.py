"""Times-table facts in words, and a way to work each out from an easier one.

No hint states the answer unless it is to be told, and none ends on a number, which would be taken for it.
"""

import re
from collections.abc import Callable

from bot.errors import Refusal
from bot.learning.facts import Problem, QuestionKind
from bot.learning.reading import read_number
from bot.learning.splits import Split
from bot.locales import _
from bot.locales.signs import fact

TRIES = 2
"""After so many misses, a learner is told the answer."""

_METHODS: dict[int, Callable[[int], str]] = {
    1: lambda n: _("Multiplying by 1 leaves a number just as it is."),
    10: lambda n: _("10 × {n} is {n} tens, so write {n} with a 0 after it.", n=n),
    2: lambda n: _("2 × {n} is double {n}, so {n} + {n} gives the answer.", n=n),
    5: lambda n: _("5 × {n} is half of 10 × {n}, so halving {ten} gives the answer.", n=n, ten=10 * n),
    11: lambda n: _(
        "11 × {n} is 10 × {n} and one more {n}, so {ten} + {n} gives the answer.", n=n, ten=10 * n
    ),
    9: lambda n: _("9 × {n} is 10 × {n} less one {n}, so {ten} − {n} gives the answer.", n=n, ten=10 * n),
    3: lambda n: _(
        "3 × {n} is double {n} and one more {n}, so {two} + {n} gives the answer.", n=n, two=2 * n
    ),
    4: lambda n: _(
        "4 × {n} is double {n}, doubled again, so {two} + {two} gives the answer.", n=n, two=2 * n
    ),
    12: lambda n: _(
        "12 × {n} is 10 × {n} and 2 × {n}, so {ten} + {two} gives the answer.", n=n, ten=10 * n, two=2 * n
    ),
    6: lambda n: _("6 × {n} is 5 × {n} and one more {n}, so {five} + {n} gives the answer.", n=n, five=5 * n),
    7: lambda n: _(
        "7 × {n} is 5 × {n} and 2 × {n}, so {five} + {two} gives the answer.", n=n, five=5 * n, two=2 * n
    ),
    8: lambda n: _("8 × {n} is 4 × {n} doubled, so {four} + {four} gives the answer.", n=n, four=4 * n),
}
"""The easiest first."""
_SPACE_IN_A_SUM = re.compile(r" (?=[×·÷:+−=] [\d?])|(?<=[\d?] [×·÷:+−=]) (?=[\d?])")


def unbroken(text: str) -> str:
    """So that no line breaks inside a sum."""
    return _SPACE_IN_A_SUM.sub("\N{NO-BREAK SPACE}", text)


def question_text(a: int, b: int) -> str:
    return _("What is {a} × {b}?", a=a, b=b)


def asked(problem: Problem) -> str:
    if problem.kind is QuestionKind.DIVIDE:
        return _("{product} ÷ {a} = ?", product=problem.product, a=problem.a)
    if problem.kind is QuestionKind.MISSING:
        return _("{a} × ? = {product}", product=problem.product, a=problem.a)
    return _("{a} × {b} = ?", a=problem.a, b=problem.b)


def solved(problem: Problem) -> str:
    if problem.kind is QuestionKind.DIVIDE:
        return _("{product} ÷ {a} = {b}", product=problem.product, a=problem.a, b=problem.b)
    return fact(problem.a, problem.b)


def hint_for(a: int, b: int) -> str:
    """For a game, where there is no picture of dots."""
    if {a, b} == {7, 8}:
        factor, hint = 7, _("7 × 8 is 7 × 7 and one more 7, so 49 + 7 gives the answer.")
    else:
        factor = next(factor for factor in _METHODS if factor in (a, b))
        hint = _METHODS[factor](a * b // factor)
    turned = _("{a} × {b} is the same as {b} × {a}.", a=a, b=b)
    return unbroken(hint if factor in (a, 1) else f"{turned} {hint}")


def part_facts(problem: Problem, split: Split) -> list[str]:
    """With the factor that they share on the side where the question has it."""
    return [
        fact(split.each, rows) if split.each == problem.a else fact(rows, split.each) for rows in split.parts
    ]


def last_step(problem: Problem, split: Split, *, told: bool = False) -> str:
    """The sum that is left to do, once the parts are known. With no parts, the rule."""
    if not split.parts:
        if problem.kind is not QuestionKind.MULTIPLY and problem.a != 1:
            return _("Both numbers are the same. How many times does a number fit into itself?")
        if problem.kind is QuestionKind.DIVIDE:
            return _("Dividing by 1 leaves a number just as it is.")
        return _METHODS[1](problem.product)
    multiplies = problem.kind is QuestionKind.MULTIPLY
    first, second = (rows * split.each if multiplies else rows for rows in split.parts)
    left = f"{first} {'+' if split.second > 0 else '−'} {second} = {problem.answer if told else '?'}"
    if not multiplies:
        return unbroken(_("Count the rows of {each}: {sum}", each=split.each, sum=left))
    if split.second < 0:
        return unbroken(_("Take the second part away: {sum}", sum=left))
    return unbroken(_("Add the two parts: {sum}", sum=left))


def read_product(text: str) -> int:
    product = read_number(text)
    if product is None:
        raise Refusal(
            _("I couldn't read that as a number, so it doesn't count as a try. Answer in digits."),
            code="not-a-number",
        )
    return product
