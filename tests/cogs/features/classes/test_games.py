from collections import Counter
from random import Random

import pytest

from bot.clock import DAY, MINUTE
from bot.features.account.privacy import erase_some
from bot.features.classes import limits
from bot.features.classes.games import split
from bot.learning.facts import FACTS
from bot.matches.actions.finding import ById
from bot.store import tables
from tests.support.classes import enrol, found_class, marks_of, refused
from tests.support.drills import acting, note_answers


async def dealt(world, users, ladder="lineoffour"):
    service, tutor = world.app.classes, acting(world, world.ann)
    games_id = (await service.open_roll_call(tutor, None, ladder, "5m", by_level=True)).games.id
    for user in users:
        await service.attend(acting(world, user), games_id, is_present=True)
    return await service.deal(tutor, games_id)


async def test_those_present_play_in_threads_and_the_tutor_sees_every_table(world):
    tutor, bob, cat, dan = world.ann, world.bob, world.cat, world.dan
    await found_class(world, tutor, [bob, cat, dan])
    board = (await tutor.slash("class play", by="lot", clock="1h")).message
    await bob.tap("I'm here", board)
    assert (await tutor.tap("Deal", board)).refuses("at least two")
    assert (await tutor.tap("I'm here", board)).refuses("for your learners")
    for learner, label in ((cat, "I'm here"), (dan, "I'm here"), (dan, "Not this time")):
        await learner.tap(label, board)
    assert "**Here (2):** bob, cat" in board.text and (await bob.tap("Deal", board)).refuses("tutors")

    await tutor.tap("Deal", board)
    await world.wait(10)
    assert not board.exists
    board = world.board()
    match = await world.match()
    assert set(match.people) == {bob.id, cat.id} and match.options.practice and not match.options.rated
    assert match.parent == world.channel.id and f"<#{match.channel}>" in board.text
    assert match.game_options.opening == "swap"
    posts = [each.json or {} for each in world.env.http_requests if each.method == "POST"]
    pinged = [int(user) for post in posts for user in post.get("allowed_mentions", {}).get("users", ())]
    assert sorted(pinged) == [bob.id, cat.id]

    await world.restart()
    first, second = (bob, cat) if match.seats[0].user == bob.id else (cat, bob)
    await first.slash("lineoffour move", world.channel_of(match), factors="7x8=56")
    await world.wait(MINUTE / 2)
    assert f"⏳ {second.name} · 1 move" in board.text
    await world.wait(limits.HELD - MINUTE / 2)
    assert (await marks_of(world, tutor))[first.id].scores == {(7, 8): (1, 1)}
    await world.app.matches.resign(acting(world, second), ById(match.id))
    await world.wait(5)
    assert f"🏆 {first.name}" in board.text and not board.labels and not await world.rows(tables.class_games)


async def test_by_level_neighbours_meet(world):
    known = {1: 40, 2: 3, 3: 20, 4: 38}
    await found_class(world, world.ann, known)
    for user, count in known.items():
        await note_answers(world, user, *((*fact, True) for fact in FACTS[:count]))
    matches = (await dealt(world, known)).matches
    assert {frozenset(match.people) for match in matches} == set(map(frozenset, [{1, 4}, {2, 3}]))


@pytest.mark.parametrize(("players", "most"), [(5, 2), (7, 4)])
def test_no_place_at_the_tables_goes_to_the_weakest_more_than_to_the_strongest(players, most):
    rng = Random(1)
    deals = [split(range(players), most, rng) for _ in range(4000)]
    for place in (lambda deal: min(deal, key=len), lambda deal: deal[0], lambda deal: deal[-1][:1]):
        counts = Counter(player for deal in deals for player in place(deal))
        assert 0.8 < counts[0] / counts[players - 1] < 1.25


async def test_a_round_takes_the_games_own_options_and_joining_at_it_marks_you_present(world):
    await found_class(world, world.ann, [world.bob])
    assert (await world.ann.slash("class play", rounds=5)).refuses("has no `rounds`")
    roll_call = (await world.ann.slash("class play", opening="split", board="scrambled")).message
    await world.bob.tap("I'm here", roll_call)
    await world.cat.tap("Join class", (await world.cat.tap("I'm here", roll_call)).message)
    assert "**Here (2):** bob, cat" in roll_call.text and "level" not in roll_call.text
    await world.ann.tap("Deal", roll_call)
    options = (await world.match()).game_options
    assert (options.opening, options.board) == ("split", "scrambled")


@pytest.mark.parametrize(
    ("players", "sizes"), [(2, [2]), (4, [4]), (5, [2, 3]), (9, [3, 3, 3]), (11, [3, 4, 4])]
)
def test_tables_of_four_are_as_even_as_can_be(players, sizes):
    assert sorted(map(len, split(range(players), 4, Random(1)))) == sizes


async def test_the_tutor_ends_a_round_of_clan_lines_and_nobody_loses(world):
    learners = [world.person(f"learner{number}") for number in range(5)]
    await found_class(world, world.ann, learners)
    games_id = (await dealt(world, learners, "clanlines")).games.id
    assert {match.game_options.rounds for match in await world.matches()} == {12}
    assert await refused(world.app.classes.deal(acting(world, world.ann), games_id)) == "dealt"
    assert await refused(world.app.classes.end_games(acting(world, learners[0]), games_id)) == "tutors-only"
    await world.app.classes.end_games(acting(world, world.ann), games_id)
    assert sorted((len(match.seats), match.result.cancelled) for match in await world.matches()) == [
        (2, True),
        (3, True),
    ]


async def test_a_roll_call_needs_threads_has_a_limit_and_lapses(world, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS", 1)
    class_id = await found_class(world, world.ann, [world.bob])
    await world.deny("create_public_threads")
    assert (await world.ann.slash("class play")).refuses("Create Public Threads")
    await world.deny()
    board = (await world.ann.slash("class play")).message
    await world.bob.tap("I'm here", board)
    assert "Join class" in (await world.cat.tap("I'm here", board)).message.labels
    await enrol(world, class_id, world.cat)
    assert (await world.cat.tap("I'm here", board)).refuses("round is full")
    await world.wait(DAY + 1)
    assert "called off" in world.board().text and not await world.rows(tables.attendance)


async def test_a_roll_call_drops_those_who_leave_are_removed_or_erase_their_data(world):
    service, learners = world.app.classes, [world.bob, world.cat, world.dan]
    class_id = await found_class(world, world.ann, learners)
    roll_call = (await world.ann.slash("class play")).message
    for learner in learners:
        await learner.tap("I'm here", roll_call)
    await service.leave(acting(world, world.bob), class_id)
    await world.tick()
    assert "**Here (2):** cat, dan" in roll_call.text
    await service.remove(acting(world, world.ann), class_id, world.cat.id)
    await world.tick()
    assert "**Here (1):** dan" in roll_call.text
    await world.app.write(lambda tx: erase_some(tx, world.dan.id))
    await world.tick()
    assert "dan" not in roll_call.text and "Deal" in roll_call.labels
