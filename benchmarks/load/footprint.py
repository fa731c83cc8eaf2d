"""The memory of the bot and its workers with every kind of work asked for at once, and then at rest."""

import asyncio
import os
import signal
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.load.heavy import LONGEST_WORK, seed_history
from benchmarks.load.rig import OWN_SPEED, Figure, processor_seconds, set_up
from benchmarks.markbook import a_year_of_work
from bot.workers import IDLE_SECONDS
from tests.support.loopback.interactions import Response
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.table import Table, control_for, newcomer
from tests.support.loopback.world import Channel, Message, User

MOST_MEGABYTES, MOST_MEGABYTES_AT_REST = 350, 200
REST_SECONDS = IDLE_SECONDS + 3
SAMPLE_SECONDS = 0.1
ROUNDS = ("cold", "warm")
"""The first finds no worker running, as after a quiet spell."""
CHANNELS = 40
LEARNERS, GAMES_PLAYED = 30, 500
"""For the workbook and the export: a school class's year, and a keen player's."""

# No opening book helps on a scrambled board.
_FOUR = {"game": "lineoffour", "board": "scrambled"}
_SIX = _FOUR | {"variant": "six"}
_CLANS = {"game": "clanlines", "rounds": 8}
_OPPONENTS = {
    "easy": ("easy", _FOUR),
    "auto": ("auto", _FOUR),
    "hard": ("hard", _FOUR),
    "hard in Six": ("hard", _SIX),
    "perfect": ("perfect", _FOUR),
    "strongest": ("perfect", _SIX),
    "hard in Clan Lines": ("hard", _CLANS),
}

Request = Callable[[], Awaitable[object]]


def _proportional_megabytes(pid: int, field: str = "Pss") -> float:
    """A page that several processes share is divided among them, so let nothing else here run Numba."""
    with suppress(OSError, IndexError):
        sizes = Path(f"/proc/{pid}/smaps_rollup").read_text()
        return int(sizes.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6
    return 0


def _sizes(bot: BotProcess) -> list[float]:
    """The bot's own comes first."""
    return [_proportional_megabytes(pid) for pid in sorted(bot.family, key=lambda pid: pid != bot.pid)]


def _memory(name: str, sizes: list[float], most: int) -> Figure:
    others = ", ".join(f"{size:.0f}" for size in sizes[1:]) or "none"
    text = f"{sum(sizes):.0f} MB: the bot {sizes[0]:.0f}, its other processes {others}"
    return Figure(name, text, f"under {most} MB", sum(sizes) < most)


async def _tap(discord: Loopback, user: User, message: Message, action: str) -> Message:
    return await _answer(discord.tap(user, message, control_for(message, action)))


async def _command(discord: Loopback, user: User, channel: Channel, name: str, **options: str) -> Message:
    return await _answer(discord.command(user, channel, name, **options))


async def _answer(asking: Awaitable[Response]) -> Message:
    """A refusal must not pass for a quick answer."""
    message = (await (await asking).completed(LONGEST_WORK)).message
    assert message.attachments or message.controls or message.text.startswith("💡"), message.text
    return message


async def _reply(table: Table) -> None:
    """In Clan Lines, the computer's turn may be several taps away."""
    asked = table.board.version
    while table.board.phase == "playing" and table.board.version <= asked + 1:
        asked = table.board.version
        await table.play(1)
        await table.replied()


async def _games(discord: Loopback, channels: Iterator[Channel]) -> dict[str, Request]:
    """Fresh matches, so that nothing is answered from a cache. `perfect` thinks ahead in its own."""
    requests: dict[str, Request] = {}

    async def against(level: str, options: dict[str, object]) -> Table:
        table = Table(discord, next(channels), computer=level, first="me", **options)
        await table.ready()
        return table

    async def opponent(name: str, level: str, options: dict[str, object]) -> None:
        requests[f"a reply of {name}"] = partial(_reply, await against(level, options))

    async def coaching(name: str, options: dict[str, object]) -> None:
        solo, table = await against("easy", options), Table(discord, next(channels), **options)
        board = await table.finish()
        # An opening is made in steps, and a step has no **Hint**.
        await solo.play(1)
        await solo.replied()
        requests[f"a hint in {name}"] = partial(_tap, discord, solo.people[0], solo.board.message, "hint")
        for user, action in zip(table.people, ("review", "replay"), strict=True):
            requests[f"a {action} of {name}"] = partial(_tap, discord, user, board, action)

    await asyncio.gather(
        *(opponent(name, *each) for name, each in _OPPONENTS.items()),
        *map(coaching, ("Four", "Six", "Clan Lines"), (_FOUR, _SIX, _CLANS)),
    )
    return requests


async def _paperwork(discord: Loopback, channel: Channel, tutor: User, veteran: User) -> dict[str, Request]:
    await _command(discord, tutor, channel, "class marks")

    def markbook() -> Message | None:
        return next((each for each in discord.messages.values() if control_for(each, "marks-workbook")), None)

    await discord.until(markbook)
    data = await _command(discord, veteran, channel, "mydata")
    return {
        "a puzzle": partial(_command, discord, newcomer(), channel, "lineoffour puzzle", kind="4"),
        "a kit": partial(_command, discord, newcomer(), channel, "print", game="clanlines"),
        "a workbook": partial(_tap, discord, tutor, markbook(), "marks-workbook"),
        "an export": partial(_tap, discord, veteran, data, "mydata-export"),
    }


async def _end_workers(discord: Loopback, bot: BotProcess) -> None:
    """Sooner than they would by themselves."""
    for pid in (ended := set(bot.workers)):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    await discord.until(lambda: ended.isdisjoint(bot.workers))


def _processor_seconds(bot: BotProcess) -> float:
    return sum(processor_seconds(pid) + processor_seconds(pid, ended_children=True) for pid in bot.family)


async def _seconds_for(request: Request) -> float:
    began = time.perf_counter()
    await request()
    return time.perf_counter() - began


async def measure() -> AsyncIterator[Figure]:
    # Without Discord's delay and limits, the games to be reviewed are played in a moment.
    async with set_up(channels=CHANNELS, **OWN_SPEED) as rig:
        discord, tutor, veteran = rig.discord, newcomer(), newcomer()
        channels = iter(discord.channels)
        classroom = next(channels)
        await seed_history(rig, classroom, veteran, GAMES_PLAYED)
        await rig.database.write(partial(a_year_of_work, classroom, tutor, learners=LEARNERS))
        bot = await rig.start_bot()
        paperwork = await _paperwork(discord, classroom, tutor, veteran)
        waits: dict[str, list[float]] = {}
        peak, files, used = _sizes(bot), 0.0, []
        for each in ROUNDS:
            requests = await _games(discord, channels) | paperwork
            if each == "cold":
                await _end_workers(discord, bot)
            before = _processor_seconds(bot)
            answers = asyncio.gather(*map(_seconds_for, requests.values()))
            while not answers.done():
                if sum(sizes := _sizes(bot)) > sum(peak):
                    peak, files = sizes, sum(_proportional_megabytes(pid, "Pss_File") for pid in bot.family)
                await asyncio.wait([answers], timeout=SAMPLE_SECONDS)
            used.append(_processor_seconds(bot) - before)
            for name, seconds in zip(requests, answers.result(), strict=True):
                waits.setdefault(name, []).append(seconds)
        for name, times in (*sorted(waits.items()), ("processor time for them all", used)):
            yield Figure(f"  {name}", ", ".join(map("{} {:.2f} s".format, ROUNDS, times)))
        yield _memory("Proportional memory at its peak", peak, MOST_MEGABYTES)
        yield Figure("  of which files, which the system can evict", f"{files:.0f} MB")
        await asyncio.sleep(REST_SECONDS)
        yield _memory(f"After {REST_SECONDS:.0f} s at rest", _sizes(bot), MOST_MEGABYTES_AT_REST)
