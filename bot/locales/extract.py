"""Gathers every marked text into a template for translators: `python -m bot.locales.extract [FILE]`."""

import argparse
import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import write_po

from bot.locales import vocabulary

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "cogs", "rules")
KEYWORDS = parse_keywords(["_", "N_", "ngettext:1,2", "pgettext:1c,2", "Phrase", "CountedPhrase:1,2"])


def source_files(root: Path = ROOT) -> list[Path]:
    return [path for package in PACKAGES for path in sorted((root / package).rglob("*.py"))]


def called_name(call: ast.Call) -> str:
    """`ngettext`, for both `ngettext(...)` and `locales.ngettext(...)`."""
    if isinstance(call.func, ast.Attribute):
        return call.func.attr
    return call.func.id if isinstance(call.func, ast.Name) else ""


def literal(node: ast.AST) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _marked_calls(file: Any, keywords: Any, comment_tags: object, options: object) -> Iterator[Any]:
    """An extraction method for Babel, whose own misses calls inside f-strings before Python 3.12."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if called_name(call) in keywords:
            yield call.lineno, called_name(call), tuple(map(literal, call.args)), []
        elif called_name(call) == vocabulary.TypedWord.__name__:
            english, note = map(literal, call.args)
            yield call.lineno, "pgettext", (vocabulary.CONTEXT, english), [note, vocabulary.INSTRUCTION]


def template(root: Path = ROOT) -> Catalog:
    catalogue = Catalog(project="Factorline", charset="utf-8")
    for path in source_files(root):
        for line, text, comments, context in extract_from_file(_marked_calls, path, KEYWORDS):
            place = (path.relative_to(root).as_posix(), line)
            catalogue.add(text, locations=[place], auto_comments=comments, context=context)
    for message in catalogue:
        # Babel takes "50% of" for a %-placeholder, but ours are all in braces.
        message.flags.discard("python-format")
    return catalogue


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bot.locales.extract", description="Write the .pot template."
    )
    parser.add_argument("file", nargs="?", type=Path, help="where to write it (default: standard output)")
    path = parser.parse_args(arguments).file
    if path is None:
        write_po(sys.stdout.buffer, template())
        return
    try:
        with path.open("wb") as file:
            write_po(file, template())
    except OSError as error:
        parser.error(f"can't write {path}: {error.strerror}")


if __name__ == "__main__":
    main()
