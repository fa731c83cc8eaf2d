"""Errors whose text is meant for the person who caused them."""

_MOVED_ON = "That button is out of date: the game has moved on. Nothing changed. Use the newest board."


class Refusal(Exception):
    """A request that changes nothing. The message names the cause and what to do next."""


class Stale(Refusal):
    """A control from an earlier version of its match."""

    def __init__(self, message: str = _MOVED_ON) -> None:
        super().__init__(message)


class NoMatch(Refusal):
    """The caller has no such match."""


class Unavailable(Refusal):
    """The database is locked, full or out of reach, and the transaction did not happen."""

    def __init__(self) -> None:
        super().__init__(
            "I couldn't save that: my database is busy or full. Nothing changed. "
            "Try again in a moment, and tell the bot's host if it keeps happening."
        )


class DatabaseProblem(Exception):
    """The database can't be opened. The message tells the host how to mend it."""
