"""A cache that is bounded in bytes, since what it holds differs a hundredfold in size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar, TypeVarTuple

ValueT = TypeVar("ValueT")
Ingredients = TypeVarTuple("Ingredients")


class Cache(Generic[ValueT]):
    """Forgets what was used longest ago. Threads share its values, so nobody may change one."""

    def __init__(self, weigh: Callable[[ValueT], int], limit: int) -> None:
        self._weigh = weigh
        self._limit = limit
        self._values: OrderedDict[Hashable, ValueT] = OrderedDict()
        self._held = 0
        self._lock = Lock()

    def get(
        self, key: Hashable, make: Callable[[*Ingredients], ValueT], *ingredients: *Ingredients
    ) -> ValueT:
        with self._lock:
            if (value := self._values.get(key)) is not None:
                self._values.move_to_end(key)
                return value
        # Made outside the lock, so that a replay in a thread never holds up the event loop.
        value = make(*ingredients)
        with self._lock:
            if key not in self._values:
                self._values[key] = value
                self._held += self._weigh(value)
            while self._held > self._limit:
                self._held -= self._weigh(self._values.popitem(last=False)[1])
        return value
