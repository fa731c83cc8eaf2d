"""Line of Four, with Line of Six."""

from bot.games.lineoffour.game import LINE_OF_FOUR

__all__ = ["LINE_OF_FOUR"]
