"""Times the boards against drawing them whole in RGB."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from random import Random
from statistics import mean, quantiles
from typing import Any

from PIL import Image

import rules.clanlines
import rules.lineoffour
from bot.pictures import clanlines, lineoffour, replay
from bot.pictures.clans import CLANS
from bot.pictures.raster import RasterPen
from bot.pictures.scene import Scene
from rules.game import Rules

MATCHES = 40
MOVES_A_MATCH = 60
BASELINE_EVERY = 20
LONG_MATCH = 5000
UPLOAD_LIMIT = 10_000_000
CLAN_KEYS = list(CLANS)


def random_match(game: Rules, seats: int, seed: int, most_moves: int) -> list[Any]:
    rng = Random(seed)
    states = [game.start(game.deal({}, seats, rng))]
    while not states[-1].outcome and len(states) <= most_moves:
        states.append(states[-1].apply(game.throw(rng.choice(states[-1].legal_moves()), rng)))
    return states


def interleaved(game: Rules, seats: int) -> list[Any]:
    """Positions in the order in which a busy bot meets them, which is hardest on the caches."""
    matches = [random_match(game, seats, seed, MOVES_A_MATCH) for seed in range(MATCHES)]
    return [match[move] for move in range(MOVES_A_MATCH) for match in matches if move < len(match)]


def whole_in_rgb(scene: Scene) -> bytes:
    """The same board with nothing cached. Its shapes aren't smoothed, which favours it."""
    image = Image.new("RGB", scene.backdrop.size, scene.backdrop.palette.ground)
    for (x, y), layers in (*scene.backdrop.tiles, *scene.tiles, *scene.overlays):
        width, height = layers[0].size
        part = image.crop((x, y, x + width, y + height))
        for layer in layers:
            layer.paint(RasterPen(part, 1, (width / 2, height / 2)), *layer.details)
        image.paste(part, (x, y))
    buffer = BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def timed(work: Callable[[], bytes]) -> tuple[float, int]:
    """Milliseconds of processor time, and bytes made."""
    start = time.process_time()
    size = len(work())
    return (time.process_time() - start) * 1000, size


def compare(name: str, states: Sequence[Any], draw: Callable[..., Any], scene: Callable[..., Scene]) -> None:
    tiled, whole = [], []
    for index, state in enumerate(states):
        tiled.append(timed(lambda state=state: draw(state).data))
        if index % BASELINE_EVERY == 0:
            whole.append(timed(partial(whole_in_rgb, scene(state))))
    for method, results in (("tiles", tiled), ("whole in RGB", whole)):
        times, sizes = zip(*results, strict=True)
        print(
            f"{name:13}{method:13}{mean(times):6.1f} ms   p99 {quantiles(times, n=100)[-1]:5.1f} ms"
            f"{mean(sizes) / 1000:6.0f} KB"
        )
    print(f"{name:13}{mean(ms for ms, _ in whole) / mean(ms for ms, _ in tiled):.1f} times as fast\n")


def main() -> None:
    start = time.process_time()
    lineoffour.warm_up()
    clanlines.warm_up()
    print(f"Warming up: {time.process_time() - start:.2f} s\n")
    compare("Line of Four", interleaved(rules.lineoffour, 2), lineoffour.draw, lineoffour.scene)
    compare(
        "Clan Lines",
        interleaved(rules.clanlines, len(CLANS)),
        partial(clanlines.draw, clans=CLAN_KEYS),
        partial(clanlines.scene, clans=CLAN_KEYS),
    )
    states = random_match(rules.clanlines, len(CLANS), 0, LONG_MATCH)
    ms, size = timed(lambda: replay.clanlines_replay(states, CLAN_KEYS, limit=UPLOAD_LIMIT).data)
    print(f"Replay of {len(states) - 1} Clan Lines moves: {ms / 1000:.1f} s, {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
