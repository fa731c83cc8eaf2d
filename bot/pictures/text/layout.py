"""Laying text out for a phone."""

from collections.abc import Iterable


def code_block(lines: Iterable[str]) -> str:
    return "\n".join(["```", *(line.rstrip() for line in lines), "```"])


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
