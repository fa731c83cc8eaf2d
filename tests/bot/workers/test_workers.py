import asyncio
import multiprocessing
import os
import signal
import time
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import pytest

from bot.workers import Busy, Pool, Workers
from bot.workers.pondering import Thought
from tests.support.thoughts import endless, entries, quick, until_it_stops

MOVES = (Pool.QUICK, Pool.MEDIUM, Pool.DEEP)


@pytest.fixture
def own():
    workers = Workers(deep_processes=2)
    yield workers
    workers.close()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.02)


def alive(pid):
    return pid in [child.pid for child in multiprocessing.active_children()]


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
    idle = await own.run(Pool.DEEP, os.getpid)
    monkeypatch.setattr("bot.workers.IDLE_SECONDS", 0.05)
    await own.run(Pool.DEEP, time.sleep, 0.1)
    await until(lambda: not alive(idle))
    assert not thinking.done()
    assert await own.run(Pool.DEEP, os.getpid) != idle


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
    with pytest.raises(BrokenProcessPool):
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
    real = asyncio.create_task(own.run(Pool.DEEP, os.getpid))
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
