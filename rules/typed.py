"""Reads numbers and sums as people type them."""

import re
import unicodedata
from dataclasses import dataclass

from rules.errors import WrongProduct

_SMALL_DIGIT = re.compile("[⁰¹²³⁴-⁹₀-₉]")
_NUMBER = r"([0-9]{1,4})"
_TIMES = r"(?: ?(?:[x×✕✖⨯╳❌*∗·⋅∙•・.,;/&хχ-]|times|by|and) ?| )"
_SUM = re.compile(rf"{_NUMBER}(?:{_TIMES}{_NUMBER}(?: ?(?:=|is|equals) ?(?:{_NUMBER}|\?)?)?)?")
_WRAPPING = "`'\"()[] "
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‚‛‹›ʼ′´", "'")
    | dict.fromkeys("“”„‟«»″「」『』｢｣", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("、､،", ",")
    | dict.fromkeys("。｡", ".")
)


@dataclass(frozen=True, slots=True)
class Sum:
    a: int
    b: int
    answer: int | None = None

    def check(self) -> None:
        if self.answer is not None and self.answer != self.a * self.b:
            raise WrongProduct(self.a, self.b, self.answer)


def tidy(text: str) -> str:
    """Lower case, single spaces, ordinary digits and punctuation, and no invisible marks from phones."""
    # Normalising would turn 7² into 72, which may be another legal move, so it becomes 7^2.
    marked = _SMALL_DIGIT.sub(r"^\g<0>", text.translate(_PLAIN_PUNCTUATION))
    folded = unicodedata.normalize("NFKC", marked).casefold()
    plain = "".join(
        str(unicodedata.decimal(character, character))
        for character in folded
        if unicodedata.category(character) not in ("Cf", "Mn", "Me")
    )
    return " ".join(plain.split()).strip(_WRAPPING)


def bare(text: str) -> str:
    """Tidied, and without the full stop or exclamation mark that ends it, inside its quotes or outside.

    >>> bare("“Swap”!")
    'swap'
    """
    return tidy(text).rstrip(f".!{_WRAPPING}")


def read_sum(text: str) -> Sum | int | None:
    """Two factors, a lone number, or None for anything else.

    >>> read_sum("7 × 4 = 28"), read_sum("28")
    (Sum(a=7, b=4, answer=28), 28)
    """
    found = _SUM.fullmatch(bare(text))
    if found is None:
        return None
    a, b, answer = found.groups()
    return int(a) if b is None else Sum(int(a), int(b), None if answer is None else int(answer))
