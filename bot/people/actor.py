"""Who is asking for something, and where.

A match in a `Visit` has no server. So it is never erased as one of a server that removed the bot, it finishes
as it began if the bot is added later, and the outages that pause its clock are shard 0's.
"""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from bot.errors import Refusal
from bot.locales import _
from bot.locales.languages import DEFAULT


class Permission(StrEnum):
    """What the bot may lack in a channel. The values are stored."""

    VIEW = "view"
    SEND = "send"
    SEND_IN_THREADS = "send-in-threads"
    CREATE_THREADS = "create-threads"


class Visit(Struct, frozen=True, omit_defaults=True):
    """A chat that the bot is not in, where someone has the app on their account. It counts as no server."""

    guild: int | None = None
    """The server that the chat is in, if any. Nothing is kept under this id: it serves for links."""


@dataclass(frozen=True, slots=True)
class Venue:
    guild: int | None
    """None outside a server."""
    channel: int
    parent: int | None = None
    """The channel above, if this one is a thread."""
    no_threads_without: Permission | None = None
    """The permission that the bot lacks for playing in a new thread here."""
    language: str = DEFAULT
    """For public messages, unless the server has chosen one: its locale, or else that of whoever acts."""
    visit: Visit | None = None

    def require_server(self, otherwise: str | None = None) -> int:
        if self.visit and self.visit.guild:
            otherwise = _("That works only in a server that has added me. Ask a manager here to add me.")
        if self.guild is None:
            raise Refusal(
                otherwise or _("That works only in a server, not in a DM. Try it in a channel there."),
                code="servers-only",
            )
        return self.guild


@dataclass(frozen=True, slots=True)
class Actor:
    user: int
    venue: Venue
    roles: tuple[int, ...] = ()
    manages_server: bool = False
    on_private_panel: bool = False
    """They acted from a message that only they see, so the public board has yet to catch up."""
    from_afar: bool = False
    """They are not looking at the match's channel, as in **Play my turns**. `venue` is that channel."""


def require_manager(actor: Actor) -> int:
    """Gives the server."""
    guild = actor.venue.require_server()
    if not actor.manages_server:
        raise Refusal(
            _("That needs the **Manage Server** permission. Ask someone who has it."), code="managers-only"
        )
    return guild
