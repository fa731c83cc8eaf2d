"""A store of images that is bounded in bytes, since they differ a hundredfold in size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from PIL import Image

KeyT = TypeVar("KeyT", bound=Hashable)

_BYTES_BESIDE_PIXELS = 3000
"""An image's objects, row pointers and palette, and its key."""


def _weight(image: Image.Image) -> int:
    return image.width * image.height * len(image.mode) + _BYTES_BESIDE_PIXELS


class ImageCache(Generic[KeyT]):
    """Draws what it lacks, and forgets what was used longest ago. Its images are shared: never change one."""

    def __init__(self, draw: Callable[[KeyT], Image.Image], limit: int) -> None:
        self._draw = draw
        self._limit = limit
        self._images: OrderedDict[KeyT, Image.Image] = OrderedDict()
        self._held = 0
        self._lock = Lock()

    def __getitem__(self, key: KeyT) -> Image.Image:
        with self._lock:
            if (image := self._images.get(key)) is not None:
                self._images.move_to_end(key)
                return image
        # Drawn outside the lock, so that a replay in a thread never holds up the event loop.
        image = self._draw(key)
        with self._lock:
            if self._images.setdefault(key, image) is image:
                self._held += _weight(image)
            while self._held > self._limit:
                self._held -= _weight(self._images.popitem(last=False)[1])
        return image
