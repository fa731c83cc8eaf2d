"""A whole game as an animated GIF.

It loops, with a frame for each position. While the file is over the limit, the number of frames is halved.
A new game gets its replay by handing its scenes to `animate`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from PIL import GifImagePlugin, Image, ImageChops

from bot.locales import ngettext, whole_number
from bot.pictures import Picture
from bot.pictures.palette import SPARE_INDEX
from bot.pictures.scene import Scene

StateT = TypeVar("StateT")

MOST_FRAMES = 300
"""Beyond this nobody watches to the end, so a longer game skips positions."""

_FRAME_MS = 1000
_SHORTEST_FRAME_MS = 300
_WHOLE_REPLAY_MS = 60_000
_LAST_FRAME_MS = 4000
_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"
_MASK_WHERE_ZERO = [255] + [0] * 255


def animate(
    states: Sequence[StateT],
    scene: Callable[[StateT], Scene],
    *,
    title: str,
    ending: str,
    filename: str,
    limit: int,
) -> Picture:
    """`ending` tells the result in the alt text, and is empty for a game that has none.

    Raises `ValueError` if the last position alone takes more than `limit` bytes.
    """
    data, shown = _largest_that_fits(states, scene, limit)
    moves = len(states) - 1
    sentences = [
        ngettext(
            "Replay of a {game} game, {moves} move.",
            "Replay of a {game} game, {moves} moves.",
            moves,
            game=title,
            moves=whole_number(moves),
        )
    ]
    if shown < len(states):
        sentences.append(
            ngettext("It is shortened to {count} position.", "It is shortened to {count} positions.", shown)
        )
    return Picture(data, filename, " ".join([*sentences, ending]).strip())


def _largest_that_fits(
    states: Sequence[StateT], scene: Callable[[StateT], Scene], limit: int
) -> tuple[bytes, int]:
    """The GIF, and how many positions it shows."""
    count = min(len(states), MOST_FRAMES)
    while count:
        data = bytearray()
        for part in _gif([scene(states[index]) for index in _positions_to_show(len(states), count)]):
            data += part
            if len(data) > limit:
                break
        else:
            return bytes(data), count
        count //= 2
    raise ValueError(f"no replay fits in {limit} bytes")


def _positions_to_show(total: int, count: int) -> list[int]:
    """The ending move by move, and the rest evenly from the start."""
    ending = max(1, count // 4)
    earlier = count - ending
    return [*(step * (total - ending) // earlier for step in range(earlier)), *range(total - ending, total)]


def _gif(scenes: Sequence[Scene]) -> Iterator[bytes]:
    """Frame by frame, because Pillow's own `save` holds every frame in memory."""
    pace = max(_SHORTEST_FRAME_MS, min(_FRAME_MS, _WHOLE_REPLAY_MS // len(scenes)))
    shown = None
    for number, scene in enumerate(scenes, start=1):
        frame = scene.render()
        if shown is None:
            yield _header(frame)
        patch, corner = (frame, (0, 0)) if shown is None else _changes(shown, frame)
        duration = _LAST_FRAME_MS if number == len(scenes) else pace
        yield from GifImagePlugin.getdata(
            patch, corner, duration=duration, transparency=SPARE_INDEX, disposal=_KEEP_PREVIOUS_FRAME
        )
        shown = frame
    yield _TRAILER


def _header(frame: Image.Image) -> bytes:
    padded = frame.copy()
    padded.putpalette(bytes(frame.getpalette() or ()).ljust(3 * (SPARE_INDEX + 1), b"\0"))
    return b"".join(GifImagePlugin.getheader(padded, info={"loop": 0})[0])


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The part that differs, transparent wherever it doesn't, and its corner."""
    difference = ImageChops.difference(before, after)
    area = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(area)
    patch.paste(SPARE_INDEX, mask=difference.crop(area).point(_MASK_WHERE_ZERO, "1"))
    return patch, area[:2]
