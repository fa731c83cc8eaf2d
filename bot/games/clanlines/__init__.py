"""Clan Lines."""

from bot.games.clanlines.game import CLAN_LINES

__all__ = ["CLAN_LINES"]
