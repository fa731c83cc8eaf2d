"""What runs inside a worker process. It imports little, which is why it is not in `bot.workers`."""

import gc
import os
import pickle
import select
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import BinaryIO, NoReturn, TypeVar

T = TypeVar("T")

SHARES_NUMBA = sys.platform == "linux" and find_spec("numba") is not None
"""Windows can't fork, and on macOS it is not safe."""
GREETING = b"Answers follow.\n"
"""Whatever comes before it was printed as Python started, by something that the host installed."""
_ORIGIN_NICENESS = 4
"""That of moves, which wait for it. A fork can only add to it."""

_answering = threading.Lock()
_last_given_up = 0


class NeedsNumbaError(Exception):
    """The work is to be begun again in a fork of the origin."""


class GaveWayError(Exception):
    """To real work, or to the time limit."""


class _NumbaGuard:
    """Only the work itself finds out whether it needs a search: the book may have its answer."""

    has_refused = False

    @classmethod
    def find_spec(cls, name: str, *_where: object) -> None:
        if name == "numba":
            cls.has_refused = True
            raise NeedsNumbaError


def serve(niceness: int) -> NoReturn:
    """A worker that talks on its standard streams, once they are out of any library's reach."""
    _settle_in(niceness)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if SHARES_NUMBA:
        sys.meta_path.insert(0, _NumbaGuard())
    _take_requests(requests, answers)


def originate(modules: list[str]) -> NoReturn:
    """Imports the modules once, and forks a worker for each socket that is sent to it."""
    _settle_in(_ORIGIN_NICENESS)
    _load(modules)
    # A search for garbage writes to every object, and each fork would then have its own copy.
    gc.freeze()
    signal.signal(signal.SIGCHLD, lambda *_signal: _reap(os.WNOHANG))
    # That was for cutting the loading short. Now it ends with its orders, and leaves no orphan.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    orders = socket.socket(fileno=0)
    while (order := socket.recv_fds(orders, 1, 1))[0]:
        (niceness,), (line,) = order[:2]
        if os.fork() == 0:
            orders.close()
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            _settle_in(niceness - _ORIGIN_NICENESS)
            _take_requests(os.fdopen(line, "rb"), os.fdopen(os.dup(line), "wb"))
        os.close(line)
    _reap(0)
    os._exit(0)


def _load(modules: list[str]) -> None:
    """Compiling can take minutes, so a timer watches for the bot's death. Threads don't fork safely."""
    hang_up = select.poll()
    hang_up.register(0, select.POLLHUP)
    signal.signal(signal.SIGALRM, lambda *_signal: hang_up.poll(0) and os._exit(0))
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
    for name in modules:
        import_module(name)
    signal.setitimer(signal.ITIMER_REAL, 0)


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)


def _take_requests(requests: BinaryIO, answers: BinaryIO) -> NoReturn:
    """Each gets a thread. It ends with the requests, and so with the bot, however that ends."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        answers.write(GREETING)
        while True:
            threading.Thread(target=_answer, args=(answers, *pickle.load(requests)), daemon=True).start()
    os._exit(0)


def _answer(answers: BinaryIO, number: int, work: bytes) -> None:
    outcome = _outcome(work)
    with _answering, suppress(OSError):
        pickle.dump((number, outcome), answers)
        answers.flush()


def _outcome(work: bytes) -> bytes:
    """The result and the error, of which one is None."""
    try:
        return pickle.dumps((pickle.loads(work)(), None))
    except BaseException as error:
        if _NumbaGuard.has_refused:
            # A thread that waited for the import that was cut short is left with half a module.
            return pickle.dumps((None, NeedsNumbaError()))
        error.add_note(trace := f"In the worker: {traceback.format_exc()}")
        with suppress(Exception):
            return pickle.dumps((None, error))
        return pickle.dumps((None, RuntimeError(trace)))


def think_ahead(number: int, think: Callable[[Callable[[], None]], T], seconds: float) -> T:
    until = time.monotonic() + seconds

    def heed() -> None:
        if number <= _last_given_up or time.monotonic() > until:
            raise GaveWayError

    heed()
    return think(heed)


def give_up(number: int) -> None:
    """Stops this thought, even if it has yet to arrive."""
    global _last_given_up
    _last_given_up = number
