"""Who is ahead in a short game: the longest unbroken row counts, and then how many there are of it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from rules.grid import Square, runs


class Standing(NamedTuple):
    """The greater one is ahead."""

    length: int
    rows: int


def longest_rows(squares: Collection[Square]) -> list[tuple[Square, ...]]:
    """A lone piece is one row, not one in each direction."""
    rows = list(runs(squares, 2)) or [(square,) for square in sorted(squares)]
    longest = max(map(len, rows), default=0)
    return [row for row in rows if len(row) == longest]


def standing(squares: Collection[Square]) -> Standing:
    rows = longest_rows(squares)
    return Standing(len(rows[0]) if rows else 0, len(rows))


def leader(standings: Mapping[int, Standing]) -> int | None:
    """The seat that is ahead of all others, if one is."""
    best = max(standings.values())
    first, *equals = (seat for seat, each in standings.items() if each == best)
    return None if equals else first
