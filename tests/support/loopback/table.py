"""People at a channel who play one match after another, knowing only what the boards there show."""

import asyncio
import math
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from bot.matches.game.registry import GAMES
from tests.support.games import command_for
from tests.support.loopback.interactions import Kind
from tests.support.loopback.world import Message, User

LONGEST_MATCH = 150
"""Random moves would never end a match of Clan Lines, so someone resigns after this many."""

_PHASES = {"accept": "invitation", "more": "playing", "rematch": "over"}
_newcomers = count(1)


def newcomer():
    return User.number(next(_newcomers))


def control_for(message, action):
    """The custom id of the message's first control with this action, or None."""
    ids = (control["custom_id"] for control in message.controls)
    return next((found for found in ids if found.rstrip("#").split(":")[1] == action), None)


@asynccontextmanager
async def running(*coroutines):
    """Runs them beside the block, and cancels them when it ends. One that fails ends the block."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(coroutine) for coroutine in coroutines]
        yield
        for task in tasks:
            task.cancel()


@dataclass(frozen=True, slots=True)
class Choice:
    control: str
    route: str
    """A menu's value, or else the control's own id."""
    is_move: bool
    """Otherwise it is a step on the way to one."""
    version: int
    notation: str


@dataclass(frozen=True, slots=True)
class Board:
    message: Message
    match: int
    phase: str
    choices: list[Choice]

    @classmethod
    def read(cls, message):
        """None for any other kind of message."""
        found, choices = None, []
        for control in message.controls:
            for route in [option["value"] for option in control.get("options", ())] or [control["custom_id"]]:
                _, action, *words = route.rstrip("#").split(":", 4)
                if action in _PHASES:
                    found = int(words[0]), _PHASES[action]
                elif action in ("play", "step") and words[2]:
                    choices.append(
                        Choice(control["custom_id"], route, action == "play", int(words[1]), words[2])
                    )
        return cls(message, *found, choices) if found and not message.ephemeral else None

    @property
    def is_a_step(self):
        """It has **Cancel**, which is a step to nothing."""
        return any(re.fullmatch(r"fl:step:\d+:\d+:", each["custom_id"]) for each in self.message.controls)

    @property
    def version(self):
        """None unless a person is to move."""
        return self.choices[0].version if self.choices else None


@dataclass(slots=True)
class Attempt:
    match: int
    notation: str
    typed: bool
    answer: Board | None = None
    """Stays None if the move was refused or never answered."""


class Table:
    def __init__(
        self, discord, channel, game, *, typing=0.0, computer=None, recorded=False, shared=False, **options
    ):
        """`typing` is the share of moves made by command. `options` go to the command that opens a match.

        In a `shared` channel, it heeds only the boards that name one of its own people.
        """
        self.channel, self.game, self.typing = channel, game, typing
        self.board = None
        self.people = []
        """Those who opened the latest match."""
        self.waits = []
        """The seconds that each first response took, whether to a move or not."""
        self.shown, self.attempts = [], []
        """Every board and every move that was tried, if `recorded`."""
        self._discord, self._computer, self._recorded, self._options = discord, computer, recorded, options
        self._shared = shared
        self._rng = Random(newcomer() if shared else channel.id)
        self._refusals = 0
        self._changed = asyncio.Event()
        discord.watch(channel, self._see)

    def _see(self, message):
        if self._shared and set(self.people).isdisjoint(message.people):
            return
        if board := Board.read(message):
            if self._recorded:
                self.shown.append(board)
            if self.board is None or board.match >= self.board.match:
                self.board, self._refusals = board, 0
                self._changed.set()

    def _mover(self, board):
        """A board names last the person it waits for. After two refusals, the next one named tries."""
        candidates = list(dict.fromkeys([*reversed(board.message.people), *self.people]))
        return candidates[self._refusals // 2 % len(candidates)]

    async def _next_board(self):
        self._changed.clear()
        await self._changed.wait()

    async def ready(self):
        """Does whatever has to come before a move, and gives the board on which one can be made."""
        while True:
            board = self.board
            if board is None or board.phase == "over":
                await self.challenge()
            elif board.phase == "invitation":
                accept = control_for(board.message, "accept")
                await self._ask(self._discord.tap(self._mover(board), board.message, accept))
            elif not board.choices or board.message.id not in self._discord.messages:
                await self._next_board()
            elif board.version > LONGEST_MATCH:
                await self.command(self._mover(board), "resign")
            elif not any(choice.is_move for choice in board.choices):
                await self._tap(board, self._rng.choice(board.choices))
            else:
                return board

    async def challenge(self):
        self.people = [newcomer() for _ in range(1 if self._computer else 2)]
        if self._computer:
            return await self.command(self.people[0], "computer", level=self._computer, **self._options)
        return await self.command(self.people[0], "challenge", opponent=self.people[1], **self._options)

    async def replied(self):
        """Waits until the board no longer shows the computer thinking."""
        while self.board.phase == "playing" and not self.board.choices:
            await self._next_board()

    async def move(self):
        """Tries a random move. Gives the response, or None if that was a refusal."""
        board = await self.ready()
        choice = self._rng.choice([choice for choice in board.choices if choice.is_move])
        attempt = Attempt(board.match, choice.notation, self._rng.random() < self.typing)
        if self._recorded:
            self.attempts.append(attempt)
        if attempt.typed:
            name, options = command_for(GAMES[self.game].rules.read_move(choice.notation))
            response = await self._ask(
                self._discord.command(self._mover(board), self.channel, name, **options)
            )
        else:
            response = await self._tap(board, choice)
        attempt.answer = (
            self.board if response.message is self.board.message else Board.read(response.message)
        )
        return attempt.answer and response

    async def play(self, moves=math.inf):
        """Tries until so many moves have been accepted."""
        while moves:
            moves -= await self.move() is not None

    async def finish(self):
        """Plays a match between people to its end, and gives the last board's message."""
        await self.play(1)
        while self.board.phase != "over":
            await self.play(1)
        return self.board.message

    async def command(self, user, name, **options):
        return await self._ask(self._discord.command(user, self.channel, f"{self.game} {name}", **options))

    async def _tap(self, board, choice):
        values = [] if choice.route == choice.control else [choice.route]
        return await self._ask(self._discord.tap(self._mover(board), board.message, choice.control, *values))

    async def _ask(self, interaction):
        before, response = self.board, await interaction
        self.waits.append(response.seconds)
        response = await response.completed()
        if response.kind is Kind.DEFERRED_MESSAGE and response.message.text.startswith("✅"):
            # A late command is acknowledged privately, and its board follows.
            while self.board is before:
                await self._next_board()
            response = replace(response, message=self.board.message)
        if self.board is before:
            self._refusals += 1
        return response
