import asyncio
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from bot.games.clanlines import CLAN_LINES
from bot.games.lineoffour import LINE_OF_FOUR
from bot.locales.languages import call_in_language
from bot.worker import SHARES_NUMBA
from bot.workers import Busy, Pool, Workers
from bot.workers.pondering import Thought
from bot.workers.process import WorkerDied
from rules.computer.lineoffour import COMPILED_MODULES
from tests.support.thoughts import endless, entries, loaded, meet, quick, searching, until_it_stops

MOVES = (Pool.QUICK, Pool.MEDIUM, Pool.DEEP)
forks = pytest.mark.skipif(not SHARES_NUMBA, reason="it needs Linux and Numba")


@pytest.fixture
def own():
    workers = Workers(deep_searches=2)
    yield workers
    workers.close()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.02)


def alive(pid):
    """An orphan that has ended may stay in the process table, but with no command line."""
    if sys.platform != "linux":
        pytest.skip("it watches processes in /proc")
    with suppress(OSError):
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())
    return False


async def occupy(workers, pool, started):
    script = f"import pathlib, time; pathlib.Path({str(started)!r}).touch(); time.sleep(100)"
    task = asyncio.create_task(workers.run(pool, exec, script, {}))
    await until(lambda: started.exists() or task.done())
    return task


async def test_work_cut_short_by_closing_is_not_started_again(own, tmp_path):
    thinking = await occupy(own, Pool.QUICK, tmp_path / "started")
    queued = asyncio.create_task(own.run(Pool.QUICK, os.getpid))
    await asyncio.sleep(0)
    own.close()
    late = asyncio.create_task(own.run(Pool.QUICK, os.getpid))
    await asyncio.wait([thinking, queued, late])
    assert [thinking.cancelled(), queued.cancelled(), late.cancelled()] == [True] * 3


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has no niceness")
async def test_moves_come_before_hints_and_hints_before_reviews(own, tmp_path):
    study = await own.run(Pool.STUDY, os.nice, 0)
    review = await occupy(own, Pool.STUDY, tmp_path / "review")
    errand = await own.run(Pool.ERRAND, os.nice, 0)
    hint = await occupy(own, Pool.ERRAND, tmp_path / "hint")
    moves = await asyncio.gather(*(own.run(pool, os.nice, 0) for pool in MOVES))
    assert not review.done()
    assert not hint.done()
    assert os.nice(0) < min(moves) <= max(moves) < errand <= study


async def test_a_full_queue_refuses_only_its_own_pool(own, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.workers.QUEUE_LENGTH", 1)
    await occupy(own, Pool.STUDY, tmp_path / "review")
    with pytest.raises(Busy) as refusal:
        await own.run(Pool.STUDY, abs, -1)
    assert refusal.value.code == "busy"
    assert await own.run(Pool.QUICK, abs, -1) == 1


async def test_an_idle_worker_exits_while_a_busy_one_stays(own, tmp_path, monkeypatch):
    thinking = await occupy(own, Pool.DEEP, tmp_path / "started")
    monkeypatch.setattr("bot.workers.IDLE_SECONDS", 0.05)
    busy, idle = await own.run(Pool.DEEP, os.getpid), await own.run(Pool.MEDIUM, os.getpid)
    await until(lambda: not alive(idle))
    assert alive(busy)
    assert not thinking.done()
    assert await own.run(Pool.MEDIUM, os.getpid) != idle


async def test_the_deep_pool_does_as_many_things_at_once_as_it_is_told(own, tmp_path):
    assert await asyncio.gather(*(own.run(Pool.DEEP, meet, tmp_path, name) for name in "ab")) == [2, 2]
    for name in "cd":
        await occupy(own, Pool.DEEP, tmp_path / name)
    third = asyncio.create_task(own.run(Pool.DEEP, os.getpid))
    await own.run(Pool.QUICK, time.sleep, 0.1)
    assert not third.done()


async def test_work_may_print_and_may_give_what_cannot_be_sent(own):
    await own.run(Pool.QUICK, partial(print, "noise", flush=True))
    with pytest.raises(TypeError, match="pickle"):
        await own.run(Pool.QUICK, threading.Lock)
    assert await own.run(Pool.QUICK, bytes, 3_000_000) == bytes(3_000_000)


async def test_python_may_print_as_it_starts(own, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Tracing is on.\\nAnd', end='', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    async with asyncio.timeout(30):
        assert await own.run(Pool.QUICK, abs, -1) == 1


@pytest.mark.parametrize("secret", ["DISCORD_TOKEN", "DATABASE_URL", "PGPASSWORD"])
async def test_a_worker_is_handed_no_secret(own, monkeypatch, secret):
    for name in (secret, "HARMLESS"):
        monkeypatch.setenv(name, "set")
    assert [await own.run(Pool.QUICK, os.getenv, name) for name in (secret, "HARMLESS")] == [None, "set"]


async def test_a_worker_loads_neither_numba_nor_the_bot_until_its_work_does(own):
    assert (await own.run(Pool.ERRAND, loaded)).isdisjoint({"numba", "numpy", "asyncio", "babel"})
    for game in (LINE_OF_FOUR, CLAN_LINES):
        await own.run(Pool.ERRAND, call_in_language, "de", partial(game.kit.make, "a4"))
    assert (await own.run(Pool.ERRAND, loaded)).isdisjoint({"numba", "sqlalchemy"})


@forks
async def test_all_pools_search_in_forks_of_one_origin_that_ends_with_the_last(own, monkeypatch):
    bare = await own.run(Pool.STUDY, os.getpid)
    await own.run(Pool.DEEP, exec, "import numba", {})
    assert await own.run(Pool.DEEP, loaded) >= set(COMPILED_MODULES)
    pools = [pool for pool in Pool if pool is not Pool.QUICK]
    (origin,) = set(await asyncio.gather(*(own.run(pool, searching, os.getppid) for pool in pools)))
    workers = {await own.run(pool, os.getpid) for pool in pools}
    assert origin != os.getpid()
    assert len(workers) == len(pools)
    medium, deep, errand, study = [await own.run(pool, os.nice, 0) for pool in pools]
    assert os.nice(0) < medium == deep < errand <= study
    await until(lambda: not alive(bare))

    monkeypatch.setattr("bot.workers.IDLE_SECONDS", 0.05)
    for pool in pools:
        assert await own.run(pool, os.getppid) == origin
    await until(lambda: not any(map(alive, (origin, *workers))))
    assert await own.run(Pool.DEEP, searching, os.getppid) != origin


@forks
async def test_forks_outlive_their_origin_and_dead_ones_are_replaced(own):
    deep = await own.run(Pool.DEEP, searching, os.getpid)
    os.kill(origin := await own.run(Pool.DEEP, os.getppid), signal.SIGKILL)
    await until(lambda: not alive(origin))
    assert await own.run(Pool.DEEP, searching, os.getpid) == deep
    medium = await own.run(Pool.MEDIUM, searching, os.getpid)
    os.kill(medium, signal.SIGKILL)
    assert await own.run(Pool.MEDIUM, searching, os.getpid) != medium
    assert await own.run(Pool.DEEP, os.getpid) == deep


@forks
async def test_an_origin_that_is_still_compiling_ends_when_the_bot_is_killed(tmp_path):
    (tmp_path / "slow.py").write_text("import os, time\nprint(os.getpid(), flush=True)\ntime.sleep(100)")
    script = (
        f"import sys; sys.path.append({str(tmp_path)!r}); from bot.workers import process; "
        "process.PRELOADED.append('slow'); process.Origin().fork(4).call(int)"
    )
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdout=asyncio.subprocess.PIPE)
    origin = int(await bot.stdout.readline())
    bot.kill()
    await until(lambda: not alive(origin))
    await bot.wait()


@forks
async def test_a_frozen_fork_holds_up_neither_another_pool_nor_the_closing(own):
    frozen = await own.run(Pool.DEEP, searching, os.getpid)
    os.kill(frozen, signal.SIGSTOP)
    try:
        waiting = asyncio.create_task(own.run(Pool.DEEP, len, bytes(3_000_000)))
        assert await own.run(Pool.MEDIUM, searching, os.getpid) != frozen
        own.close()
        await asyncio.wait([waiting])
        assert waiting.cancelled()
    finally:
        os.kill(frozen, signal.SIGCONT)
    await until(lambda: not alive(frozen))


@forks
async def test_a_bare_worker_finishes_its_work_after_a_fork_has_taken_its_place(own, tmp_path):
    meeting = asyncio.create_task(own.run(Pool.DEEP, meet, tmp_path, "bare"))
    await until((tmp_path / "bare").exists)
    bare = await own.run(Pool.DEEP, os.getpid)
    assert await own.run(Pool.DEEP, searching, os.getpid) != bare
    assert alive(bare)
    await own.run(Pool.DEEP, meet, tmp_path, "fork")
    assert await meeting == 2
    await until(lambda: not alive(bare))


@forks
async def test_two_searches_that_begin_together_in_a_bare_worker_both_move_to_the_fork(own, tmp_path):
    """The second waits for the first's import, and Python then hands it the half-made module."""
    search = tmp_path / "a_search.py"
    search.write_text("import time\ntime.sleep(0.3)\nimport numba\nanswer = 1")
    work = f"import sys; sys.path.append({str(tmp_path)!r}); from a_search import answer"
    await asyncio.gather(*(own.run(Pool.DEEP, exec, work, {}) for _search in range(2)))
    assert "a_search" in await own.run(Pool.DEEP, loaded)


async def test_a_worker_outlives_an_error_and_is_replaced_if_it_dies(own):
    first = await own.run(Pool.QUICK, os.getpid)
    with pytest.raises(ValueError, match="four"):
        await own.run(Pool.QUICK, int, "four")
    assert await own.run(Pool.QUICK, os.getpid) == first
    os.kill(first, signal.SIGTERM)
    await until(lambda: not alive(first))
    assert await own.run(Pool.QUICK, os.getpid) != first


async def test_work_that_kills_its_worker_is_tried_only_twice(own, tmp_path):
    tries = tmp_path / "tries"
    script = f"import os; print(file=open({str(tries)!r}, 'a'), flush=True); os._exit(1)"
    with pytest.raises(WorkerDied):
        await own.run(Pool.QUICK, exec, script, {})
    assert tries.read_text() == "\n\n"


async def test_thinking_ahead_gives_way_to_work_in_any_pool_and_then_goes_on(own, tmp_path):
    diary = tmp_path / "diary"
    own.ponder(1, [Thought(partial(endless, diary), print)])
    await until(lambda: entries(diary))
    (thinker,) = entries(diary)

    async with asyncio.timeout(30):
        assert await own.run(Pool.DEEP, os.getpid) == int(thinker)
        await until(lambda: entries(diary) == [thinker, ".", thinker])
        await own.run(Pool.STUDY, until_it_stops, diary)
        await until(lambda: entries(diary) == [thinker, ".", thinker, ".", thinker])


async def test_it_takes_turns_outlives_errors_ends_by_itself_and_keeps_no_worker_alive(
    own, tmp_path, monkeypatch, caplog
):
    diary, kept = tmp_path / "diary", []
    real = asyncio.create_task(own.run(Pool.DEEP, searching, os.getpid))
    await asyncio.sleep(0)
    own.ponder(1, [Thought(partial(quick, "replaced"), kept.append)])
    own.ponder(2, [Thought(int, kept.append), Thought(partial(quick, "after an error"), kept.append)])
    for subject in (1, 3):
        own.ponder(subject, [Thought(partial(quick, (subject, step)), kept.append) for step in "ab"])
    worker = await real
    await until(lambda: len(kept) == 4)
    assert kept == [(1, "a"), (3, "a"), (1, "b"), (3, "b")]
    assert "could not think ahead" in caplog.text

    monkeypatch.setattr("bot.workers.pondering.PONDER_SECONDS", 0.5)
    monkeypatch.setattr("bot.workers.IDLE_SECONDS", 0.5)
    own.ponder(1, [Thought(partial(endless, diary), kept.append)])
    await until(lambda: not alive(worker))
    assert entries(diary) == [str(worker), "."]
