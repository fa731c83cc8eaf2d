"""Refusals, whose text is for the person who caused them, and the ways in which a job can wait."""

from bot.locales import _


class Refusal(Exception):
    """A request that changes nothing. The message names the cause and what to do next."""

    def __init__(self, message: str = "", *, code: str = "refused") -> None:
        super().__init__(message)
        self.code = code
        """Names the cause for logs and tests, whatever the wording and its language."""


class Stale(Refusal):
    """A control from an earlier version of its match."""

    def __init__(self, message: str = "", *, code: str = "stale") -> None:
        moved_on = _(
            "That button is out of date: the game has moved on. Nothing changed. Use the newest board."
        )
        super().__init__(message or moved_on, code=code)


class NoMatch(Refusal):
    """The caller has no such match."""

    def __init__(self, message: str = "", *, code: str = "no-match") -> None:
        super().__init__(message, code=code)


class Damaged(Refusal):
    """A match whose log can't be replayed."""

    def __init__(self) -> None:
        super().__init__(
            _("Sorry, that game's record is damaged, so it is set aside. Nobody loses. Start a new one."),
            code="damaged",
        )


class Unavailable(Refusal):
    """The database is locked, full or out of reach, and the transaction did not happen."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "I couldn't save that: my database is busy or full. Nothing changed. "
                "Try again in a moment, and tell the bot's host if it keeps happening."
            ),
            code="unavailable",
        )


class Unconfirmed(Unavailable):
    """The database went silent during a commit, so the transaction may or may not have happened."""

    def __init__(self) -> None:
        Refusal.__init__(
            self,
            _(
                "My database stopped answering, so I can't tell whether that was saved. "
                "Look at the board in a minute, before you try again."
            ),
            code="unconfirmed",
        )


class DatabaseProblem(Exception):
    """The database can't be opened. The message tells the host how to mend it."""


class TryLater(Exception):
    """The job failed for a reason that is expected to pass."""


class Postponed(Exception):
    """Nothing failed, but the job would only wait. It gives its place to another, and runs again soon."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"for {seconds} s")
        self.seconds = seconds
