"""A bot running as a process of its own."""

import asyncio
import os
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

_ROOT = Path(__file__).parents[3]
# The rest is left behind, so that a developer's real token and database never reach a test.
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "NUMBA_CACHE_DIR")


class BotExited(Exception):
    def __init__(self, bot):
        super().__init__(f"the bot exited with {bot.exit_code}:\n{bot.output}")
        self.exit_code = bot.exit_code
        self.output = bot.output


class BotProcess:
    def __init__(self, process, log):
        self.pid = process.pid
        self._process = process
        self._log = log
        self._killed = False

    @classmethod
    async def spawn(cls, module, arguments, folder, environment):
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        log, path = tempfile.mkstemp(prefix="bot-", suffix=".log", dir=folder)
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-u", "-m", module, *arguments),
                cwd=folder,
                env=inherited | {"PYTHONPATH": str(_ROOT)} | environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        finally:
            os.close(log)
        return cls(process, Path(path))

    @property
    def exit_code(self):
        """None while it runs."""
        return self._process.returncode

    @property
    def output(self):
        """Its standard output and error so far."""
        return self._log.read_text(errors="replace")

    @property
    def workers(self):
        """The ids of its live workers, even once it has gone itself. Needs Linux."""
        return [pid for pid, command in self.family.items() if b"bot.worker" in command]

    @property
    def family(self):
        """The command lines of it and of all that it has started, by process id."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                pid = int(folder.name)
                if os.getpgid(pid) == self.pid and (command := (folder / "cmdline").read_bytes()):
                    found[pid] = command
        return found

    async def stop(self, number=signal.SIGTERM):
        """Signals the bot alone, not its workers, and gives the exit code."""
        if self.exit_code is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
        return await self.wait()

    async def kill(self):
        """Sends SIGKILL to it and its workers, and gives the exit code."""
        if not self._killed:
            self._killed = True
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        return await self.wait()

    async def wait(self, seconds=60):
        return await asyncio.wait_for(self._process.wait(), seconds)
