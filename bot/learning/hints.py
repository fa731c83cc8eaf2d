"""Times-table facts in words, and a way to work each out from an easier one. No hint states the answer."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.locales import _
from rules.typed import Sum, read_sum

TRIES = 2
"""After so many misses, a learner is told the answer."""

_METHODS: dict[int, Callable[[int], str]] = {
    1: lambda n: _("Multiplying by 1 leaves a number just as it is."),
    10: lambda n: _("10 × {n} is {n} tens: put a 0 after the {n}.", n=n),
    2: lambda n: _("2 × {n} is double {n}: add {n} + {n}.", n=n),
    5: lambda n: _("5 × {n} is half of 10 × {n}, and that is {ten}.", n=n, ten=10 * n),
    11: lambda n: _("11 × {n} is 10 × {n} and one more {n}: add {ten} + {n}.", n=n, ten=10 * n),
    9: lambda n: _("9 × {n} is 10 × {n} less one {n}: work out {ten} − {n}.", n=n, ten=10 * n),
    3: lambda n: _("3 × {n} is double {n} and one more {n}: add {two} + {n}.", n=n, two=2 * n),
    4: lambda n: _("4 × {n} is double {n}, doubled again: add {two} + {two}.", n=n, two=2 * n),
    12: lambda n: _("12 × {n} is 10 × {n} and 2 × {n}: add {ten} + {two}.", n=n, ten=10 * n, two=2 * n),
    6: lambda n: _("6 × {n} is 5 × {n} and one more {n}: add {five} + {n}.", n=n, five=5 * n),
    7: lambda n: _("7 × {n} is 5 × {n} and 2 × {n}: add {five} + {two}.", n=n, five=5 * n, two=2 * n),
    8: lambda n: _("8 × {n} is 4 × {n} doubled: add {four} + {four}.", n=n, four=4 * n),
}
"""The easiest first."""


def fact(a: int, b: int, *, conceal: bool = False) -> str:
    return _("{a} × {b}", a=a, b=b) if conceal else _("{a} × {b} = {product}", a=a, b=b, product=a * b)


def question_text(a: int, b: int) -> str:
    return _("What is {a} × {b}?", a=a, b=b)


def hint_for(a: int, b: int) -> str:
    if {a, b} == {7, 8}:
        factor, other, hint = 7, 8, _("7 × 8 is 7 × 7 and one more 7: add 49 + 7.")
    else:
        factor = next(factor for factor in _METHODS if factor in (a, b))
        other = a * b // factor
        hint = _METHODS[factor](other)
    if factor in (a, 1):
        return hint
    return _("{a} × {b} is the same as {b} × {a}.", a=a, b=b) + " " + hint


def read_product(text: str) -> int:
    given = read_sum(text.strip().removeprefix("="))
    product = given.answer if isinstance(given, Sum) else given
    if product is None:
        raise Refusal(
            _("I couldn't read that as a number, so it doesn't count as a try. Answer in digits."),
            code="not-a-number",
        )
    return product
