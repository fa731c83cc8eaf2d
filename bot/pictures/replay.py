"""A whole game as an animated GIF."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from PIL import GifImagePlugin, Image, ImageChops

from bot.pictures import Picture, clanlines, lineoffour
from bot.pictures.palette import SPARE_INDEX
from bot.pictures.scene import Scene
from bot.pictures.text import clanlines as clanlines_text
from bot.pictures.text import lineoffour as lineoffour_text
from bot.pictures.text.layout import counted
from rules.clanlines import State as ClanLinesState
from rules.lineoffour import State as LineOfFourState

StateT = TypeVar("StateT")

MOST_FRAMES = 300
"""Beyond this nobody watches to the end, so a longer game skips positions."""

_FRAME_MS = 1000
_SHORTEST_FRAME_MS = 300
_AIM_MS = 60_000
_LAST_FRAME_MS = 4000
_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"
_UNCHANGED = [255] + [0] * 255


def lineoffour_replay(states: Sequence[LineOfFourState], *, limit: int) -> Picture:
    """Raises `ValueError` if the last position alone takes more than `limit` bytes."""
    data, extent = _animate(states, lineoffour.scene, limit)
    title, result = lineoffour_text.title(states[-1]), lineoffour_text.result(states[-1])
    alt = f"Replay of a {title} game, {extent}. {result if states[-1].outcome else ''}"
    return Picture(data, "lineoffour-replay.gif", alt.strip())


def clanlines_replay(states: Sequence[ClanLinesState], clans: Sequence[str], *, limit: int) -> Picture:
    """Raises `ValueError` if the last position alone takes more than `limit` bytes."""
    data, extent = _animate(states, lambda state: clanlines.scene(state, clans), limit)
    result = clanlines_text.result(states[-1], clans)
    alt = f"Replay of a Clan Lines game, {extent}. {result if states[-1].outcome else ''}"
    return Picture(data, "clanlines-replay.gif", alt.strip())


def _animate(states: Sequence[StateT], scene: Callable[[StateT], Scene], limit: int) -> tuple[bytes, str]:
    """The GIF, and in words how much of the game it shows."""
    count = min(len(states), MOST_FRAMES)
    while count:
        data = bytearray()
        for part in _gif([scene(states[index]) for index in _chosen(len(states), count)]):
            data += part
            if len(data) > limit:
                break
        else:
            moves = counted(len(states) - 1, "move")
            whole = count == len(states)
            return bytes(data), moves if whole else f"{moves}, shortened to {counted(count, 'position')}"
        count //= 2
    raise ValueError(f"no replay fits in {limit} bytes")


def _chosen(total: int, count: int) -> list[int]:
    """Which positions to show: the ending move by move, and the rest evenly from the start."""
    ending = max(1, count // 4)
    earlier = count - ending
    return [*(step * (total - ending) // earlier for step in range(earlier)), *range(total - ending, total)]


def _gif(scenes: Sequence[Scene]) -> Iterator[bytes]:
    """Frame by frame, because Pillow's own `save` holds every frame in memory."""
    pace = max(_SHORTEST_FRAME_MS, min(_FRAME_MS, _AIM_MS // len(scenes)))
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
    parts, _ = GifImagePlugin.getheader(padded, info={"loop": 0})
    return b"".join(parts)


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The part that differs, transparent wherever it doesn't, and its corner."""
    difference = ImageChops.difference(before, after)
    area = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(area)
    patch.paste(SPARE_INDEX, mask=difference.crop(area).point(_UNCHANGED, "1"))
    return patch, area[:2]
