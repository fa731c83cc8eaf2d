"""A game's moves so far. The log is the truth, and the position follows from it."""

from collections.abc import Mapping
from random import Random
from typing import Generic, Self

from bot.errors import Damaged
from bot.matches.game.game import Game
from rules.errors import RulesError
from rules.game import Position, Rules, Setup, StateT_co, applied, replay


class Play(Generic[StateT_co]):
    """Never changed once made. Its position is worked out at most once, and only if someone asks."""

    __slots__ = ("_state", "game", "log", "rules_version", "setup")

    def __init__(self, game: Game, rules_version: int, setup: Setup, log: tuple[str, ...] = ()) -> None:
        self.game, self.rules_version, self.setup, self.log = game, rules_version, setup, log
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
            self._state = self.states()[-1]
        return self._state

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
