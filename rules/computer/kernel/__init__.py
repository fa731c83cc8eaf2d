"""The searches that Numba compiles. Import these inside functions, so that light workers never load it."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.util import find_spec

Fields = Mapping[str, tuple[str, tuple[int, ...]]]
"""The NumPy type and the shape of each field of a search's workspace."""

Heed = Callable[[], None]
"""Called between the slices of a search, which it can stop by raising an exception."""

BUCKET_BYTES = 64
"""One cache line of a table: four entries of two words."""

LANES = 32
"""The hidden units of a network, and so the weights of each of its features."""


@cache
def numba_installed() -> bool:
    """Looks for Numba without importing it."""
    try:
        return find_spec("numba") is not None
    except ImportError:
        return False
