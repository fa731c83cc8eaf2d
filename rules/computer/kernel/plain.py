"""The parts of `native` in plain Python, so that the same searches run where Numba doesn't.

They run at about a hundredth of the speed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from rules.computer.kernel import BUCKET_BYTES, LANES, Fields

F = TypeVar("F", bound=Callable[..., Any])

IS_COMPILED = False
_BYTES_OF_A_FULL_BUCKET = 16 * BUCKET_BYTES
"""A list of Python's integers is far larger than the words that it stands for."""


def compiled(_fields: Fields, _integers: int) -> Callable[[F], F]:
    return inlined


def inlined(function: F) -> F:
    return function


count = int.bit_count


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    return bits.bit_length() - 1


class _Record:
    """As in NumPy's records, a field is both an attribute and an item."""

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self, name, value)


def workspace(fields: Fields, **values: Any) -> Any:
    """An array of several dimensions becomes a dictionary, since the searches index it with tuples."""
    work = _Record()
    for name, (_, shape) in fields.items():
        if len(shape) > 1:
            work[name] = defaultdict(int, _by_index(values.get(name, ())))
        else:
            work[name] = values.get(name, [0] * shape[0] if shape else 0)
    return work


def _by_index(rows: Sequence[Any], above: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], int]]:
    for index, row in enumerate(rows):
        if isinstance(row, int):
            yield (*above, index), row
        else:
            yield from _by_index(row, (*above, index))


class Table:
    def __init__(self, size: int) -> None:
        self.buckets = max(size // _BYTES_OF_A_FULL_BUCKET, 1)
        self.handle: defaultdict[int, list[int]] = defaultdict(lambda: [0] * (BUCKET_BYTES // 8))


def words_at(table: dict[int, list[int]], bucket: int) -> list[int]:
    return table[bucket]


def prefetch(_table: object, _bucket: int) -> None:
    """Only a hint to the processor, which Python can't give."""


def weigh(weights: Sequence[int], features: Sequence[int], listed: int) -> int:
    """A network's verdict. Each unit adds up its features' weights; even units speak for, and odd against."""
    rows = [weights[feature * LANES : (feature + 1) * LANES] for feature in features[:listed]]
    units = [max(total, 0) for total in map(sum, zip(*rows, strict=True))]
    return sum(units[::2]) - sum(units[1::2])
