"""Tries the named commands of the Factorline installed beside this Python, each in an empty folder."""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import bot
from tests.support.loopback.server import BotExited, Loopback
from tests.support.loopback.table import Table

FACTORLINE = Path(sys.executable).with_name("factorline")


def try_doctor(folder):
    async def consult():
        async with Loopback(deadline=30) as discord:
            try:
                await discord.start_bot(folder, "doctor")
            except BotExited as ended:
                return ended

    ended = asyncio.run(consult())
    assert ended.exit_code == 0, ended.output


def try_run(folder):
    """A game against the computer needs the migrations, the cogs, a worker and the pictures' font."""

    async def play():
        async with Loopback(deadline=30) as discord:
            process = await discord.start_bot(folder)
            table = Table(discord, discord.channels[0], "lineoffour", computer="beginner", first="them")
            async with asyncio.timeout(120):
                await table.play(2)
                await table.replied()
            assert table.board.message.attachments, table.board.message.text
            assert await process.stop() == 0 and "ERROR" not in process.output, process.output

    asyncio.run(play())


def try_solve(folder):
    """The first position needs the book, and the second a search."""
    positions = "....................X............... 4 7\n...O......X...X.O....O....X......... 1 4"
    output = subprocess.check_output([FACTORLINE, "solve"], input=positions, text=True, cwd=folder)
    answers = [json.loads(line) for line in output.splitlines()]
    assert [(answer["plies"], answer["nodes"] > 0) for answer in answers] == [(18, False), (9, True)], answers


def try_print(folder):
    subprocess.check_output([FACTORLINE, "print", "clanlines", "--output", "kit.pdf"], cwd=folder)
    assert b"SourceSans" in (folder / "kit.pdf").read_bytes()
    # A language is refused unless its catalogue was installed.
    subprocess.check_output([FACTORLINE, "print", "clanlines", "--language", "fr"], cwd=folder)


def try_demo(folder):
    with subprocess.Popen([FACTORLINE, "demo"], stdout=subprocess.PIPE, text=True, cwd=folder) as demo:
        try:
            url = next(found[0] for line in demo.stdout if (found := re.search(r"http://\S+", line)))
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30) as page:
                assert b"<html" in page.read()
        finally:
            demo.terminate()
    assert demo.returncode == 0


if __name__ == "__main__":
    assert Path(bot.__file__).is_relative_to(sys.prefix), f"{bot.__file__} is not the installed copy"
    for command in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as empty:
            globals()[f"try_{command}"](Path(empty))
        print(f"  factorline {command}: ok", flush=True)
