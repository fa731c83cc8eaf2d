"""A way to work a fact out from an easier one. No hint states the answer."""

from collections.abc import Callable

_METHODS: dict[int, Callable[[int], str]] = {
    1: lambda n: "Multiplying by 1 leaves a number just as it is.",
    10: lambda n: f"10 × {n} is {n} tens: put a 0 after the {n}.",
    2: lambda n: f"2 × {n} is double {n}: add {n} + {n}.",
    5: lambda n: f"5 × {n} is half of 10 × {n}, and that is {10 * n}.",
    11: lambda n: f"11 × {n} is 10 × {n} and one more {n}: add {10 * n} + {n}.",
    9: lambda n: f"9 × {n} is 10 × {n} less one {n}: work out {10 * n} − {n}.",
    3: lambda n: f"3 × {n} is double {n} and one more {n}: add {2 * n} + {n}.",
    4: lambda n: f"4 × {n} is double {n}, doubled again: add {2 * n} + {2 * n}.",
    12: lambda n: f"12 × {n} is 10 × {n} and 2 × {n}: add {10 * n} + {2 * n}.",
    6: lambda n: f"6 × {n} is 5 × {n} and one more {n}: add {5 * n} + {n}.",
    7: lambda n: f"7 × {n} is 5 × {n} and 2 × {n}: add {5 * n} + {2 * n}.",
    8: lambda n: f"8 × {n} is 4 × {n} doubled: add {4 * n} + {4 * n}.",
}
"""The easiest first."""


def hint_for(a: int, b: int) -> str:
    if {a, b} == {7, 8}:
        factor, other, hint = 7, 8, "7 × 8 is 7 × 7 and one more 7: add 49 + 7."
    else:
        factor = next(factor for factor in _METHODS if factor in (a, b))
        other = a * b // factor
        hint = _METHODS[factor](other)
    return hint if factor in (a, 1) else f"{a} × {b} is the same as {factor} × {other}. {hint}"
