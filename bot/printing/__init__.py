"""Print-and-play kits, as vector PDFs."""

from bot.printing.kits import GAMES, PAPERS, make_kit

__all__ = ["GAMES", "PAPERS", "make_kit"]
