"""Simulated learners for ten weeks, as the tables get harder."""

from collections import defaultdict
from random import Random

from bot.clock import DAY, HOUR
from bot.features.classes.measures import Fluency, Trend
from tests.support.classes import dms, do_homework, enrol, found_class, sheet
from tests.support.drills import acting
from tests.support.terms import TOPICS, chance

KINDS = {
    # How able they are in each week, and their seconds a question.
    "Stella": (lambda week: 2.2, 4),
    "Rhys": (lambda week: -1.5 + week * 0.6, 10),
    "Farah": (lambda week: 3.5 - week * 0.55, 10),
    "Sloane": (lambda week: 3.5, 45),
    "Gus": (lambda week: -2, 2),
    "Avery": (lambda week: 2.2, 4),
}
AWAY_FROM = 7


async def test_the_markbook_tells_each_learner_for_what_they_are_and_nothing_public_does(world):
    tutor, rng, people = world.ann, Random(1), {name: world.person(name) for name in KINDS}
    world.now += 4 * DAY + 9 * HOUR  # Monday 5 January
    class_id, first_tries = await found_class(world, tutor), defaultdict(list)
    for person in people.values():
        await enrol(world, class_id, person)
    for week, tables in enumerate(TOPICS):
        await tutor.slash("class homework", tables=tables)
        work = (await world.app.classes.to_do(acting(world, people["Gus"])))[-1].homework
        if week == AWAY_FROM:
            await people["Avery"].slash("settings", away_until="27 days")
        for name, (ability, seconds) in KINDS.items():
            if name != "Avery" or week < AWAY_FROM:
                able = ability(week)
                tries = await do_homework(
                    world,
                    people[name],
                    work,
                    lambda fact, able=able: rng.random() < chance(able, fact),
                    seconds=seconds,
                )
                first_tries[name] += dict(reversed(tries)).values()
        await world.wait(7 * DAY)
    await world.wait(DAY)

    book = await world.app.classes.markbook(acting(world, tutor), None)
    marks = {each.name: each for each in book.learners}
    trends = {name: each.change.trend for name, each in marks.items() if each.change}
    assert (trends.pop("Rhys"), trends.pop("Farah")) == (Trend.RISING, Trend.FALLING)
    assert set(trends.values()) == {Trend.STEADY} and {"Stella", "Sloane", "Gus"} <= set(trends)
    fluency = [marks[name].pace.overall for name in ("Stella", "Sloane", "Gus")]
    assert fluency == [Fluency.KNOWS, Fluency.WORKS_OUT, Fluency.GUESSES]
    assert [each.name for each in book.learners[:2]] == ["Gus", "Farah"]
    assert not any(marks[name].concerns for name in ("Stella", "Sloane", "Avery"))
    assert marks["Avery"].away_until and marks["Avery"].homework.overdue == 0
    assert len(book.secure_by_week) == 11 and marks["Rhys"].secure > 2 * marks["Gus"].secure

    file, shown = (await tutor.slash("class marks")).messages
    assert file.private and shown.private and "**Gus** · may be guessing" in shown.text
    for row in sheet(await file.file()):
        tries = first_tries[row["Learner"]]
        assert (row["Questions"], row["Right first time"]) == (str(len(tries)), str(sum(tries)))

    assert len(dms(world, tutor)) == len(TOPICS) and len(world.messages()) == 2 * len(TOPICS)
    for message in world.messages():
        assert (
            not message.pings and "<@" not in message.text and not any(name in message.text for name in KINDS)
        )
