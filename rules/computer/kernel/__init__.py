"""The searches that Numba compiles. Import these inside functions, so that light workers never load it."""

from functools import cache
from importlib.util import find_spec


@cache
def numba_installed() -> bool:
    """Looks for Numba without importing it."""
    try:
        return find_spec("numba") is not None
    except ImportError:
        return False
