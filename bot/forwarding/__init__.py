"""Keeps public names importable from the places where a release had them."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from bot.forwarding.table import MOVED, THE_REST


def _look_up(old_module: str, name: str) -> object:
    places = MOVED[old_module]
    if not name.startswith("__") and (place := places.get(name) or places.get(THE_REST)):
        module, _colon, new_name = place.partition(":")
        return getattr(import_module(module), new_name or name)
    raise AttributeError(f"module {old_module!r} has no attribute {name!r}")


class _Forwarder(Loader):
    """Loads the module if it still exists, and lets it look elsewhere for the names that it has lost."""

    def __init__(self, real: Loader | None) -> None:
        self._real = real

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name)

    def exec_module(self, module: ModuleType) -> None:
        if self._real:
            self._real.exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that an upgrade left behind, with only its cache, is found but has no loader.
        if spec is None or spec.loader is None:
            return ModuleSpec(name, _Forwarder(None), is_package=True)
        spec.loader = _Forwarder(spec.loader)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
