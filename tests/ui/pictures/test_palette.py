import io

from PIL import Image

from bot.ui.pictures.palette import to_palette, to_png


def test_a_png_reads_back_pixel_for_pixel():
    canvas = to_palette(Image.effect_mandelbrot((53, 31), (-2, -1, 1, 1), 50).convert("RGB"))
    png = to_png(canvas)
    Image.open(io.BytesIO(png)).verify()
    assert Image.open(io.BytesIO(png)).convert("RGB").tobytes() == canvas.convert("RGB").tobytes()
