"""The bot's end of its worker processes. The other is `bot.worker`.

`multiprocessing` can't end its fork server, keeps a helper process, and has each worker import the bot's
command line.
"""

import os
import pickle
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import count
from subprocess import PIPE, Popen
from typing import IO, TypeVar, cast

from bot.worker import GREETING

T = TypeVar("T")

PRELOADED: list[str] = []
"""The modules that the origin imports. A game adds those that Numba compiles, and what calls them."""

_SETTINGS = {
    # NumPy would start a thread on each core, for algebra that nothing here uses.
    "OPENBLAS_NUM_THREADS": "1",
    # Or glibc would keep each search's table once it is freed.
    "MALLOC_MMAP_THRESHOLD_": str(1 << 20),
}
_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL", "PGPASSWORD")


class WorkerDied(Exception):
    pass


class Process:
    def __init__(self, requests: IO[bytes], answers: IO[bytes], stop: Callable[[], None]) -> None:
        """`stop` may be called more than once."""
        self.stop = stop
        self.has_ended = False
        self._requests = requests
        self._numbers = count()
        self._awaited: dict[int, Future[bytes]] = {}
        self._asking = threading.Lock()
        threading.Thread(target=self._listen, args=[answers], daemon=True).start()

    def call(self, work: Callable[[], T]) -> T:
        """Blocks until the work is done. Several threads may call at once. Raises `WorkerDied`."""
        request, answer = pickle.dumps(work), Future[bytes]()
        with self._asking:
            if self.has_ended:
                raise WorkerDied
            self._awaited[number := next(self._numbers)] = answer
            # If the process has just ended, `_listen` says so.
            with suppress(OSError):
                pickle.dump((number, request), self._requests)
                self._requests.flush()
        result, error = pickle.loads(answer.result())
        if error is not None:
            raise error
        return cast(T, result)

    def _listen(self, answers: IO[bytes]) -> None:
        try:
            with answers, suppress(EOFError, OSError, pickle.UnpicklingError):
                for line in answers:
                    if line.endswith(GREETING):
                        break
                while True:
                    number, outcome = pickle.load(answers)
                    self._awaited.pop(number).set_result(outcome)
        finally:
            self.stop()
            with self._asking, suppress(OSError), self._requests:
                self.has_ended = True
                for answer in self._awaited.values():
                    answer.set_exception(WorkerDied())


def _start(call: str, stdin: int, stdout: int | None = None) -> Popen[bytes]:
    command = [sys.executable, "-P", "-c", f"import bot.worker; bot.worker.{call}"]
    inherited = {name: value for name, value in os.environ.items() if name not in _SECRETS}
    return Popen(
        command,
        stdin=stdin,
        stdout=stdout,
        env=inherited | _SETTINGS | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )


def _stop(child: Popen[bytes], send_signal: Callable[[], None]) -> None:
    send_signal()
    # A niced process may take a while to die.
    threading.Thread(target=child.wait, daemon=True).start()


def spawn(niceness: int) -> Process:
    child = _start(f"serve({niceness})", PIPE, PIPE)
    assert child.stdin and child.stdout
    return Process(child.stdin, child.stdout, partial(_stop, child, child.kill))


class Origin:
    """The one process that loads Numba. Its forks share that memory, and it ends with the last of them."""

    def __init__(self) -> None:
        self._running: tuple[Popen[bytes], socket.socket] | None = None
        self._lines: set[socket.socket] = set()
        self._lock = threading.Lock()

    def fork(self, niceness: int) -> Process:
        """It doesn't wait for the loading: requests wait in the socket."""
        ours, theirs = socket.socketpair()
        with self._lock, theirs:
            try:
                socket.send_fds(self._orders(), [bytes([niceness])], [theirs.fileno()])
            except ConnectionError:
                self._end()
                socket.send_fds(self._orders(), [bytes([niceness])], [theirs.fileno()])
            self._lines.add(ours)
        return Process(ours.makefile("wb"), ours.makefile("rb"), partial(self._hang_up, ours))

    def _orders(self) -> socket.socket:
        if self._running is None:
            ours, theirs = socket.socketpair()
            with theirs:
                self._running = _start(f"originate({PRELOADED})", theirs.fileno()), ours
        return self._running[1]

    def _hang_up(self, line: socket.socket) -> None:
        with self._lock:
            if line in self._lines:
                self._lines.remove(line)
                with line:
                    line.shutdown(socket.SHUT_RDWR)
                if not self._lines:
                    self._end()

    def _end(self) -> None:
        if self._running:
            (child, orders), self._running = self._running, None
            orders.close()
            _stop(child, child.terminate)
