"""The games on offer. `bot.app` registers them."""

from typing import cast

from bot.matches.game.game import Game, OptionsT
from rules.game import MoveT, StateT

GAMES: dict[str, Game] = {}
"""By key. The first is the default wherever a command has a choice of games."""
LADDERS: dict[str, str] = {}
"""All that is rated apart, with its title."""


def register(game: Game[StateT, MoveT, OptionsT]) -> None:
    if GAMES.keys() & {game.key} or LADDERS.keys() & game.ladders.keys():
        raise ValueError(f"another game has the key or a ladder of {game.key}")
    if game.most_seats > 2 and game.departure(0) is None:
        raise ValueError(f"{game.key} seats more than two, so it must say what a departure logs")
    # Shared code hands a game only states, moves and options that came from that same game.
    GAMES[game.key] = cast(Game, game)
    LADDERS.update(game.ladders)


def game_of(ladder: str) -> Game:
    return next(game for game in GAMES.values() if ladder in game.ladders)


def default_game() -> Game:
    return next(iter(GAMES.values()))
