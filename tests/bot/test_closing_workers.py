import asyncio

from bot.workers import Pool, Workers


async def test_work_cut_short_by_closing_is_not_started_again(tmp_path):
    workers, started = Workers(1), tmp_path / "started"
    script = f"import pathlib, time; pathlib.Path({str(started)!r}).touch(); time.sleep(20)"
    thinking = asyncio.create_task(workers.run(Pool.DEEP, exec, script, {}))
    while not (started.exists() or thinking.done()):  # noqa: ASYNC110 - it watches another process
        await asyncio.sleep(0.02)
    workers.close()
    await asyncio.wait([thinking])
    assert thinking.cancelled()
