import re

import pytest

from bot.learning import rows
from rules.clanlines.parts import squares_for
from tests.support.drills import acting
from tests.support.games import FIRST_PLAYER_WINS, any_move, play_line, reload, type_move
from tests.support.shortcuts import set_log

THREAT_AT_18 = "8x9 4x9 6x9 5x6 3x5 5x9 1x5 1x8 8x8 6x8 2x6 2x2"


def assert_hidden(product, *messages):
    """The board's own table keeps its numbers, so that is left out, but it may have no marks."""
    for message in messages:
        words = "\n".join([message.text, message.alt or "", *message.labels])
        assert not re.search("within reach|🟨|🔸|🎯", words, re.IGNORECASE), words
        prose = re.sub(
            r"^-# (?:[🌚⚪🔹][_*]*\d+[_*]*\s*?){6}$|^-# (?:(?:▫️|[🟥🟣🔶💙]){12} |1️⃣.* )\d+$|<[@#t][^>]*>",
            "",
            words,
            flags=re.MULTILINE,
        )
        assert str(product) not in re.findall(r"\d+", prose), prose


async def tallies(world, person):
    found = await world.app.read(lambda tx: rows.tallies(tx.db, person.id))
    return {fact: (tally.correct, tally.asked) for fact, tally in found.items()}


async def moves_so_far(world, person):
    return (await person.tap("Moves so far", (await person.tap("More…")).message)).message


async def test_a_whole_practice_game_of_line_of_four(world):
    match = await world.start("lineoffour", practice=True)
    await world.ann.tap("4")
    for number, notation in enumerate(FIRST_PLAYER_WINS):
        player, (a, b) = (world.ann, world.bob)[number % 2], map(int, notation.split("x"))
        form = await player.tap(notation)
        assert f"What is {world.board().control(notation)[0]}?" in str(form.result.modal)
        assert len((await reload(world, match)).log) == number
        assert not any("=" in label for label in world.board().labels)
        if a > 1:
            assert_hidden(a * b, world.board())
        await player.fill(form, a * b)

    assert (await reload(world, match)).result.winner == 0
    assert await tallies(world, world.ann) == dict.fromkeys([(4, 7), (4, 8), (3, 9), (5, 6)], (1, 1))


@pytest.mark.parametrize("style", ["picture", "emoji"])
async def test_one_players_setting_hides_products_on_both_turns(world, style):
    await world.bob.slash("settings", practice=True)
    match = await world.start("lineoffour", style=style)
    await play_line(world, match, ["4x7"])

    assert_hidden(56, world.board(), await moves_so_far(world, world.bob))
    assert (await world.bob.suggestions("lineoffour move", "factors", "8")) == {
        "4 × 8": "4x8",
        "7 × 8": "7x8",
    }
    assert await world.bob.suggestions("lineoffour move", "factors", "56") == {}
    for typed in ("56", "8x9", "8x9=70"):
        refusal = await world.bob.slash("lineoffour move", factors=typed)
        assert refusal.refuses() and "72" not in refusal.text
    assert await tallies(world, world.bob) == {}

    await world.bob.slash("lineoffour move", factors="7x8=56")
    assert "8 × 9" in world.board().labels
    assert_hidden(72, world.board())
    await world.bob.slash("settings", practice=False)
    assert "8×9=72" in world.board().labels


async def test_a_wrong_answer_is_private_and_costs_no_turn_even_across_a_restart(world):
    match = await play_line(world, await world.start("lineoffour", practice=True, style="emoji"), ["4x7=28"])
    board = world.board().text
    miss = await world.bob.fill(await world.bob.tap("7x8"), 54)
    assert miss.private and "40 + 16 = ?" in miss.text
    assert_hidden(56, miss.message)
    assert [message.text for message in world.messages()] == [board]

    await world.restart()
    form = await world.bob.tap("Try again", miss.message)
    assert (await world.bob.fill(form, "lots")).refuses("doesn't count as a try")
    told = await world.bob.fill(await world.bob.tap("Try again", miss.message), 55)

    assert told.private and "7 × 8 = 56" in told.text
    assert (await reload(world, match)).log == ("4x7", "7x8")
    assert "55" not in re.sub(r"<[^>]*>", "", world.board().text) and "lose nothing" not in world.board().text
    assert await tallies(world, world.bob) == {(7, 8): (0, 1)}


async def test_a_form_that_was_open_during_a_restart_still_counts(world):
    match = await world.start("lineoffour", practice=True, style="emoji")
    form = await world.ann.slash("lineoffour move", factors="4x7")
    await world.restart()
    await world.ann.fill(form, "= 28")
    assert (await reload(world, match)).log == ("4x7",)
    assert len(world.messages()) == 1


async def test_typed_misses_get_a_hint_and_then_the_answer_privately(world):
    match = await world.start("lineoffour", practice=True, style="emoji")
    miss = await world.ann.slash("lineoffour move", factors="6x9=56")
    assert miss.refuses("Not quite", "6 × 9 = ?", "45 + 9 = ?") and "54" not in miss.text
    assert miss.message.alt == "Rows of dots, in two parts: 5 × 9 = 45 and 1 × 9 = 9."
    board, told = (await world.ann.slash("lineoffour move", factors="52")).messages
    assert not board.private and told.private and "6 × 9 = 54" in told.text
    assert (await reload(world, match)).log == ("6x9",)


async def test_a_refused_first_move_of_the_split_opening_gives_nothing_away(world):
    await world.start("lineoffour", practice=True, opening="split", style="emoji")
    refusal = await world.ann.slash("lineoffour move", factors="7x8=54")
    assert refusal.refuses("one marker") and "56" not in refusal.text
    assert not (await world.ann.slash("lineoffour move", factors="7")).private


async def test_a_hint_names_the_factors_but_not_their_product(world):
    await world.ann.slash("lineoffour computer", first="me", style="emoji", practice=True)
    match = await set_log(world, await world.match(), THREAT_AT_18.split())
    hint = (await world.ann.tap("Hint")).message
    assert "They threaten" in hint.text
    assert_hidden(18, hint)
    await world.ann.tap("Show me the move", hint)
    assert "2 × 9" in hint.text
    assert_hidden(18, hint)

    world.ticks = False
    await world.ann.fill(await world.ann.tap("Play it", hint), 18)
    thinking = (await world.ann.slash("lineoffour board")).message
    assert (await reload(world, match)).log[-1] == "2x9"
    assert "is thinking" in thinking.text and "within reach" not in thinking.text


@pytest.mark.parametrize("style", ["picture", "emoji"])
async def test_nothing_gives_away_a_clan_lines_roll_until_it_is_answered(world, style):
    match = await world.start("clanlines", practice=True, style=style)
    await world.ann.tap("High × high")
    a, b = (await reload(world, match)).state.roll
    square = str(squares_for(a, b, False)[0])

    refusals = [
        await world.ann.slash("clanlines place", square=square),
        await world.ann.slash("clanlines place", square=f"{square}=1"),
        await world.ann.slash("clanlines card", name="remove"),
    ]
    assert all(each.refuses(f"what is {a} × {b}?") for each in refusals)
    assert await world.ann.suggestions("clanlines place", "square") == {}
    assert (await world.bob.tap("Answer")).refuses("not your turn")
    miss = await world.ann.fill(await world.ann.tap("Answer"), 1)
    assert miss.private and "Not quite" in miss.text
    await world.restart()
    private = [each.message for each in (*refusals, miss)]
    assert_hidden(a * b, world.board(), await moves_so_far(world, world.ann), *private)

    await world.ann.fill(await world.ann.tap("Try again", miss.message), a * b)
    assert f"{a} × {b} = {a * b}" in world.board().text
    assert square in (await world.ann.suggestions("clanlines place", "square")).values()
    progress = await world.app.practice.progress(acting(world, world.ann))
    assert (progress.practised, progress.asked, progress.focus) == (1, 0, [])


async def test_a_whole_practice_game_of_clan_lines_asks_only_the_learner(world):
    await world.ann.slash("settings", practice=True)
    await world.ann.slash("clanlines computer", first="me", style="emoji")
    match, asked = await world.match(), 0
    while not match.result:
        if question := match.questions.get(world.ann.id):
            asked += 1
            assert "Answer" in world.board().labels and "within reach" not in world.board().text
            assert asked > 1 or (await world.ann.tap("Hint")).refuses("First, what is")
            await world.ann.slash("clanlines answer", product=str(question.a * question.b))
        else:
            await type_move(world, world.ann, match, any_move(match, world.rng))
        match = await reload(world, match)

    assert match.state.outcome
    assert (await world.app.practice.progress(acting(world, world.ann))).practised == asked >= 5


async def test_an_answer_with_no_question_changes_nothing(world):
    await world.start("clanlines", style="emoji")
    assert (await world.ann.slash("clanlines answer", product="12")).refuses("isn't waiting")


async def test_a_miss_is_not_wiped_by_opening_another_move(world):
    match = await play_line(world, await world.start("lineoffour", practice=True, style="emoji"), ["4x7=28"])
    await world.bob.fill(await world.bob.tap("7x8"), 54)
    await world.bob.tap("7x9")
    await world.bob.fill(await world.bob.tap("7x8"), 56)
    assert (await reload(world, match)).log == ("4x7", "7x8")
    assert await tallies(world, world.bob) == {(7, 8): (0, 1)}


async def test_voting_for_the_same_move_again_is_neither_asked_nor_counted(world):
    await world.dan.slash("lineoffour teams", first="me", style="emoji", practice=True)
    for person, side in ((world.ann, "Fox"), (world.bob, "Fox"), (world.cat, "Owl")):
        await person.tap(f"Join Team {side}")
    await world.dan.tap("Start")
    keys = (await world.ann.tap("7")).message
    form = await world.ann.tap("7 × 2", keys)
    assert "What is 7 × 2?" in str(form.result.modal)
    await world.ann.fill(form, 14)
    for typed in ("3x4=12", "2x7", "7x2=14"):
        assert "You voted" in (await world.ann.slash("lineoffour move", factors=typed)).text
    assert (await world.match()).ballot.votes == {world.ann.id: "2x7"}
    assert await tallies(world, world.ann) == {(2, 7): (1, 1), (3, 4): (1, 1)}


async def test_the_question_keeps_the_players_order_and_its_card_closes_from_the_board(world):
    await play_line(world, await world.start("lineoffour", practice=True, style="emoji"), ["4x7=28"])
    assert "What is 9 × 4?" in str((await world.bob.slash("lineoffour move", factors="9x4")).result.modal)
    form = await world.bob.tap("7 × 2")
    assert "What is 7 × 2?" in str(form.result.modal)
    card = (await world.bob.fill(form, 15)).message
    assert card.exists and "7 × 2 = ?" in card.text
    await world.bob.fill(await world.bob.tap("7 × 2"), 14)
    assert not card.exists and world.board().exists

    card = (await world.ann.fill(await world.ann.tap("2 × 9"), 17)).message
    await world.ann.fill(await world.ann.tap("Try again", card), 18)
    assert card.exists and "Yes, 2 × 9 = 18" in card.text
