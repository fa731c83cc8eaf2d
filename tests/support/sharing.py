"""A plugin that has pytest-xdist's processes share the work of a first run, and start on the slow tests."""

import hashlib
from importlib import import_module

import pytest
from filelock import FileLock

KERNELS = [f"rules.computer.kernel.{name}" for name in ("prover", "deepener", "sixprover")]
MOSTLY_WAITING = "tests/process/"


def _turn(config, name):
    """Whoever comes second waits, and then finds what the first has cached."""
    folder = config._tmp_path_factory.getbasetemp().parent
    return FileLock(folder / f"{hashlib.sha256(name.encode()).hexdigest()}.lock", poll_interval=0.01)


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session):
    """Numba compiles each kernel once, rather than in every process that happens to need it at that time."""
    first = int(session.config.workerinput["workerid"].removeprefix("gw")) % len(KERNELS)
    for kernel in KERNELS[first:] + KERNELS[:first]:
        with _turn(session.config, kernel):
            import_module(kernel)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Likewise for the rewriting of each module's assertions."""
    with _turn(collector.config, collector.nodeid):
        return (yield)


def pytest_collection_modifyitems(items):
    """Left until last, they would wait with every core idle."""
    items.sort(key=lambda item: not item.nodeid.startswith(MOSTLY_WAITING))
