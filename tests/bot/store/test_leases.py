import asyncio
import time
from functools import partial

import pytest

from bot.errors import Postponed
from bot.store import jobs
from bot.store.jobs import Job, JobKind
from bot.store.schedule import BUSY_WIDTH, LEASE_SECONDS, Lane, Scheduler, Strain

NOW = 1000.0
JOB = Job(JobKind.CLOCK, 1, None, 0)


@pytest.fixture
async def database(apps):
    await apps[0].database.write(lambda db: jobs.request(db, JOB.kind, JOB.subject, NOW))
    return apps[0].database


def claim(owner, now, db):
    return jobs.claim(db, JobKind.CLOCK, now, 10, owner, now + LEASE_SECONDS)


async def test_a_lease_holds_while_it_is_renewed_and_then_passes_on(database):
    assert await database.write(partial(claim, "a", NOW - 1)) == []
    assert await database.write(partial(claim, "a", NOW)) == [JOB]
    assert await database.write(partial(claim, "b", NOW + LEASE_SECONDS - 1)) == []
    await database.write(lambda db: jobs.renew(db, [JOB], "a", NOW + 100))
    assert await database.write(partial(claim, "b", NOW + 99)) == []
    assert await database.write(partial(claim, "b", NOW + 100)) == [JOB]

    await database.write(lambda db: jobs.finish(db, JOB, "a", None, 0))
    assert await database.read(lambda db: jobs.count_overdue(db, JobKind.CLOCK, NOW + 999)) == 1
    await database.write(lambda db: jobs.finish(db, JOB, "b", None, 0))
    assert await database.read(lambda db: jobs.count_overdue(db, JobKind.CLOCK, NOW + 999)) == 0


async def test_a_request_during_a_run_is_kept_for_after_it(database):
    await database.write(partial(claim, "a", NOW))
    await database.write(lambda db: jobs.request(db, JOB.kind, JOB.subject, NOW + 1))
    assert await database.write(partial(claim, "b", NOW + 2)) == []
    await database.write(lambda db: jobs.finish(db, JOB, "a", None, 0))
    assert await database.write(partial(claim, "b", NOW + 2)) == [JOB]


async def test_a_successor_takes_over_its_own_leases_at_once_and_no_others(database):
    await database.write(partial(claim, "a", NOW))
    await Scheduler(database, lambda: NOW, "b").take_over()
    assert await database.write(partial(claim, "b", NOW)) == []
    await Scheduler(database, lambda: NOW, "a").take_over()
    assert await database.write(partial(claim, "a", NOW)) == [JOB]


async def test_two_schedules_run_each_job_once(apps):
    done = []

    async def handle(job):
        done.append(job.subject)

    await apps[0].write(lambda tx: [tx.schedule(JobKind.CLOCK, subject) for subject in range(100)])
    for app in apps:
        app.scheduler.staff([Lane(JobKind.CLOCK, handle)])
    await asyncio.gather(*(app.scheduler.tick() for app in apps))
    assert sorted(done) == list(range(100))


@pytest.mark.parametrize(
    ("spent", "gives_way", "at_once"), [(0.9, True, BUSY_WIDTH), (0.9, False, 8), (0.5, True, 8)]
)
async def test_work_that_gives_way_trickles_in_a_busy_process(apps, spent, gives_way, at_once):
    app, running, most, done = apps[0], set(), [], []

    async def handle(job):
        running.add(job)
        await asyncio.sleep(0)
        most.append(len(running))
        running.remove(job)
        done.append(job.subject)

    await app.write(lambda tx: [tx.schedule(JobKind.CLOCK, subject) for subject in range(10)])
    app.scheduler.staff([Lane(JobKind.CLOCK, handle, width=8, gives_way=gives_way)])
    app.scheduler.strain = Strain(iter([0, 1]).__next__, iter([0, spent]).__next__)
    app.scheduler.strain.sample()
    await app.scheduler.tick()
    assert (max(most), sorted(done)) == (at_once, list(range(10)))


async def test_a_job_that_is_put_off_for_a_moment_does_not_wait_for_the_next_poll(database, monkeypatch):
    monkeypatch.setattr("bot.store.schedule.POLL_SECONDS", 1000)
    tries, done = [], asyncio.Event()

    async def handle(job):
        tries.append(job)
        if len(tries) == 1:
            raise Postponed(0.2)
        done.set()

    scheduler = Scheduler(database, time.time, "a")
    scheduler.staff([Lane(JOB.kind, handle)])
    running = asyncio.create_task(scheduler.run())
    try:
        await asyncio.wait_for(done.wait(), 30)
    finally:
        running.cancel()
        await scheduler.drain(1)
    assert tries == [JOB, JOB]
