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
        self._ended = asyncio.create_task(self._reap())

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

    async def stop(self):
        """Sends SIGTERM, and gives the exit code."""
        return await self._signal(signal.SIGTERM)

    async def kill(self):
        """Sends SIGKILL, and gives the exit code."""
        return await self._signal(signal.SIGKILL)

    async def wait(self, seconds=60):
        return await asyncio.wait_for(asyncio.shield(self._ended), seconds)

    async def _signal(self, number):
        if self.exit_code is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
        return await self.wait()

    async def _reap(self):
        await self._process.wait()
        # Its workers are in its own process group, and would outlive a SIGKILL.
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        return self.exit_code
