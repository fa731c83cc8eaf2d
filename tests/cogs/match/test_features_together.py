"""Where private games, Play my turns, teams, hands and styles meet."""

from bot.matches.actions import teams
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Tapped
from bot.matches.model import Status
from rules.clanlines.parts import Card
from tests.support import shortcuts
from tests.support.clans import ALL_ON, arrange
from tests.support.drills import acting, send
from tests.support.games import FIRST_PLAYER_WINS, reload
from tests.support.sides import team_game


async def private_game(world, person, **options):
    options = {"level": "beginner", "first": "me", "style": "emoji", **options}
    board = (await person.slash("lineoffour computer", private=True, **options)).message
    return board, await world.match()


async def test_resign_asks_before_it_gives_up_a_private_game_for_an_invitation(world):
    for _ in range(2):
        await private_game(world, world.ann)
    await world.bob.slash("lineoffour challenge", opponent=world.ann)
    asked = (await world.ann.slash("lineoffour resign")).message
    assert asked.labels == ["Resign this game", "Decline this invitation"]
    await world.ann.tap("Decline this invitation", asked)
    assert [each.status for each in await world.matches()] == [Status.ACTIVE] * 2 + [Status.FINISHED]


async def test_a_typed_move_may_be_a_vote_for_a_role_as_well_as_a_private_move(world):
    roles = [world.guild.create_role(name) for name in ("red", "blue")]
    eve = world.person("eve", roles=roles[:1])
    _board, private = await private_game(world, eve)
    await world.wait(1)
    contest = await team_game(world, "lineoffour", roles=roles)
    await eve.tap("This one", (await eve.slash("lineoffour move", factors="4x7")).message)
    assert not (await reload(world, private)).log
    assert list((await reload(world, contest)).ballot.votes) == [eve.id]


async def test_a_typed_move_goes_to_the_private_game_that_was_played_last(world):
    board, older = await private_game(world, world.ann)
    world.now += 1
    _board, newer = await private_game(world, world.ann)
    world.now += 1
    await world.ann.tap("4", board)
    await world.ann.slash("lineoffour move", factors="4x7")
    assert [len((await reload(world, each)).log) for each in (older, newer)] == [2, 0]


async def test_a_private_game_in_words_is_replayed_reviewed_and_retried_in_words(world):
    board, match = await private_game(world, world.ann, style="words")
    await shortcuts.set_log(world, match, FIRST_PLAYER_WINS[:-1])
    board = (await world.ann.slash("lineoffour resign")).message
    review = (await world.ann.tap("Review", board)).messages[-1]
    retried = (await world.ann.tap("Try again from here", review)).messages[-1]
    await world.ann.tap("Replay", board)
    for screen in (review, retried, board):
        assert screen.alt is None and "Black covers" in screen.text


async def test_an_open_hand_follows_the_roll_until_its_card_is_played(world):
    await arrange(world, ALL_ON, Card.REMOVE)
    hand = (await world.ann.tap("My cards")).message
    before = hand.alt
    await world.ann.tap("Low × low")
    assert before != hand.alt == world.board().alt
    await world.ann.tap("B", hand)
    assert "Done" in hand.text and hand.labels == []


async def test_a_missed_question_does_not_cost_a_voter_their_waiting_turns(world):
    await team_game(
        world, "lineoffour", [world.ann, world.cat], [world.bob], log=["4x7", "1x4"], practice=True
    )
    desk = (await world.ann.slash("games")).message
    await world.ann.tap("turns", desk)
    await world.ann.fill(await world.ann.tap("4x5", desk), 1)
    await world.ann.tap("Back to the board", desk)
    await world.ann.fill(await world.ann.tap("4x5"), 20)
    await world.wait(teams.REDRAW_DELAY)
    assert desk.exists


async def test_a_hint_from_the_analysis_board_does_not_make_a_first_try_right(world):
    match = await shortcuts.set_log(world, await world.start("lineoffour", practice=True), ["4x7", "1x7"])
    ann, ref = acting(world, world.ann), ById(match.id)
    await world.app.matches.play(ann, ref, Tapped("7x8"))
    for product in (55, 54, 56):
        await world.app.plans.analyse(ann, ref, move="7x8", product=product)
    assert (await world.app.matches.answer(ann, ref, 56)).snapshot.match.log[-1] == "7x8"
    progress = await world.app.practice.progress(ann)
    assert (progress.right, progress.asked) == (0, 1)


async def test_ten_misses_are_scored_in_four_interactions_and_second_tries_are_a_choice(world):
    wrong = [1] * 5
    panel = (await send(world.ann, await world.ann.slash("practice"), *wrong)).message
    await send(world.ann, await world.ann.tap("Next questions", panel), *wrong)
    assert "**0 of 10**" in panel.text and "9 more" in panel.text
    await send(world.ann, await world.ann.tap("Try again", panel))
    assert (
        "**0 of 10**" in panel.text and "8 more" in panel.text and panel.labels == ["Try again", "Ten more"]
    )


async def test_looking_around_stores_nothing(world):
    world.locales[world.ann.id] = "de"
    await world.ann.tap("commands", (await world.ann.slash("help")).message)
    for command in ("play", "games", "settings", "progress", "mydata"):
        await world.ann.slash(command)
    assert str(world.ann.id) not in str(await world.app.database.read(shortcuts.everything))
