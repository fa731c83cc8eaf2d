"""Lets a tap count although the page was refreshed while it was on its way."""

from collections.abc import Iterator, Mapping
from typing import Any

from cachetools import LRUCache

REMEMBERED_PAGES = 256


class Controls:
    """The preview names a control by its position, which a refresh may give to another control."""

    def __init__(self) -> None:
        self._shown = LRUCache[tuple[str, int], dict[str, str]](REMEMBERED_PAGES)
        """For each revision of a page, the custom id at each position."""

    def note(self, page: str, revision: int, messages: Mapping[str, Any]) -> None:
        trees = [message["components"] for message in messages.values()]
        self._shown[page, revision] = dict(_positions(trees))

    def follow(self, page: str, position: str, seen: int, now: int) -> str | None:
        """Where the control that was tapped is now. None if it is gone."""
        tapped = self._shown.get((page, seen), {}).get(position)
        found = [place for place, control in self._shown.get((page, now), {}).items() if control == tapped]
        return position if position in found else found[-1] if found else None


def _positions(tree: Any) -> Iterator[tuple[str, str]]:
    if isinstance(tree, list):
        for branch in tree:
            yield from _positions(branch)
    elif isinstance(tree, dict):
        if "custom_id" in tree:
            yield tree["control_key"], tree["custom_id"]
        yield from _positions([tree.get("components"), tree.get("accessory")])
