"""Any number of games in one channel, and commands that land only where they were meant."""

import pytest

from bot.clock import HOUR, MINUTE
from bot.matches.model import Status
from tests.support.desks import pick_person
from tests.support.games import reload
from tests.support.remote import Remote, pings


async def move(person, factors, channel=None):
    return await person.slash("lineoffour move", channel, factors=factors)


async def logs(world):
    return [match.log for match in await world.matches()]


async def test_a_second_and_third_game_get_threads_named_for_their_players(world):
    ann = world.ann
    first = await world.start("lineoffour")
    second = await world.start("lineoffour", ann, world.cat)
    await Remote(world).invite(world.dan, ann)
    desk = (await ann.tap("Play my turns (3)", (await ann.slash("play")).message)).message
    for label in ("Skip", "Skip", "Accept"):
        await ann.tap(label, desk)

    assert all(match.status is Status.ACTIVE for match in await world.matches())
    assert (await reload(world, first)).channel == world.channel.id
    names = [world.env.backend.get_channel(each.id).name for each in world.channel.threads]
    assert names == ["ann and cat · Line of Four", "dan and ann · Line of Four"]
    await ann.tap("More…", world.board_of(first))
    await move(ann, "4x7")
    await move(ann, "2x2", world.channel_of(second))
    assert await logs(world) == [("4x7",), ("2x2",), ()]
    await world.wait(3 * MINUTE)
    assert all(pings(world, person) for person in (world.bob, world.cat, world.dan))


@pytest.fixture
async def sharing(world):
    """Ann is to move in two games in the channel, and used the second last."""
    await world.deny("create_public_threads")
    return [await world.start("lineoffour", world.ann, rival) for rival in (world.bob, world.cat)]


async def test_without_threads_they_share_the_channel_and_a_command_means_the_board_just_used(world, sharing):
    assert {match.channel for match in sharing} == {world.channel.id}
    await world.ann.tap("More…", world.board_of(sharing[0]))
    assert not (await move(world.ann, "4x7")).private
    assert await logs(world) == [("4x7",), ()]


@pytest.mark.parametrize("since", ["time passed", "a restart", "her own move"])
async def test_in_doubt_she_is_asked_and_her_move_is_then_played(world, sharing, since):
    if since == "a restart":
        await world.restart()
    elif since == "time passed":
        await world.wait(HOUR)
    else:
        await move(world.ann, "2x2")
    before = await logs(world)
    question = (await move(world.ann, "4x7")).message
    assert question.private and "with bob" in question.text and await logs(world) == before
    await world.ann.tap("This one", question)
    assert await logs(world) == [("4x7",), before[1]]
    assert "4 × 7 = 28" in world.board_of(await reload(world, sharing[0])).text


async def test_a_newer_turn_in_the_other_game_is_a_doubt(world, sharing):
    remote = Remote(world)
    await remote.move(world.ann, sharing[0], "4x7")
    await world.ann.tap("More…", world.board_of(sharing[1]))
    await world.wait(MINUTE)
    await remote.move(world.bob, sharing[0], "4x5")
    assert "Which one" in (await move(world.ann, "4x4")).text


async def test_the_question_says_how_many_games_it_has_no_room_for(world, sharing):
    for _ in range(6):
        await world.start("lineoffour", world.ann, world.dan)
    await world.restart()
    question = (await move(world.ann, "4x7")).message
    assert f"There are {8 - question.labels.count('This one')} more" in question.text


async def test_an_old_question_plays_nothing(world, sharing):
    await world.restart()
    question = (await move(world.ann, "4x7")).message
    await world.wait(HOUR)
    assert "nothing was played" in (await world.ann.tap("This one", question)).text
    assert await logs(world) == [(), ()]


async def test_a_move_under_a_private_game_stays_out_of_the_rated_one(world):
    await world.start("lineoffour")
    await world.ann.tap("Line of Four", (await world.ann.slash("play")).message)
    assert (await move(world.ann, "6x6")).private
    rated, private = await logs(world)
    assert rated == () and private[0] == "6x6"

    await world.ann.tap("Yes, resign", await resigning(world))
    assert "mean this one" in (await move(world.ann, "5x5")).text and (await logs(world))[0] == ()


async def resigning(world):
    question = (await world.ann.slash("lineoffour resign")).message
    route = f"resign:{(await world.match()).id}"
    return (await world.ann.tap(route, question)).message


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_move_under_play_my_turns_is_for_the_game_that_it_shows(world, restarts):
    hall = world.guild.create_text_channel("hall")
    far = await world.start("lineoffour", world.ann, world.cat, channel=hall, clock="1h")
    await world.start("lineoffour")
    desk = (await world.ann.tap("Play my turns (2)", (await world.ann.slash("play")).message)).message
    assert "cat" in desk.text
    if restarts:
        await world.restart()
    public, reply = len(world.messages()), await move(world.ann, "6x6")
    if restarts:
        (route,) = (route for _, route, _ in reply.message.controls if str(far.id) in route)
        reply = await world.ann.tap(route.removeprefix("fl:"), reply.message)
    assert await logs(world) == [("6x6",), ()]
    assert reply.private and len(world.messages()) == public
    assert "6 × 6 = 36" in world.board(hall).text


async def test_a_challenge_from_play_is_fair_and_has_the_computers_options(world):
    ann = world.ann
    panel = (await pick_person(ann, (await ann.slash("play")).message, world.bob)).message
    await ann.tap("Line of Four", panel)
    assert (await world.match()).game_options.opening == "swap"

    panel = (await pick_person(ann, (await ann.slash("play")).message, world.cat)).message
    for label in ("Options…", "Line of Six", "numbers scrambled", "They go first", "1 hour a turn"):
        await ann.tap(label, panel)
    offered = set(panel.labels)
    await ann.tap("Send challenge", panel)
    match = await world.match()
    assert (match.title, match.game_options.board, match.game_options.opening) == (
        "Line of Six",
        "scrambled",
        "swap",
    )
    assert (match.options.first, match.options.clock) == ("them", "1h")

    solo = (await ann.tap("Options…", (await ann.slash("play")).message)).message
    assert {label for label in set(solo.labels) - offered if not label.startswith("Level")} == {
        "The computer goes first",
        "Start",
    }
