"""Pictures put together from parts that are drawn once.

A sprite is a smooth drawing on a clear ground. A tile is a stack of sprites, flattened into a palette.
A scene pastes tiles on a backdrop. All three are plain values, so each is its own cache key.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVarTuple

from PIL import Image

from bot.pictures.art.pen import Align, Colour, Pen, Weight
from bot.pictures.cache import Cache
from bot.pictures.palette import Palette
from bot.pictures.png import png
from bot.pictures.raster import RasterPen

Size = tuple[int, int]
Pixel = tuple[int, int]
Details = TypeVarTuple("Details")

_ZOOM = 4
_BYTES_BESIDE_PIXELS = 3000
"""An image's objects, row pointers and palette, and its key in a cache."""


class Sprite(NamedTuple):
    size: Size
    paint: Callable[..., None]
    details: tuple[Hashable, ...]


def sprite(size: Size, paint: Callable[[Pen, *Details], None], *details: *Details) -> Sprite:
    """What `paint(pen, *details)` draws, with the origin in the middle of an area of this size."""
    return Sprite(size, paint, details)


def label(
    size: Size, words: str, height: float, colour: Colour, weight: Weight = "Bold", align: Align = "centre"
) -> Sprite:
    x = {"left": -size[0] / 2, "centre": 0, "right": size[0] / 2}[align]
    return sprite(size, _paint_label, x, words, height, colour, weight, align)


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


@dataclass(frozen=True)
class Backdrop:
    """What all the pictures of one kind have in common."""

    size: Size
    palette: Palette
    tiles: Sequence[Tile] = ()

    @cached_property
    def image(self) -> Image.Image:
        image = self.palette.blank(self.size)
        _paste(image, self.palette, self.tiles)
        return image


@dataclass(frozen=True)
class Scene:
    backdrop: Backdrop
    tiles: Sequence[Tile]
    overlays: Sequence[Tile] = ()
    """Blended into whatever is under them. That is never cached, so they are few and small."""

    def render(self) -> Image.Image:
        palette = self.backdrop.palette
        image = self.backdrop.image.copy()
        _paste(image, palette, self.tiles)
        for (x, y), layers in self.overlays:
            width, height = layers[0].size
            under = image.crop((x, y, x + width, y + height)).convert("RGB")
            image.paste(palette.index(_stack(under, layers)), (x, y))
        return image

    def png(self) -> bytes:
        return png(self.render())


def prepare(sprites: Iterable[Sprite]) -> None:
    """Draws the sprites now, so that no later picture waits for them."""
    for wanted in sprites:
        _sprites.get(wanted, _draw_sprite, wanted)


def _paste(image: Image.Image, palette: Palette, tiles: Iterable[Tile]) -> None:
    for corner, layers in tiles:
        image.paste(_tiles.get((palette, layers), _draw_tile, palette, layers), corner)


def _draw_sprite(wanted: Sprite) -> Image.Image:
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
        image = _sprites.get(layer, _draw_sprite, layer)
        ground.paste(image, ((ground.width - image.width) // 2, (ground.height - image.height) // 2), image)
    return ground


def _draw_tile(palette: Palette, layers: Sequence[Sprite]) -> Image.Image:
    return palette.index(_stack(Image.new("RGB", layers[0].size, palette.ground), layers))


def _weight(image: Image.Image) -> int:
    return image.width * image.height * len(image.mode) + _BYTES_BESIDE_PIXELS


_sprites = Cache(_weight, limit=4_000_000)
_tiles = Cache(_weight, limit=8_000_000)
