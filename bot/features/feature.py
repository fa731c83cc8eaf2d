"""What a feature hands to `bot.app`, and the hooks that are for features alone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.core import Core
from bot.people.person import FormerPlayer
from bot.store.schedule import Lane
from bot.store.transaction import Hook, Hooked

CourierT = TypeVar("CourierT")

EXPORTING = Hook[[int], dict[str, object]]()
"""Is given a user, and gives more fields for their `/mydata`. Rows with their id are there anyway."""
ERASING = Hook[[int, FormerPlayer], bool]()
"""Is given a user and the alias that takes their place, before their matches end and their rows go.

Gives whether it is done. If not, it is called again in another transaction.
"""
SETTINGS_CHANGED = Hook[[int], None]()
"""Is given a user who has changed a setting, or lifted a block."""
CHANNEL_LOST = Hook[[int, int], None]()
"""Is given a server, and its channel or thread that has been deleted."""


@dataclass(frozen=True, slots=True)
class Feature(Generic[CourierT]):
    jobs: Callable[[Core, CourierT], Iterable[Lane]]
    """Is given the feature's own way to Discord, which its cog supplies."""
    hooks: Sequence[Hooked] = ()
