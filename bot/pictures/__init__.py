"""Everything that the bot draws for a screen. No picture holds text that a user wrote.

All pictures are made to be read at 300 px wide, and bring their own dark ground, so they look the same on
light and dark themes. All drawing is thread-safe. Boards are quick enough for the event loop, but call
`replay`, `heatmap`, `dots` and `chart` in a thread.

Words are in the language of `bot.locales.speaking`. `asyncio.to_thread` carries that language into its
thread. A bare executor or a worker process does not.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes = field(repr=False)
    filename: str
    alt: str
    """Says what the picture shows, within Discord's 1024 characters."""
