import zlib
from io import BytesIO
from random import Random

from PIL import Image

from bot.pictures.png import png


def test_a_picture_decodes_to_its_own_pixels():
    rng = Random(1)
    image = Image.frombytes("P", (37, 20), bytes(rng.choices(range(5), k=37 * 20)))
    image.putpalette(rng.randbytes(15))
    data = png(image)
    Image.open(BytesIO(data)).verify()
    assert Image.open(BytesIO(data)).convert("RGB").tobytes() == image.convert("RGB").tobytes()
    # Pillow stops at the last pixel, so zlib checks the stream's end and its checksum.
    assert len(zlib.decompress(data[data.index(b"IDAT") + 4 : -16])) == 38 * 20
