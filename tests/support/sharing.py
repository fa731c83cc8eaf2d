"""A plugin that has pytest-xdist's processes share the work of a first run, and start on the slow tests."""

import hashlib
from importlib import import_module
from itertools import islice

import pytest
from filelock import FileLock

from rules.computer.lineoffour import COMPILED_MODULES

SLOW = ("tests/process/test_stormy_weeks.py", "tests/languages/test_every_screen.py", "tests/process/")
"""The longest come first."""


def _turn(config, name):
    """Whoever comes second waits, and then finds what the first has cached."""
    folder = config._tmp_path_factory.getbasetemp().parent
    return FileLock(folder / f"{hashlib.sha256(name.encode()).hexdigest()}.lock", poll_interval=0.01)


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session):
    """Numba compiles each kernel once, rather than in every process that happens to need it at that time."""
    first = int(session.config.workerinput["workerid"].removeprefix("gw")) % len(COMPILED_MODULES)
    for kernel in COMPILED_MODULES[first:] + COMPILED_MODULES[:first]:
        with _turn(session.config, kernel):
            import_module(kernel)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Likewise for the rewriting of each module's assertions."""
    with _turn(collector.config, collector.nodeid):
        return (yield)


def pytest_collection_modifyitems(config, items):
    """`--dist worksteal` cuts the list into one run for each process. Each run begins with some slow tests.

    Left until last, they would keep a core idle. The others stay beside those that load the same things.
    """
    slow = list(dict.fromkeys(item for start in SLOW for item in items if item.nodeid.startswith(start)))
    rest = (item for item in items if not item.nodeid.startswith(SLOW))
    processes, ordered = config.workerinput["workercount"], []
    for number in range(processes):
        size, own = (len(items) - len(ordered)) // (processes - number), slow[number::processes]
        ordered += [*own, *islice(rest, max(0, size - len(own)))]
    items[:] = [*ordered, *rest]
