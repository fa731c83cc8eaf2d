"""Everything that the bot draws for a screen. No picture holds text that a user wrote."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes = field(repr=False)
    filename: str
    alt: str
    """Says what the picture shows, within Discord's 1024 characters."""
