import pytest

from tests.support.games import play_on, tap_move, type_move

GAMES = {
    "four": ("lineoffour", 2, {}),
    "four-split": ("lineoffour", 2, {"opening": "split", "board": "scrambled", "style": "emoji"}),
    "six": ("lineoffour", 2, {"variant": "six", "opening": "swap"}),
    "two-clans": ("clanlines", 2, {}),
    "four-clans": ("clanlines", 4, {"squares": "anywhere"}),
}


@pytest.mark.parametrize("how", [tap_move, type_move])
@pytest.mark.parametrize("name", GAMES)
async def test_a_whole_game_with_a_restart_in_the_middle(world, name, how):
    game, players, options = GAMES[name]
    match = await world.start(game, *[world.ann, world.bob, world.cat, world.dan][:players], **options)
    halfway = await play_on(world, match, how, moves=5)
    await world.restart(down=30)
    match = await play_on(world, halfway, how, seed=1)

    assert match.log[:5] == halfway.log
    assert match.state.outcome.winner == match.result.winner
    (board,) = world.messages()
    winner = match.result.winner
    names = {person.id: person.name for person in (world.ann, world.bob, world.cat, world.dan)}
    assert ("It's a draw" if winner is None else f"{names[match.seats[winner].user]} wins!") in board.text
    assert board.labels[:2] == ["Rematch", "Replay"]
    assert world.notices == []
