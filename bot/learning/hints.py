"""Times-table facts in words, and a way to work each out from an easier one.

No hint states the answer, and none ends on a number, which would be taken for it.
"""

from collections.abc import Callable

from bot.errors import Refusal
from bot.learning.facts import Problem, QuestionKind
from bot.learning.reading import read_number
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
    return " ".join(hint_steps(Problem(a, b)))


def hint_steps(problem: Problem) -> list[str]:
    """Sentences, of which the last is enough where room is short."""
    a, b, product = problem.a, problem.b, problem.product
    if problem.kind is QuestionKind.MULTIPLY:
        return _to_multiply(a, b)
    if a == 1:
        if problem.kind is QuestionKind.DIVIDE:
            return [_("Dividing by 1 leaves a number just as it is.")]
        return [_METHODS[1](b)]
    if b == 1:
        return [_("Both numbers are the same. How many times does a number fit into itself?")]
    if problem.kind is QuestionKind.DIVIDE:
        meaning = _("How many {a}s fit into {product}?", a=a, product=product)
    else:
        meaning = _("Look for {product} in the {a} times table.", a=a, product=product)
    return [meaning, _to_count(a, b)]


def _to_multiply(a: int, b: int) -> list[str]:
    if {a, b} == {7, 8}:
        factor, hint = 7, _("7 × 8 is 7 × 7 and one more 7, so 49 + 7 gives the answer.")
    else:
        factor = next(factor for factor in _METHODS if factor in (a, b))
        hint = _METHODS[factor](a * b // factor)
    return [hint] if factor in (a, 1) else [_("{a} × {b} is the same as {b} × {a}.", a=a, b=b), hint]


def _to_count(step: int, answer: int) -> str:
    """From the nearest easy multiple that doesn't happen to show the answer."""
    easy = min(
        (each for each in (1, 2, 5, 10) if answer not in (each, each * step)),
        key=lambda each: abs(each - answer),
    )
    values = {"easy": easy, "step": step, "start": easy * step}
    if easy < answer:
        return _("{easy} × {step} is {start}, so count on in {step}s from there.", **values)
    return _("{easy} × {step} is {start}, so count back in {step}s from there.", **values)


def read_product(text: str) -> int:
    product = read_number(text)
    if product is None:
        raise Refusal(
            _("I couldn't read that as a number, so it doesn't count as a try. Answer in digits."),
            code="not-a-number",
        )
    return product
