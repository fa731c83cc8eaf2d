import csv
import gettext
import io
from datetime import datetime

import openpyxl
import pytest
from babel import Locale

from bot.clock import DAY
from bot.features.classes.measures import weak_tables
from bot.learning.facts import FACTS, QuestionKind
from bot.locales import Language, speaking
from bot.people.sheets import Dialect
from tests.support.classes import do_homework, enrol, found_class, marks_of, set_homework, sheet
from tests.support.drills import acting, note_answers


def test_a_hard_table_is_named_without_those_that_only_cross_it():
    def scores(*hard, among=FACTS):
        return {fact: (0 if set(fact) & set(hard) else 3, 3) for fact in among}

    assert weak_tables(scores()) == [] and sorted(weak_tables(scores(7, 8))) == [7, 8]
    assert weak_tables(scores(7, among=[fact for fact in FACTS if 7 in fact or set(fact) == {6, 8}])) == [7]
    assert weak_tables({(7, 8): (0, 5), (6, 7): (0, 5)}) == []


async def test_those_who_need_help_come_first(world):
    fine, quiet, lost, idle = range(1, 5)
    await found_class(world, world.ann, [fine, quiet, lost, idle])
    await note_answers(world, quiet, (2, 2, True))
    world.now += 15 * DAY
    await note_answers(world, fine, (2, 2, True), (7, 8, False))
    await note_answers(world, lost, *((*fact, False) for fact in FACTS))
    marks = await marks_of(world, world.ann)
    assert list(marks) == [idle, lost, quiet, fine]
    assert marks[lost].concerns.struggling and marks[quiet].concerns.quiet and not marks[fine].concerns


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+44",
        "-A1",
        "@SUM(A1)",
        " =A1",
        "＝A1",
        "a;=A1",
        'a","=A1',
        'a;"=A1',
        "1-2",
        "8/10",
        "007",
        "TRUE",
    ],
)
def test_no_name_becomes_a_formula_or_a_number_whichever_separator_is_assumed(name):
    for written_with in ",;":
        text = io.StringIO()
        csv.writer(text, delimiter=written_with).writerow([Dialect(written_with, ".").written(name), 1])
        for read_with in ",;":
            cells = next(csv.reader([text.getvalue()], delimiter=read_with))
            assert (
                not any(cell.lstrip(' "').startswith(tuple("=+-@＝")) for cell in cells)
                and "'" in text.getvalue()
            )


async def test_the_spreadsheet_keeps_accents_and_follows_its_readers_language(world):
    class_id = await found_class(world, world.ann, name="Maths élèves/../7")
    for user, name in enumerate(('Zoë, "Z"', "李", "Sam", "Sam", "Anne-Marie"), 1):
        await enrol(world, class_id, user, name)
    await note_answers(world, 1, (2, 2, True), (2, 3, True), (7, 8, False))
    book = await world.app.classes.markbook(acting(world, world.ann), None)
    for language, separator, share in (("en", ",", "66.7"), ("de", ";", "66,7")):
        with speaking(Language(Locale(language), gettext.NullTranslations())):
            file = await world.app.classes.spreadsheet(book, "en-GB")
        rows = {row["Learner"]: row["Right first time (%)"] for row in sheet(file.data, separator)}
        assert rows == {'Zoë, "Z"': share, "李": "", "Sam (…3)": "", "Sam (…4)": "", "Anne-Marie": ""}
        assert file.data.startswith(b"\xef\xbb\xbf") and file.name == "marks-maths-eleves-7-2026-01-01.csv"


async def test_a_full_page_of_awkward_names_fits_and_pings_nobody(world):
    name = f"@everyone <@{world.bob.id}> **[x](https://x.example)"
    invitation = (await world.ann.slash("class create", name=name)).message
    class_id = int(invitation.route("Join class").rpartition(":")[2])
    for user in range(1, 28):
        await enrol(world, class_id, user, f"{user:02}" + "*" * 30)
    for _ in range(9):
        work = await set_homework(
            world, world.ann, "1, 3-5, 7-9, 11, 12", questions=1, kind=QuestionKind.MISSING
        )
    await do_homework(world, 1, work)
    post = (await world.ann.slash("class homework", tables="7")).message
    book, members = [(await world.ann.slash(f"class {each}")).messages[-1] for each in ("marks", "members")]
    for message in (invitation, post, book, members):
        assert not message.pings and "@everyone" not in message.text and "](" not in message.text

    listed = [*book.labels]
    while "▶️" in book.labels:
        await world.ann.tap("▶️", book)
        listed += book.labels
    assert len({label for label in listed if "*" in label}) == 27
    await world.ann.tap("Homework", book)
    await world.ann.tap("▶️", members)
    assert sum("*" in label for label in members.labels) == 12


async def test_the_weakest_and_the_hardest_facts_are_those_with_the_lowest_share(world):
    await found_class(world, world.ann, [1, 2])
    for day in range(5):
        await note_answers(world, 1, (7, 8, day == 4), (1, 3, day != 4), (2, 2, True))
        world.now += DAY
    assert (await marks_of(world, world.ann))[1].weakest == [(7, 8), (1, 3)]
    await note_answers(world, 1, *((low, 7, False) for low in range(1, 7)), (9, 12, False))
    await note_answers(world, 2, *((low, 7, True) for low in range(1, 7)))
    assert (await world.app.classes.markbook(acting(world, world.ann), None)).weakest[:3] == [
        (9, 12),
        (7, 8),
        (1, 7),
    ]


async def test_homework_has_its_own_mark_and_the_figures_of_a_page_agree(world):
    await found_class(world, world.ann, [world.bob])
    for _ in range(3):
        await set_homework(world, world.ann)
        world.now += 20 * DAY
    await note_answers(world, world.bob, (2, 2, True), (7, 8, False))
    text = (await world.ann.slash("class marks")).messages[-1].text
    assert "3 overdue" in text and "Homework: 0 of 3 done" in text and "%" not in text


async def test_namesakes_keep_their_labels_whoever_comes_and_goes(world):
    service, one, other = (
        world.app.classes,
        world.person("sam_k", nick="Sam"),
        world.person("sammy", nick="Sam"),
    )
    invitation = (await world.ann.slash("class create", name="Maths")).message
    for person in (one, other):
        await person.tap("Join class", invitation)
    labels = {one.id: "Sam (sam_k)", other.id: "Sam (sammy)"}
    assert set(labels.values()) <= set((await world.ann.slash("class members")).message.labels)
    await service.leave(acting(world, one), None)
    assert (await marks_of(world, world.ann))[other.id].name == labels[other.id]
    await one.tap("Join class", invitation)
    assert {user: marks.name for user, marks in (await marks_of(world, world.ann)).items()} == labels


async def test_the_workbook_has_numbers_as_numbers_names_as_text_and_blanks_for_the_unknown(world):
    class_id = await found_class(world, world.ann)
    for user, name in enumerate(("=1+1", "007"), 1):
        await enrol(world, class_id, user, name)
    await note_answers(world, 1, (2, 2, True), (2, 3, True), (7, 8, False))
    file = await world.app.classes.workbook(acting(world, world.ann), class_id)
    book = openpyxl.load_workbook(io.BytesIO(file.data))
    headings, idle, worker = book["Learners"].rows
    assert [(row[0].value, row[0].data_type) for row in (idle, worker)] == [("007", "s"), ("=1+1", "s")]
    figures = {
        heading.value: (one.value, other.value)
        for heading, one, other in zip(headings, idle, worker, strict=True)
    }
    assert figures["Right first time (%)"] == (None, pytest.approx(200 / 3))
    assert figures["Facts secure, of 78"] == (None, 2) and figures["Joined"][0] == datetime.fromisoformat(
        "2026-01-01"
    )
    assert len(book.sheetnames) == 5 and file.name.endswith(".xlsx")
