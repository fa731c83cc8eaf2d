"""Writes palette images as PNG.

Compressing is most of the cost of a board. ISA-L does it in a fifth of Pillow's time, to a smaller file.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_NO_FILTER = b"\0"


def png(image: Image.Image) -> bytes:
    # Each row starts with its filter type, 0: the padding after the row above serves as that.
    rows = memoryview(_NO_FILTER + image.tobytes("raw", "P", image.width + 1))[:-1]
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBBxxx", *image.size, _BIT_DEPTH, _INDEXED_COLOUR)),
        _chunk(b"PLTE", bytes(image.getpalette() or ())),
        _chunk(b"IDAT", isal_zlib.compress(rows, 1)),
        _chunk(b"IEND", b""),
    )
    return b"".join((_SIGNATURE, *chunks))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
