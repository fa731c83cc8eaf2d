"""Pictures put together from parts that are drawn once.

A sprite is a smooth drawing on a clear ground. A tile is a stack of sprites, flattened into a palette.
A scene pastes tiles on a backdrop, a band of rows at a time. Each is cached by what it shows,
its words included, so translate them before they get here and languages never mix.

The caches of sprites, tiles and bands are bounded, at about 18 MB in all.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from threading import Lock
from typing import NamedTuple, TypeVarTuple

from cachetools import LRUCache, cached
from PIL import Image

from bot.pictures.art.pen import Align, Colour, Pen, Weight
from bot.pictures.palette import Palette
from bot.pictures.png import Band, Canvas
from bot.pictures.raster import RasterPen, size_that_fits

Size = tuple[int, int]
Pixel = tuple[int, int]
Details = TypeVarTuple("Details")

_ZOOM = 4
_BYTES_BESIDE_PIXELS = 3000
"""An image's objects, row pointers and palette, and its key in a cache."""
_TILES_KEPT = _BANDS_KEPT = 800
"""Each takes about 8 KB. A board looks up dozens, so they are counted rather than weighed."""


def _image_bytes(image: Image.Image) -> int:
    return image.width * image.height * len(image.mode) + _BYTES_BESIDE_PIXELS


@dataclass(frozen=True, eq=False, slots=True)
class Sprite:
    """`sprite` gives the same object for the same drawing, so caches compare sprites by identity."""

    size: Size
    paint: Callable[..., None]
    details: tuple[Hashable, ...]


_shared_sprite = cache(Sprite)


def sprite(size: Size, paint: Callable[[Pen, *Details], None], *details: *Details) -> Sprite:
    """What `paint(pen, *details)` draws, with the origin in the middle of an area of this size.

    Each different call is remembered for good, so the details must come from a small set.
    """
    return _shared_sprite(size, paint, details)


@cache
def label(
    size: Size, words: str, height: float, colour: Colour, weight: Weight = "Bold", align: Align = "centre"
) -> Sprite:
    """Words that are too wide, as a translation may be, are drawn smaller."""
    x = {"left": -size[0] / 2, "centre": 0, "right": size[0] / 2}[align]
    return sprite(
        size, _paint_label, x, words, size_that_fits(words, height, weight, size[0]), colour, weight, align
    )


def _paint_label(
    pen: Pen, x: float, words: str, height: float, colour: Colour, weight: Weight, align: Align
) -> None:
    pen.text((x, 0), words, height, colour, weight, align)


class Tile(NamedTuple):
    corner: Pixel
    layers: tuple[Sprite, ...]
    """The lowest first. It gives the tile its size, and the others are centred on it."""


def tile(corner: Pixel, *layers: Sprite) -> Tile:
    return Tile(corner, layers)


@dataclass(frozen=True, eq=False)
class Backdrop:
    """What all the pictures of one kind have in common."""

    size: Size
    palette: Palette
    tiles: Sequence[Tile] = ()
    seams: Sequence[int] = ()
    """The heights, rising, at which one band ends and the next begins."""
    _drawing: Lock = field(default_factory=Lock)

    @cached_property
    def image(self) -> Image.Image:
        image = self.palette.blank(self.size)
        _paint(image, self.palette, self.tiles)
        return image

    @cached_property
    def _canvas(self) -> Canvas:
        return Canvas(self.image)

    @cached_property
    def _band_of_row(self) -> list[int]:
        return [bisect(self.seams, row) for row in range(self.size[1])]

    def png(self, tiles: Iterable[Tile], overlays: Iterable[Tile]) -> bytes:
        """Draws and compresses only the bands that have not been seen lately: a move changes few."""
        tops, bottoms = (0, *self.seams), (*self.seams, self.size[1])
        parts = zip(tops, bottoms, self._by_band(tiles), self._by_band(overlays), strict=True)
        with self._drawing:
            return self._canvas.png([self._draw_band(*part) for part in parts])

    def _by_band(self, tiles: Iterable[Tile]) -> list[tuple[Tile, ...]]:
        band_of = self._band_of_row
        bands: list[tuple[Tile, ...]] = [()] * (len(self.seams) + 1)
        for each in tiles:
            top = each.corner[1]
            for band in range(band_of[top], band_of[top + each.layers[0].size[1] - 1] + 1):
                bands[band] += (each,)
        return bands

    @lru_cache(maxsize=_BANDS_KEPT)  # noqa: B019 - backdrops last as long as the process
    def _draw_band(self, top: int, bottom: int, tiles: tuple[Tile, ...], overlays: tuple[Tile, ...]) -> Band:
        self._canvas.wipe(top, bottom)
        _paint(self._canvas.image, self.palette, tiles, overlays)
        return self._canvas.band(top, bottom)


@dataclass(frozen=True)
class Scene:
    backdrop: Backdrop
    tiles: Sequence[Tile]
    overlays: Sequence[Tile] = ()
    """Blended into whatever is under them, which is slow, so they are few and small."""

    def render(self) -> Image.Image:
        image = self.backdrop.image.copy()
        _paint(image, self.backdrop.palette, self.tiles, self.overlays)
        return image

    def png(self) -> bytes:
        return self.backdrop.png(self.tiles, self.overlays)


def prepare(sprites: Iterable[Sprite]) -> None:
    """Draws the sprites now, so that no later picture waits for them."""
    for wanted in sprites:
        _draw_sprite(wanted)


def _paint(
    image: Image.Image, palette: Palette, tiles: Iterable[Tile], overlays: Iterable[Tile] = ()
) -> None:
    for corner, layers in tiles:
        image.paste(_draw_tile(palette, layers), corner)
    for (x, y), layers in overlays:
        width, height = layers[0].size
        under = image.crop((x, y, x + width, y + height)).convert("RGB")
        image.paste(palette.index(_stack(under, layers)), (x, y))


@cached(LRUCache(4_000_000, _image_bytes), lock=Lock())
def _draw_sprite(wanted: Sprite) -> Image.Image:
    """Threads share the image, as they do a tile's, so nobody may change it."""
    width, height = wanted.size
    image = Image.new("RGBA", (width * _ZOOM, height * _ZOOM))
    wanted.paint(RasterPen(image, _ZOOM, (width / 2, height / 2)), *wanted.details)
    # Most of a sprite is clear. Trimming it evenly keeps it centred and saves room in the cache.
    image = image.reduce(_ZOOM)
    left, top, right, bottom = image.getbbox() or (0, 0, width, height)
    across, down = min(left, width - right), min(top, height - bottom)
    return image.crop((across, down, width - across, height - down))


def _stack(ground: Image.Image, layers: Iterable[Sprite]) -> Image.Image:
    for layer in layers:
        image = _draw_sprite(layer)
        ground.paste(image, ((ground.width - image.width) // 2, (ground.height - image.height) // 2), image)
    return ground


@lru_cache(maxsize=_TILES_KEPT)
def _draw_tile(palette: Palette, layers: tuple[Sprite, ...]) -> Image.Image:
    return palette.index(_stack(Image.new("RGB", layers[0].size, palette.ground), layers))
