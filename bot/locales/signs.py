"""Arithmetic as the reader's schools write it: 4 × 7 in English, 4 · 7 in German."""

from bot.locales import _, pgettext


def times_sign() -> str:
    return pgettext("the multiplication sign, alone in a picture", "×")


def separator() -> str:
    """Between the parts of a line. Where a dot means times, it must be another sign."""
    return f" {pgettext('the sign between the parts of a line', '·')} "


def fact(a: int, b: int, *, conceal: bool = False) -> str:
    return _("{a} × {b}", a=a, b=b) if conceal else _("{a} × {b} = {product}", a=a, b=b, product=a * b)


def tight_fact(a: int, b: int, *, conceal: bool = False) -> str:
    """For a key or a long list, where there is no room for spaces."""
    return "".join(fact(a, b, conceal=conceal).split())
