"""The test channel, and the messages that the checks put in it."""

import secrets
from collections.abc import Sequence
from functools import partial

from bot.client.trial import TRIAL_PREFIX, Trial
from bot.pictures import Picture, chart
from cogs.ui.outgoing import compose
from cogs.ui.screen import Block, Button, Screen, small
from cogs.ui.sending import Sender


def card(*blocks: Block) -> Screen:
    return Screen([small("A test by `factorline doctor`, which will delete it."), *blocks])


def picture(number: int) -> Picture:
    """Like the boards of one game, they differ but share a file name."""
    return chart.draw([1500, 1500 + 20 * number, 1490, 1550])


class Bench:
    def __init__(self, trial: Trial, guild: int, channel: int) -> None:
        self.trial, self.guild, self.channel = trial, guild, channel
        self.sender = Sender(trial)
        self.posted: dict[str, int] = {}
        """Each message's id, by the name that it was posted under."""
        # Discord remembers a nonce for minutes, and an earlier run may have left a button.
        self._run = secrets.token_hex(4)

    def route(self, name: object) -> str:
        return f"{TRIAL_PREFIX}{self._run}:{name}"

    def link(self, message: int | None = None, channel: int | None = None, *, in_dm: bool = False) -> str:
        parts = ("@me" if in_dm else self.guild, channel or self.channel, message)
        return "https://discord.com/channels/" + "/".join(str(part) for part in parts if part)

    def idle_buttons(self, emoji: Sequence[str]) -> list[Button]:
        return [Button("Test", self.route(f"idle-{n}"), emoji=each) for n, each in enumerate(emoji)]

    async def post(
        self,
        name: str,
        screen: Screen,
        channel: int | None = None,
        *,
        plain: bool = False,
        in_dm: bool = False,
    ) -> int:
        channel = channel or self.channel
        draw = partial(compose, self.trial, self.guild, screen, plain=plain)
        self.posted[name] = message = await self.sender.post(channel, draw, self.route(name))
        delete = partial(self.sender.delete, channel, message)
        self.trial.remove_later(message, self.link(message, channel, in_dm=in_dm), delete)
        return message

    async def edit(self, name: str, screen: Screen, *, by_token: bool = False) -> None:
        """As a guest, the sender never falls back on the bot's own token."""
        draw = partial(compose, self.trial, self.guild, screen, editing=True)
        await self.sender.edit(self.channel, self.posted[name], draw, guest=by_token)
