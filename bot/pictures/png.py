"""Writes palette images as PNG, compressing each band of rows only the first time that it is seen.

Compressing is most of the cost of a board, and most of a board's rows are as they were a move ago.
"""

import hashlib
import struct
import zlib
from collections.abc import Iterable
from itertools import pairwise

from PIL import Image

from bot.pictures.cache import Cache

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_NO_FILTER = b"\0"
_ZLIB_HEADER = b"\x78\x01"
_EMPTY_LAST_BLOCK = b"\x03\x00"
_BYTES_BESIDE_A_BAND = 200

_bands: Cache[bytes] = Cache(lambda band: len(band) + _BYTES_BESIDE_A_BAND, limit=3_000_000)


def png(image: Image.Image, seams: Iterable[int] = ()) -> bytes:
    """`seams` are the heights, rising, at which to cut the picture into bands."""
    stride = image.width + 1
    # Each row starts with its filter type, 0: the padding after the row above serves as that.
    rows = memoryview(_NO_FILTER + image.tobytes("raw", "P", stride))[:-1]
    bands = (rows[top * stride : bottom * stride] for top, bottom in pairwise((0, *seams, image.height)))
    stream = [
        _ZLIB_HEADER,
        *(_bands.get(hashlib.sha1(band, usedforsecurity=False).digest(), _deflate, band) for band in bands),
        _EMPTY_LAST_BLOCK,
        struct.pack(">I", zlib.adler32(rows)),
    ]
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBBxxx", *image.size, _BIT_DEPTH, _INDEXED_COLOUR)),
        _chunk(b"PLTE", bytes(image.getpalette() or ())),
        _chunk(b"IDAT", b"".join(stream)),
        _chunk(b"IEND", b""),
    )
    return b"".join((_SIGNATURE, *chunks))


def _deflate(band: memoryview) -> bytes:
    """Blocks that refer to nothing before them and end on a byte, so that any others can follow."""
    compressor = zlib.compressobj(level=1, wbits=-zlib.MAX_WBITS)
    return compressor.compress(band) + compressor.flush(zlib.Z_FULL_FLUSH)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(body, zlib.crc32(kind)))
