"""A game's moves so far. The log is the truth, and the position follows from it."""

from collections.abc import Mapping
from random import Random
from typing import Any, Generic, NamedTuple, Self
from zlib import crc32

import msgspec

from bot.errors import Damaged
from bot.matches.game.game import Game
from rules.errors import RulesError
from rules.game import Position, Rules, Setup, StateT_co, applied, replay

_PACKING = 1
"""Raise it when a game packs its positions differently. Older checkpoints are then passed over."""


class Checkpoint(NamedTuple):
    """A position that is stored beside its log, and believed only while the two belong together."""

    packed: list[Any]
    seal: int


class Play(Generic[StateT_co]):
    """Never changed once made. Its position is worked out at most once, and only if someone asks."""

    __slots__ = ("_checkpoint", "_state", "game", "log", "rules_version", "setup")

    def __init__(
        self,
        game: Game,
        rules_version: int,
        setup: Setup,
        log: tuple[str, ...] = (),
        checkpoint: Checkpoint | None = None,
    ) -> None:
        self.game, self.rules_version, self.setup, self.log = game, rules_version, setup, log
        self._checkpoint = checkpoint
        self._state: StateT_co | None = None

    @classmethod
    def dealt(cls, game: Game, options: Mapping[str, str], seats: int, rng: Random) -> Self:
        return cls(game, game.rules_version, game.rules.deal(options, seats, rng))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Play) and self._record == other._record

    def __repr__(self) -> str:
        return f"Play({self.game.key}, {' '.join(self.log)!r})"

    @property
    def _record(self) -> tuple[tuple[str, ...], Setup, int]:
        return self.log, self.setup, self.rules_version

    @property
    def rules(self) -> Rules[Position, object]:
        return self.game.rules_by_version[self.rules_version]

    @property
    def state(self) -> StateT_co:
        """The position, secrets included. Raises `Damaged`."""
        if self._state is None:
            self._state = self._from_checkpoint() or self.states()[-1]
        return self._state

    def checkpoint(self) -> Checkpoint | None:
        """Of a game that is not over."""
        if self.game.packer is None:
            return None
        packed = self.game.packer.pack(self.state)
        return Checkpoint(packed, self._seal(packed))

    def _from_checkpoint(self) -> StateT_co | None:
        packer, stored = self.game.packer, self._checkpoint
        if packer and stored and stored.seal == self._seal(stored.packed):
            return packer.unpack(self.rules.start(self.setup), stored.packed)  # type: ignore[return-value]
        return None

    def _seal(self, packed: list[Any]) -> int:
        return crc32(msgspec.json.encode((_PACKING, self._record, packed)))

    def states(self) -> list[StateT_co]:
        """Every position, from before the first move to after the last. Raises `Damaged`."""
        try:
            return replay(self.rules, self.setup, self.log)  # type: ignore[arg-type]
        except (RulesError, LookupError, TypeError, ValueError) as error:
            raise Damaged from error

    def after(self, move: object) -> Self:
        """Applies a move whose dice are thrown, and logs it. Raises `IllegalMove`."""
        state = applied(self.state, move)
        later = self.with_log((*self.log, str(move)))
        later._state = state
        return later

    def with_log(self, log: tuple[str, ...]) -> Self:
        return type(self)(self.game, self.rules_version, self.setup, log)

    def seen_by(self, seat: int | None) -> Self:
        """With this seat's view and log, and without the deal. It can't be replayed."""
        seen = type(self)(self.game, self.rules_version, {}, self.game.log_seen_by(self.log, seat))
        seen._state = self.state.view(seat)
        return seen
