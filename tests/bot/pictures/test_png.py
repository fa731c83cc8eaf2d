import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.pictures.png import png


def noise(seed):
    rng = Random(seed)
    image = Image.frombytes("P", (37, 20), bytes(rng.choices(range(5), k=37 * 20)))
    image.putpalette(rng.randbytes(15))
    return image


@pytest.mark.parametrize("seams", [(), (1,), (5, 10, 19), range(1, 20)])
def test_pictures_that_share_bands_each_decode_to_their_own_pixels(seams):
    first, second = noise(1), noise(2)
    second.paste(first.crop((0, 0, 37, 10)), (0, 0))
    for image in (first, second, first):
        data = png(image, seams)
        Image.open(BytesIO(data)).verify()
        assert Image.open(BytesIO(data)).convert("RGB").tobytes() == image.convert("RGB").tobytes()
        # Pillow stops at the last pixel, so zlib checks the stream's end and its checksum.
        assert len(zlib.decompress(data[data.index(b"IDAT") + 4 : -16])) == 38 * 20
