"""On PostgreSQL, writes come out as if one ran after another. Each race pauses one in mid-way."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count

import pytest
from sqlalchemy import event, select
from sqlalchemy.util import await_

from bot import limits
from bot.app import App
from bot.errors import Refusal
from bot.features.account import players, privacy
from bot.features.account.players import PlayerChoices
from bot.features.account.rows import rows_of
from bot.features.classes import games, homework, members, setting
from bot.features.classes.setting import Wanted
from bot.games.lineoffour.options import LineOptions
from bot.matches import changes, turns
from bot.matches.actions import challenges, lobby
from bot.matches.model import Options, Seat
from bot.notices import digest
from bot.people import preferences
from bot.people.actor import Actor, Venue
from bot.settings import Settings
from bot.store import tables
from bot.store.memos import memo, save_memo
from tests.support.databases import opened
from tests.support.shortcuts import begin, resign

TUTOR, ANN, BOB, CAT = (Actor(user, Venue(1, 2)) for user in range(101, 105))


@pytest.fixture
async def app(postgres_url):
    app = await App.open(Settings(database_url=postgres_url))
    yield app
    await app.close()


@pytest.fixture(params=["first paused", "second paused"])
def race(request, app):
    """Runs one write whole, just before the other would write its first row. Either may be refused."""

    async def attempt(work):
        with suppress(Refusal):
            await app.write(work)

    async def run(*works):
        paused, other = works if request.param == "first paused" else works[::-1]
        waiting = [other]

        def pause(db, cursor, statement, *_):
            if waiting and not statement.lstrip().startswith("SELECT"):
                await_(asyncio.create_task(attempt(waiting.pop())))

        def pausing(tx):
            event.listen(tx.db, "before_cursor_execute", pause)
            paused(tx)

        await attempt(pausing)
        assert not waiting

    return run


async def stored(app, table):
    return await app.read(lambda tx: tx.db.execute(select(table)).all())


async def traces(app, who):
    return {name for name, rows in (await app.read(lambda tx: rows_of(tx.db, who.user))).items() if rows}


@pytest.fixture
async def group(app):
    group = (await app.classes.create(TUTOR, "Maths")).group
    for learner in (ANN, BOB, CAT):
        await app.classes.join(learner, group.id)
    return group.id


@pytest.fixture
async def roll_call(app, group):
    return (await app.classes.open_roll_call(TUTOR, group, "lineoffour", "1d", by_level=False)).games.id


@pytest.fixture
async def noting_digest(app):
    player = (await app.account.change_settings(ANN, PlayerChoices(digest="8:00"))).player
    return partial(
        digest.note_sent, digest=digest.Digest(ANN.user, player.digest_due, [], []), told=digest.Told(0, 0)
    )


async def test_an_erased_learner_is_not_dealt_in(app, race, roll_call):
    for learner in (ANN, BOB, CAT):
        await app.classes.attend(learner, roll_call, is_present=True)
    await race(lambda tx: games.deal(tx, TUTOR, roll_call), lambda tx: privacy.erase_some(tx, ANN.user))
    assert not await traces(app, ANN)
    assert "seats" in await traces(app, BOB)


async def test_a_digest_does_not_bring_an_erased_player_back(app, race, noting_digest):
    await race(noting_digest, lambda tx: privacy.erase_some(tx, ANN.user))
    assert not await traces(app, ANN)


async def test_a_digest_does_not_undo_a_holiday(app, race, noting_digest):
    await race(noting_digest, lambda tx: players.update(tx, ANN, PlayerChoices(away_until="3 days")))
    assert await app.read(lambda tx: preferences.player(tx.db, ANN.user).away)


async def test_withdrawn_homework_leaves_no_hand_in(app, race, group):
    _, work = await app.classes.set_homework(TUTOR, group, Wanted("7"))
    await race(
        lambda tx: homework.resume(tx, ANN, work.id, skipping=False),
        lambda tx: setting.withdraw(tx, TUTOR, work.id),
    )
    assert not await stored(app, tables.homework) and not await stored(app, tables.hand_ins)


async def test_a_removed_learner_is_not_present(app, race, group, roll_call):
    await race(
        lambda tx: games.attend(tx, ANN, roll_call, True),
        lambda tx: members.remove(tx, TUTOR, group, ANN.user),
    )
    assert "removed" in {row.role for row in await stored(app, tables.class_members)}
    assert not await stored(app, tables.attendance)


async def test_a_deleted_class_gains_no_learner(app, race, group):
    late = Actor(200, TUTOR.venue)
    await race(lambda tx: members.join(tx, late, group), lambda tx: privacy.erase_some(tx, TUTOR.user))
    assert not await stored(app, tables.class_members)


async def test_two_classes_do_not_take_one_name(app, race):
    await race(*(partial(members.create, actor=tutor, typed_name="Maths") for tutor in (ANN, BOB)))
    assert len(await stored(app, tables.classes)) == 1


async def test_two_tables_do_not_take_a_players_last_place(app, race, monkeypatch):
    def open_table(tx, host):
        wanted = challenges.Challenge("lineoffour", [Seat(host)], Options(), LineOptions())
        return challenges.issue(tx, wanted, Venue(1, host), host).id

    monkeypatch.setattr(limits, "OPEN_MATCHES", 1)
    join = partial(changes.change, decide=partial(lobby.join, user=ANN.user))
    await race(*[partial(join, match_id=await app.write(open_table, host)) for host in (7, 8)])
    assert sum(row.user_id == ANN.user for row in await stored(app, tables.seats)) == 1


async def test_many_moves_and_results_at_once_in_one_server_all_get_through(app):
    def move(tx, match):
        return turns.play(tx, match, match.state.legal_moves()[0])

    async def play(number):
        match = await app.write(partial(begin, players=(ANN.user, 200 + number), channel=number))
        for _ in range(2):
            await app.write(changes.change, match.id, move)
        await app.beat([0], 1)
        await app.write(resign, match, 200 + number)

    await asyncio.gather(*map(play, range(25)))
    assert {row.sequence for row in await stored(app, tables.results)} == set(range(1, 26))
    assert [row.wins for row in await stored(app, tables.records) if row.user_id == ANN.user] == [25]


async def test_a_write_that_would_lose_every_race_gets_through_alone(server_url):
    def add(letter, db):
        save_memo(db, "note", (memo(db, "note") or "") + letter)

    rivals, runs = [], count(1)

    def slow(db):
        before = memo(db, "note") or ""
        rivals.append(asyncio.ensure_future(other.write(partial(add, "r"))))
        await_(asyncio.wait(rivals, timeout=0.3 if next(runs) == 3 else None))
        save_memo(db, "note", before + "S")

    async with opened(server_url) as database, opened(server_url) as other:
        await database.write(slow)
        await asyncio.gather(*rivals)
        assert await database.read(lambda db: memo(db, "note")) == "rrSr"
