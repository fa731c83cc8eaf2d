"""Discord's lasting refusals, as the application sees them. One that may pass is `TryLater`."""

from enum import Enum, auto

from bot.people.actor import Permission


class Obstacle(Enum):
    CHANNEL_GONE = auto()
    THREAD_LOCKED = auto()
    SHUT_OUT = auto()
    """The bot can't see the channel, perhaps since it is no longer in the server."""
    DMS_CLOSED = auto()
    """It is about this one user."""
    OTHER = auto()

    @property
    def closes_the_channel(self) -> bool:
        """Then a new message would fare no better than an edit."""
        return self in (Obstacle.CHANNEL_GONE, Obstacle.THREAD_LOCKED)


class Undeliverable(Exception):
    """Discord said no, and would say so again. Retrying such requests can get an address banned."""

    def __init__(
        self, detail: str, obstacle: Obstacle = Obstacle.OTHER, lacking: Permission | None = None
    ) -> None:
        super().__init__(detail)
        self.obstacle, self.lacking = obstacle, lacking
