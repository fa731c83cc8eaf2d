"""Clan Lines' own options."""

from bot.matches.game.game import GameOptions


class ClanOptions(GameOptions, frozen=True):
    squares: str = "crossing"
    own_dice: bool = False
    rounds: int | None = None
