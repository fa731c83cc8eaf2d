import asyncio
import sys
from contextlib import suppress

from bot.workers.heavy import HeavyWork


async def test_threads_take_shorter_turns_until_the_last_heavy_work_has_ended():
    usual, heavy, may_end = sys.getswitchinterval(), HeavyWork(), asyncio.Event()

    async def failing():
        raise ValueError

    long = asyncio.create_task(heavy.run(1, "long", may_end.wait))
    with suppress(ValueError):
        await heavy.run(2, "short", failing)
    await asyncio.sleep(0)
    assert sys.getswitchinterval() < usual
    may_end.set()
    await long
    assert sys.getswitchinterval() == usual
