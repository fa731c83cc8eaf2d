import runpy
import sys
import zlib
from io import BytesIO
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from bot.pictures import png


@pytest.fixture(params=["isal", "zlib"])
def new_canvas(request, monkeypatch):
    """`Canvas` from a fresh copy of its module, loaded with isal and as if that weren't installed."""
    if request.param == "isal":
        pytest.importorskip("isal")
    else:
        monkeypatch.setitem(sys.modules, "isal", None)
    module = runpy.run_path(png.__file__)
    assert module["_deflate"].__name__.startswith(request.param)
    return module["Canvas"]


def noise(size, seed):
    rng = Random(seed)
    image = Image.frombytes("P", size, rng.randbytes(size[0] * size[1]))
    image.putpalette(Random(0).randbytes(3 * 256))
    return image


def assert_shows(data, image):
    Image.open(BytesIO(data)).verify()
    assert Image.open(BytesIO(data)).convert("RGB").tobytes() == image.convert("RGB").tobytes()
    # Pillow stops at the last pixel, so zlib checks the stream's end and its checksum.
    assert len(zlib.decompress(data[data.index(b"IDAT") + 4 : -16])) == (image.width + 1) * image.height


def test_a_picture_decodes_to_its_own_pixels(new_canvas):
    image = noise((37, 20), 1)
    assert_shows(new_canvas(image).png(), image)


@pytest.mark.parametrize("seams", [(0, 300), (0, 1, 299, 300), range(0, 301, 20)])
def test_bands_compressed_in_any_order_join_into_one_picture(seams, new_canvas):
    # Every band is alike, so a compressor that remembered one would refer to it from the next.
    image = noise((400, 1), 2).resize((400, 300))
    canvas = new_canvas(image)
    bands = [canvas.band(top, bottom) for top, bottom in reversed(list(pairwise(seams)))]
    assert_shows(canvas.png(bands[::-1]), image)


def test_what_is_painted_shows_until_its_rows_are_wiped(new_canvas):
    ground, patch = noise((37, 20), 3), noise((37, 10), 4)
    canvas = new_canvas(ground)
    canvas.image.paste(patch, (0, 5))
    canvas.wipe(0, 8)
    ground.paste(patch.crop((0, 3, 37, 10)), (0, 8))
    assert_shows(canvas.png(), ground)
