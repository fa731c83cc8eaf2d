"""Times-table facts in words, and a way to work each out from an easier one.

No hint states the answer unless it is to be told.
"""

from bot.errors import Refusal
from bot.learning.facts import Problem, QuestionKind
from bot.learning.reading import read_number
from bot.learning.splits import Split
from bot.locales import _
from bot.locales.signs import fact

TRIES = 2
"""After so many misses, a learner is told the answer."""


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
        return _("Multiplying by 1 leaves a number just as it is.")
    multiplies = problem.kind is QuestionKind.MULTIPLY
    first, second = (rows * split.each if multiplies else rows for rows in split.parts)
    left = f"{first} {'+' if split.second > 0 else '−'} {second} = {problem.answer if told else '?'}"
    if not multiplies:
        return _("Count the rows: {sum}", sum=left)
    if split.second < 0:
        return _("Take the second part away: {sum}", sum=left)
    return _("Add the two parts: {sum}", sum=left)


def read_product(text: str) -> int:
    product = read_number(text)
    if product is None:
        raise Refusal(
            _("I couldn't read that as a number, so it doesn't count as a try. Answer in digits."),
            code="not-a-number",
        )
    return product
