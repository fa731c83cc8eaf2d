"""The positions of a game's tutorial."""

from bot.matches.game.game import Game
from rules.game import Position, applied


def position(game: Game, index: int) -> Position:
    """What the board shows in this lesson."""
    assert game.tutorial is not None
    state = game.tutorial.start
    for lesson in game.tutorial.lessons()[: index + 1]:
        for notation in lesson.moves.split():
            state = applied(state, game.rules.read_move(notation))
    return state
