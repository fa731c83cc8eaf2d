"""A fixed palette, which lets tiles be pasted together and saved at one byte a pixel."""

import math
from functools import cached_property
from itertools import chain, combinations

from PIL import Image

from bot.pictures.art.pen import Colour, mix

SPARE_INDEX = 255
"""No palette uses this index, so a GIF can make it transparent."""

_BLEND_STEPS = 8
# Pillow looks colours up with six bits a channel, so a nearer blend could be taken for a flat colour.
_CLEARANCE = 11


class Palette:
    """The flat colours of a picture, and as many blends of them as fit, for smooth edges.

    Add any new flat colour to its picture's palette, or it is drawn as the nearest one there.
    """

    def __init__(self, ground: Colour, *others: Colour) -> None:
        self.ground = ground
        self._flat = list(dict.fromkeys((ground, *others)))

    @cached_property
    def _palette_image(self) -> Image.Image:
        blends = [
            mix(start, end, step / _BLEND_STEPS)
            for start, end in combinations(self._flat, 2)
            for step in range(1, _BLEND_STEPS)
        ]
        strip = Image.frombytes("RGB", (len(blends), 1), bytes(chain.from_iterable(blends)))
        channels = strip.quantize(SPARE_INDEX - len(self._flat), Image.Quantize.MAXCOVERAGE).getpalette()
        assert channels is not None
        distinct = [
            blend
            for blend in zip(channels[::3], channels[1::3], channels[2::3], strict=True)
            if all(math.dist(blend, flat) > _CLEARANCE for flat in self._flat)
        ]
        image = Image.new("P", (1, 1))
        image.putpalette(bytes(chain.from_iterable(self._flat + distinct)))
        return image

    def blank(self, size: tuple[int, int]) -> Image.Image:
        return self._palette_image.resize(size)

    def index(self, image: Image.Image) -> Image.Image:
        """The RGB image in this palette's colours."""
        return image.quantize(palette=self._palette_image, dither=Image.Dither.NONE)
