"""Rules of the architecture that imports don't show. import-linter holds the others."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
BELOW_THE_SERVICES = {"database", "read", "scan", "write", "write_warm", "change", "scheduler"}


def in_cogs(is_fault):
    return [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in (ROOT / "cogs").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if is_fault(node)
    ]


def is_of_the_app(node):
    return isinstance(node, ast.Attribute) and ast.unparse(node.value).split(".")[-1] == "app"


def test_no_cog_opens_a_transaction():
    assert not in_cogs(lambda node: is_of_the_app(node) and node.attr in BELOW_THE_SERVICES)


def test_no_cog_hands_a_service_a_closure():
    def hands_one_in(node):
        if not (isinstance(node, ast.Call) and any(map(is_of_the_app, ast.walk(node.func)))):
            return False
        given = [*node.args, *(keyword.value for keyword in node.keywords)]
        return any(ast.unparse(each).startswith(("lambda", "partial(")) for each in given)

    assert not in_cogs(hands_one_in)
