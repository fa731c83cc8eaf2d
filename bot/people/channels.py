"""Where in a server games may start."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.locales import _, listing
from bot.people import preferences
from bot.people.actor import Venue
from bot.people.preferences import Server
from bot.store.transaction import Transaction


def named(channels: Iterable[int]) -> str:
    return listing(f"<#{channel}>" for channel in channels)


def allows(server: Server, venue: Venue) -> bool:
    """A thread goes by its channel too."""
    here = {venue.channel, venue.parent}
    if server.channels or server.closed:
        return not here.isdisjoint(server.channels)
    return here.isdisjoint(server.barred)


def require_allowed(tx: Transaction, venue: Venue) -> None:
    server = preferences.server(tx.db, venue.guild)
    if allows(server, venue):
        return
    if server.channels:
        why = _(
            "This server keeps its games in {channels}. Start yours there.", channels=named(server.channels)
        )
    elif server.closed:
        why = _(
            "This server has no channel for games at the moment. "
            "Ask a manager to pick one with `/server allow_channel`."
        )
    else:
        why = _("This server keeps games out of this channel. Start yours in another.")
    raise Refusal(why, code="channel-not-allowed")


def everywhere(server: Server) -> Server:
    return replace(server, channels=(), closed=False, barred=())


def allowing(server: Server, channel: int) -> Server:
    if channel in server.barred:
        return forgetting(server, channel)
    return replace(everywhere(server), channels=_adding(server.channels, channel))


def barring(server: Server, channel: int) -> Server:
    if channel in server.channels:
        return forgetting(server, channel)
    if server.channels or server.closed:
        raise Refusal(
            _("Games can't start in that channel as it is. See the list with `/server`."), code="not-listed"
        )
    return replace(server, barred=_adding(server.barred, channel))


def forgetting(server: Server, channel: int) -> Server:
    """Takes a channel off either list. Emptying the list of allowed ones must not open the whole server."""
    return replace(
        server,
        channels=tuple(other for other in server.channels if other != channel),
        closed=server.closed or server.channels == (channel,),
        barred=tuple(other for other in server.barred if other != channel),
    )


def _adding(channels: tuple[int, ...], channel: int) -> tuple[int, ...]:
    longer = tuple(dict.fromkeys((*channels, channel)))
    if len(longer) > limits.ALLOWED_CHANNELS:
        raise Refusal(
            _(
                "The list is full: it holds up to {most}. Remove one, or allow them all.",
                most=limits.ALLOWED_CHANNELS,
            ),
            code="too-many-channels",
        )
    return longer
