"""`/class marks` for 200 learners and a year of work."""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from sqlalchemy import Connection, Table, insert

from benchmarks.load.rig import OWN_SPEED, PATIENCE_SECONDS, Figure, processor_seconds, run, set_up
from benchmarks.load.traffic import spread
from bot.clock import DAY
from bot.features.classes import limits
from bot.features.classes import rows as classes
from bot.features.classes.model import Class, History, Homework, Member, Role, Try
from bot.learning.answers import monday_of
from bot.learning.facts import FACTS, QuestionKind
from bot.store import tables
from bot.store.sql import encode
from tests.support.loopback import table as playing
from tests.support.loopback.world import Channel, User

WEEKS, HOMEWORK_A_WEEK = 52, 3
CALLS = 20
MOST_SECONDS = 1
PAUSE_SECONDS = 0.05


def a_year_of_work(channel: Channel, tutor: User, db: Connection, learners: int = limits.LEARNERS) -> None:
    """Every learner has met every fact, worked in every week, and handed in all the homework."""
    rng, now, rows = Random(0), time.time(), defaultdict[Table, list[dict[str, object]]](list)
    group, began = Class(1, channel.guild_id, channel.id, "Everyone", "en"), now - WEEKS * 7 * DAY
    first_monday = monday_of(datetime.fromtimestamp(began, UTC).date())
    classes.save(db, group)
    classes.set_member(db, group, Member(int(tutor), Role.TUTOR, began))
    dues = {
        number: began + number * 7 * DAY / HOMEWORK_A_WEEK for number in range(1, WEEKS * HOMEWORK_A_WEEK + 1)
    }
    for number, due in dues.items():
        work = Homework(number, group.id, channel.id, (6, 7, 8), QuestionKind.MIXED, 20, due - DAY, due)
        classes.save_homework(db, group, work)
    for user in range(1, learners + 1):
        classes.set_member(db, group, Member(user, Role.LEARNER, began))
        rows[tables.names].append({"user_id": user, "guild_id": group.guild, "name": f"Learner {user}"})
        whose, skill = {"user_id": user, "class_id": group.id, "guild_id": group.guild}, rng.uniform(0.5, 1)
        for low, high in FACTS:
            tries = [Try(began + step * 70 * DAY, rng.random() < skill, 6.5) for step in range(6)]
            recent = "".join(f"{each.right:d}" for each in tries[1:])
            history = {"recent": recent, "body": encode(History(tries[0], tuple(tries[1:])))}
            rows[tables.class_facts].append(whose | {"low": low, "high": high} | history)
        for week in range(WEEKS):
            counts = {"asked": 80, "correct": int(80 * skill), "practised": 10, "last_answered": now}
            rows[tables.class_weeks].append(
                whose | counts | {"monday": str(first_monday + timedelta(weeks=week)), "secure": week}
            )
        for number, due in dues.items():
            counts = {"asked": 20, "correct": int(20 * skill), "finished": due + rng.uniform(-DAY, DAY / 9)}
            rows[tables.hand_ins].append(whose | counts | {"homework_id": number, "body": "{}"})
    for table, values in rows.items():
        db.execute(insert(table), values)


async def measure() -> AsyncIterator[Figure]:
    async with set_up(channels=2, **OWN_SPEED) as rig:
        (channel, other), tutor = rig.discord.channels, playing.newcomer()
        await rig.database.write(partial(a_year_of_work, channel, tutor))
        bot = await rig.start_bot()
        yield Figure(
            "Class",
            f"{limits.LEARNERS} learners, {WEEKS} weeks, {WEEKS * HOMEWORK_A_WEEK} pieces of homework",
        )
        player, marks, alone, meanwhile = playing.newcomer(), [], [], []

        async def someone_else() -> float:
            await asyncio.sleep(PAUSE_SECONDS)
            return (await rig.discord.command(player, other, "practice")).seconds

        def pages_shown() -> int:
            return sum(f"{limits.LEARNERS} learners" in each.text for each in rig.discord.messages.values())

        async def markbooks() -> None:
            for call in range(1, CALLS + 1):
                began = time.perf_counter()
                file = (await (await rig.discord.command(tutor, channel, "class marks")).completed()).message
                assert file.attachments[0]["filename"].endswith(".csv"), file.text
                async with asyncio.timeout(PATIENCE_SECONDS):
                    while pages_shown() < call:  # noqa: ASYNC110
                        await asyncio.sleep(0.005)
                marks.append(time.perf_counter() - began)

        for _ in range(CALLS):
            alone.append(await someone_else())
        used = processor_seconds(bot.pid)
        work = asyncio.create_task(markbooks())
        while not work.done():
            meanwhile.append(await someone_else())
        await work
        target = f"under {MOST_SECONDS} s"
        yield Figure(
            "/class marks, with its spreadsheet and map", spread(marks), target, max(marks) < MOST_SECONDS
        )
        used = (processor_seconds(bot.pid) - used) / CALLS
        yield Figure("  the bot's processor time for each", f"{used:.2f} s, with the other person's commands")
        yield Figure("Someone else's /practice, alone", spread(alone))
        yield Figure(
            "  beside one markbook after another", spread(meanwhile), target, max(meanwhile) < MOST_SECONDS
        )


if __name__ == "__main__":
    sys.exit(run([measure]))
