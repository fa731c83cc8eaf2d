"""Writes palette images as PNG, from bands of rows that are compressed apart and so can be used again.

Compressing is most of the cost of a board. ISA-L does it in a fifth of Pillow's time, to a smaller file.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_NO_FILTER = b"\0"
_ZLIB_HEADER = b"\x78\x01"
_EMPTY_LAST_BLOCK = b"\x03\x00"
_ADLER_MODULUS = 65521


class Band(NamedTuple):
    blocks: bytes
    """They refer to nothing before them and end on a byte, so any others can follow."""
    length: int
    checksum: int
    """Both of the rows before they were compressed."""


class Canvas:
    """A picture whose memory is laid out as PNG's rows, so that they are compressed without a copy."""

    def __init__(self, ground: Image.Image) -> None:
        self._stride = ground.width + 1
        self._colours = bytes(ground.getpalette() or ())
        # Each row starts with its filter type, 0: the padding after the row above serves as that.
        self._ground = memoryview(_NO_FILTER + ground.tobytes("raw", "P", self._stride))
        self._rows = memoryview(bytearray(self._ground))
        self._compressor = isal_zlib.compressobj(1, wbits=-isal_zlib.MAX_WBITS)
        self.image = Image.frombuffer("P", ground.size, self._rows[1:], "raw", "P", self._stride, 1)  # type: ignore[arg-type]
        # Pillow would otherwise move to memory of its own at the first change.
        self.image.readonly = 0
        self.image.putpalette(self._colours)

    def wipe(self, top: int, bottom: int) -> None:
        """Puts the ground back in these rows."""
        span = slice(top * self._stride, bottom * self._stride)
        self._rows[span] = self._ground[span]

    def band(self, top: int, bottom: int) -> Band:
        rows = self._rows[top * self._stride : bottom * self._stride]
        blocks = self._compressor.compress(rows) + self._compressor.flush(isal_zlib.Z_FULL_FLUSH)
        return Band(blocks, len(rows), isal_zlib.adler32(rows))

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
    checksum = isal_zlib.crc32(body, isal_zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(body)), kind, body, struct.pack(">I", checksum)))
