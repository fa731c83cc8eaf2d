import asyncio
from dataclasses import dataclass

import pytest

from bot import settings
from bot.cli import main


@dataclass
class Outcome:
    code: int
    text: str


@pytest.fixture
def factorline(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, with no token. One with a token goes through `Loopback` instead."""
    monkeypatch.chdir(tmp_path)
    for name in settings._FIELDS:
        monkeypatch.delenv(name, raising=False)

    async def run(*words):
        code = await asyncio.to_thread(main, [str(word) for word in words])
        return Outcome(code, "".join(capsys.readouterr()))

    return run
