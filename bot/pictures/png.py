"""Writes palette images as PNG, from bands of rows that are compressed apart and so can be used again.

Pillow's writer has to compress the whole board for every move. At its fastest setting that adds 2 to 4.5 ms
of processor time to a move of about 5 ms, and so would cost over a quarter of the moves a second.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

try:
    # ISA-L compresses several times as fast as zlib, but has no wheels for some machines.
    from isal import isal_zlib as _deflate
except ImportError:
    import zlib as _deflate  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_NO_FILTER = b"\0"
_ZLIB_HEADER = b"\x78\x01"
_EMPTY_LAST_BLOCK = b"\x03\x00"
_ADLER_MODULUS = 65521


class Band(NamedTuple):
    blocks: bytes
    """Deflate blocks that refer to no earlier data and end on a whole byte, so any band can follow."""
    length: int
    """Of the rows before they were compressed."""
    checksum: int
    """The Adler-32 of those rows."""


class Canvas:
    """A picture whose memory is laid out as PNG's rows, so that they are compressed without a copy."""

    def __init__(self, ground: Image.Image) -> None:
        self._stride = ground.width + 1
        self._colours = bytes(ground.getpalette() or ())
        # Each row starts with its filter type, 0: the padding after the row above serves as that.
        self._ground = memoryview(_NO_FILTER + ground.tobytes("raw", "P", self._stride))
        self._rows = memoryview(bytearray(self._ground))
        self._compressor = _deflate.compressobj(1, wbits=-_deflate.MAX_WBITS)
        self.image = Image.frombuffer("P", ground.size, self._rows[1:], "raw", "P", self._stride, 1)  # type: ignore[arg-type]
        # Pillow copies a read-only image at its first change, and drawing would then miss our rows.
        self.image.readonly = 0
        self.image.putpalette(self._colours)

    def wipe(self, top: int, bottom: int) -> None:
        """Puts the ground back in these rows."""
        span = slice(top * self._stride, bottom * self._stride)
        self._rows[span] = self._ground[span]

    def band(self, top: int, bottom: int) -> Band:
        rows = self._rows[top * self._stride : bottom * self._stride]
        blocks = self._compressor.compress(rows) + self._compressor.flush(_deflate.Z_FULL_FLUSH)
        return Band(blocks, len(rows), _deflate.adler32(rows))

    def png(self, bands: Sequence[Band] = ()) -> bytes:
        """From these bands, top to bottom, or else from what the canvas shows now."""
        bands = bands or [self.band(0, self.image.height)]
        stream = (_ZLIB_HEADER, *(band.blocks for band in bands), _EMPTY_LAST_BLOCK, _checksum(bands))
        chunks = (
            _chunk(b"IHDR", struct.pack(">IIBBxxx", *self.image.size, _BIT_DEPTH, _INDEXED_COLOUR)),
            _chunk(b"PLTE", self._colours),
            _chunk(b"IDAT", b"".join(stream)),
            _chunk(b"IEND", b""),
        )
        return b"".join((_SIGNATURE, *chunks))


def _checksum(bands: Sequence[Band]) -> bytes:
    """Adler-32 is a sum of the bytes and a sum of those running sums, so the bands' own add up to it."""
    plain, running = 1, 0
    for band in bands:
        running += (band.checksum >> 16) + band.length * (plain - 1)
        plain += (band.checksum & 0xFFFF) - 1
    return struct.pack(">HH", running % _ADLER_MODULUS, plain % _ADLER_MODULUS)


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = _deflate.crc32(body, _deflate.crc32(kind))
    return b"".join((struct.pack(">I", len(body)), kind, body, struct.pack(">I", checksum)))
