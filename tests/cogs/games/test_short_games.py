"""Clan Lines with the option `rounds`."""

import pytest

from bot.games.clanlines import CLAN_LINES
from bot.games.lineoffour import LINE_OF_FOUR
from tests.support.clans import arrange, turn
from tests.support.games import reload

THREE_ROUNDS_BUT_A_MOVE = [
    *(*turn(9, 3, "A"), *turn(1, 1, "A")),
    *(*turn(9, 4, "B"), *turn(1, 2, "B")),
    *(*turn(9, 5, "C"), "roll:low:low:5x5"),
]


@pytest.mark.parametrize("style", ["picture", "emoji", "words"])
async def test_the_board_counts_down_and_says_how_it_ended(world, style):
    match = await arrange(world, THREE_ROUNDS_BUT_A_MOVE, rounds=3, style=style)
    board = world.board_of(match)
    assert "3 rounds" in (await world.ann.tap("More…", board)).text
    assert "🏁 **Last round!**\n-# Longest row:" in board.text
    await world.bob.slash("clanlines place", square="5x5")
    assert "wins!** The rounds are over, and the longest row wins." in world.board().text
    assert "🏁" not in world.board().text
    assert (await reload(world, match)).result.winner == 0
    document = await (await world.ann.slash("clanlines export")).message.json()
    assert (document["reason"], document["rounds_left"], document["options"]["rounds"]) == (
        "longest row",
        0,
        3,
    )
    await world.ann.tap("Rematch")
    assert (await world.match()).game_options.rounds == 3


async def test_equal_rows_are_a_draw(world):
    match = await arrange(world, [*turn(9, 3, "A"), "roll:low:low:5x5"], rounds=1)
    await world.bob.slash("clanlines place", square="5x5")
    assert "It's a draw.** The rounds are over, and the best rows are equal." in world.board().text
    assert (await reload(world, match)).result.winner is None


async def test_the_computer_and_teams_take_it_too_and_it_is_off_by_default(world):
    board = (await world.ann.slash("clanlines computer", rounds=12, first="me")).message
    assert (
        "🏁 **12 rounds left.**\n-# Then the longest row wins." in board.text
        and "12 rounds left." in board.alt
    )
    assert "12 rounds" in (await world.bob.slash("clanlines teams", rounds=12)).text
    assert "round" not in (await world.cat.slash("clanlines computer", first="me")).text


def test_shared_code_can_wish_any_game_to_be_short():
    wish = {"rounds": CLAN_LINES.short_rounds}
    assert CLAN_LINES.options_for("clanlines", wish).rounds == CLAN_LINES.short_rounds
    assert CLAN_LINES.options_for("clanlines", {"rounds": None}).rounds is None
    in_menus = [
        CLAN_LINES.options_for("clanlines", {"rounds": each}) for each in CLAN_LINES.choices["rounds"]
    ]
    assert [each.rounds for each in in_menus] == [None, CLAN_LINES.short_rounds]
    assert LINE_OF_FOUR.options_for("lineoffour", wish) == LINE_OF_FOUR.options_type()
