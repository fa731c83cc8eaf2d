"""Clan Lines' own options."""

from bot.games.game import GameOptions


class ClanOptions(GameOptions, frozen=True):
    squares: str = "crossing"
    own_dice: bool = False
