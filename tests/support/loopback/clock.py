"""A wall clock that the stand-in shares with its bots, and can move forward."""

import mmap
import struct
import time
from pathlib import Path

VARIABLE = "LOOPBACK_CLOCK"
"""The environment variable that gives a launched bot the clock's file."""
_LEAD = struct.Struct("d")


class SharedClock:
    """The real time plus a lead, which is kept in a file that every process maps."""

    def __init__(self, path):
        self.path = Path(path)
        if not self.path.exists():
            self.path.write_bytes(_LEAD.pack(0))
        with self.path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), _LEAD.size)

    def __call__(self):
        return time.time() + _LEAD.unpack(self._memory)[0]

    def advance(self, seconds):
        self._memory[:] = _LEAD.pack(_LEAD.unpack(self._memory)[0] + seconds)

    def close(self):
        self._memory.close()
