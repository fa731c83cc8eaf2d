"""Twelve simulated learners for six weeks."""

from collections import Counter, defaultdict
from random import Random

from bot.clock import DAY, HOUR
from bot.learning.facts import QuestionKind
from tests.support.classes import do_homework, enrol, found_class, set_homework, sheet
from tests.support.drills import acting, note_answers

NAMES = "Ada Bo Chloé Dev Eli Fen Gül Hal Ivo Jo Kit Lu".split()  # noqa: SIM905
IDLE, NO_SEVENS, ALWAYS_LATE, NEWCOMER, IN_TWO_SITTINGS, CLAN_PLAYER = range(101, 107)
WEEKS = [
    ("2, 5 and 10", QuestionKind.MULTIPLY),
    ("3-4", QuestionKind.MULTIPLY),
    ("6, 7 and 8", QuestionKind.MULTIPLY),
    ("7", QuestionKind.MISSING),
    ("9 and 11", QuestionKind.DIVIDE),
    ("6-9", QuestionKind.MIXED),
]


async def test_the_markbook_after_six_weeks_equals_a_count_and_shows_who_needs_help(world):
    tutor, rng, names = world.ann, Random(3), dict(enumerate(NAMES, 101))
    tries, handed_in = defaultdict(list), Counter()

    async def work_on(homework, week, user, forms=100):
        def knows(fact):
            return rng.random() < (0.1 if user == NO_SEVENS and 7 in fact else 0.88 + week / 50)

        tries[user, week] += await do_homework(world, user, homework, knows, forms)
        handed_in[user] += forms == 100

    world.now += 4 * DAY + 9 * HOUR  # Monday 5 January
    await note_answers(world, IDLE, (7, 8, True))
    class_id = await found_class(world, tutor)
    present = [user for user in names if user != NEWCOMER]
    for user in present:
        await enrol(world, class_id, user, names[user])
    for week, (tables, kind) in enumerate(WEEKS):
        homework = await set_homework(world, tutor, tables, due="Friday", questions=10, kind=kind)
        await work_on(homework, week, IN_TWO_SITTINGS, forms=1)
        await note_answers(world, CLAN_PLAYER, (6, 9, False), recall=False)
        world.now += 2 * DAY
        if week == 2:
            await world.restart()
            await enrol(world, class_id, NEWCOMER, names[NEWCOMER])
            present.append(NEWCOMER)
        for user in sorted(set(present) - {IDLE, ALWAYS_LATE}):
            await work_on(homework, week, user)
        world.now += 3 * DAY
        await work_on(homework, week, ALWAYS_LATE)
        world.now += 2 * DAY

    book = await world.app.classes.markbook(acting(world, tutor), None)
    assert [marks.user for marks in book.learners if marks.concerns] == [IDLE, NO_SEVENS]
    idle, no_sevens = book.learners[:2]
    assert idle.user == IDLE and idle.concerns.nothing_done
    assert no_sevens.concerns.weak_tables == (7,) and all(7 in fact for fact in no_sevens.weakest[:3])

    file, shown = (await tutor.slash("class marks")).messages
    rows = {row["Learner"]: row for row in sheet(await file.file())}
    assert list(rows)[:2] == ["Ada", "Bo"] and set(rows) == set(NAMES) and shown.private and file.private
    assert (
        "**Ada** · nothing done yet" in shown.text and "**Bo** · finds the 7 times table hard" in shown.text
    )
    for user, name in names.items():
        weeks = [[right for _fact, right in tries[user, week]] for week in range(6)]
        asked, right = sum(map(len, weeks)), sum(map(sum, weeks))
        shares = [100 * sum(week) / len(week) for week in weeks if week]
        expected = {
            "Questions": asked,
            "Right first time": right,
            "Right first time (%)": f"{100 * right / asked:.1f}" if asked else "",
            "Change from first to latest week (points)": f"{shares[-1] - shares[0]:.1f}" if asked else "",
            "Read off a game's board": 6 * (user == CLAN_PLAYER),
            "Homework set": 4 if user == NEWCOMER else 6,
            "Homework done": handed_in[user],
            "Of which late": 6 * (user == ALWAYS_LATE),
            "Homework overdue": 6 * (user == IDLE),
            "Week of 2026-01-26: right first time": sum(weeks[3]),
            "Homework 6: right first time": sum(weeks[5]),
        }
        assert {column: rows[name][column] for column in expected} == {
            column: str(value) for column, value in expected.items()
        }, name
        assert f"**{name}**" in shown.text and (not asked or f"% of {asked} right" in shown.text)

    latest = defaultdict(list)
    for (user, _week), made in sorted(tries.items()):
        for fact, right in made:
            latest[fact, user] = [*latest[fact, user], right][-5:]
    by_fact = defaultdict(list)
    for (fact, _user), rights in latest.items():
        by_fact[fact] += rights
    assert book.scores == {fact: (sum(rights), len(rights)) for fact, rights in by_fact.items()}
