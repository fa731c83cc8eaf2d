"""Classes that are run through the service, for tests that need no cog."""

import csv
import io

import pytest

from bot.errors import Refusal
from bot.features.classes.setting import Wanted
from bot.people.names import Name
from tests.support.drills import acting


async def found_class(world, tutor, learners=(), name="Monday maths"):
    """Gives its id."""
    class_id = (await world.app.classes.create(acting(world, tutor), name)).group.id
    for learner in learners:
        await enrol(world, class_id, learner)
    return class_id


async def enrol(world, class_id, learner, name=None):
    actor = acting(world, learner)
    await world.app.classes.join(actor, class_id)
    await world.app.names.keep(
        [Name(world.guild.id, actor.user, name or getattr(learner, "name", "someone"))]
    )


async def set_homework(world, tutor, tables="7", ref=None, **wanted):
    return (await world.app.classes.set_homework(acting(world, tutor), ref, Wanted(tables, **wanted)))[1]


async def do_homework(world, learner, work, knows=lambda fact: True, forms=100, seconds=0):
    """Sends up to so many forms. Gives each first try: its fact, and whether it was right."""
    actor, tries = acting(world, learner), []
    for _ in range(forms):
        drill = (await world.app.classes.resume_homework(actor, work.id))[1]
        if drill is None:
            break
        typed = {}
        for index in drill.form:
            problem = drill.problems[index]
            right = knows(problem.fact)
            typed[index] = str(problem.answer + (not right))
            if drill.marks[index] == "waiting":
                tries.append((problem.fact, right))
        world.now += seconds * len(typed)
        await world.app.classes.answer_homework(actor, work.id, drill.serial, typed)
    return tries


async def marks_of(world, tutor, ref=None):
    return {
        each.user: each for each in (await world.app.classes.markbook(acting(world, tutor), ref)).learners
    }


def sheet(data, separator=","):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


async def refused(deed):
    """The refusal's code."""
    with pytest.raises(Refusal) as refusal:
        await deed
    return refusal.value.code


def dms(world, person):
    return world.messages(person.user.dm_channel)
