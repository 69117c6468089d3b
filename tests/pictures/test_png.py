import io
import zlib
from itertools import pairwise

import pytest
from PIL import Image

from bot.pictures.palette import to_palette
from bot.pictures.png import stacked, to_band


@pytest.mark.parametrize("cuts", [(0, 310), (0, 1, 310), (0, 150, 309, 310)])
def test_a_png_reads_back_pixel_for_pixel_however_it_is_cut_into_bands(cuts):
    canvas = to_palette(Image.effect_mandelbrot((531, 310), (-2, -1, 1, 1), 50).convert("RGB"))
    png = stacked(*(to_band(canvas.crop((0, top, 531, bottom))) for top, bottom in pairwise(cuts)))
    Image.open(io.BytesIO(png)).verify()
    assert Image.open(io.BytesIO(png)).convert("RGB").tobytes() == canvas.convert("RGB").tobytes()
    # Pillow stops at the last row. zlib reads on, and checks the stream's end and its checksum.
    stream = png[png.index(b"IDAT") + 4 : png.rindex(b"IEND") - 8]
    assert len(zlib.decompress(stream)) == 532 * 310
