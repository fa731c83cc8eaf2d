"""The ways in which a board can be shown."""

from enum import StrEnum


class Style(StrEnum):
    """The values are stored, in a match's options and in players' and servers' settings."""

    PICTURE = "picture"
    EMOJI = "emoji"
    WORDS = "words"
    """For screen readers: no picture, table or wall of emoji."""

    def possible(self, *, pictures: bool) -> "Style":
        """Emoji stand in where a picture can't be sent."""
        return Style.EMOJI if self is Style.PICTURE and not pictures else self
