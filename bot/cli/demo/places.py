"""Where a player of the demo can go, and where something new waits for them."""

from typing import TypedDict

from simcord import ChannelHandle, Env, MemberActor


class Chat(TypedDict):
    id: str
    """As text, since an id is too large for JavaScript's numbers."""
    name: str
    kind: str
    unread: bool


class Places:
    def __init__(self, env: Env, home: ChannelHandle) -> None:
        self._env, self.home = env, home
        self._read: dict[tuple[int, int], int] = {}
        """The newest message that each player has seen in each place."""

    def open_to(self, player: MemberActor) -> list[ChannelHandle]:
        """The channel, the player's DM with the bot, and the threads, newest first."""
        return [self.home, player.user.dm_channel, *reversed(self.home.threads)]

    def listing(self, player: MemberActor, here: int) -> list[Chat]:
        """Marks the place where the player is as read."""
        self._read[player.id, here] = self._newest(player, here)
        return [
            Chat(
                id=str(place.id),
                name=place.name or "DM",
                kind="thread" if place.is_thread else "channel" if place.guild else "dm",
                unread=self._newest(player, place.id) > self._read.get((player.id, place.id), 0),
            )
            for place in self.open_to(player)
        ]

    def _newest(self, player: MemberActor, place: int) -> int:
        messages = self._env.backend.messages.get(place, {}).values()
        return max((message.id for message in messages if message.visible_to(player.id)), default=0)
