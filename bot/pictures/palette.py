"""The one palette that every picture uses.

Parts are drawn once in full colour and reduced to this palette, so composing a picture only
copies bytes, and its PNG encodes several times faster than an RGB one would.
"""

import threading
from functools import cache
from typing import NamedTuple

from PIL import Image

Colour = tuple[int, int, int]

# A phone shows a picture about 330 points wide. The table is drawn for every card played, and
# encoding costs by the pixel, so it has about two pixels a point; rarer pictures can afford more.
WIDTH = 704
FINE_WIDTH = 880

FELT = (20, 84, 60)
SHADE = (12, 56, 40)
PAPER = (252, 248, 240)
CREAM = (248, 232, 196)
INK = (28, 28, 36)
RED = (200, 28, 40)
BLUE = (32, 84, 168)
GOLD = (248, 196, 72)
SKIN = (248, 216, 180)
MAPLE = (232, 192, 132)
GRAIN = (204, 152, 92)
WALNUT = (108, 64, 32)
EBONY = (52, 32, 20)

# These differ in lightness as well as hue; each side also has its own shape of peg.
SIDES = ((216, 56, 40), (24, 84, 184), (252, 244, 220), (44, 44, 52))


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


DIMMING = 0.4
_DIM_PAPER, _DIM_CREAM, _DIM_INK, _DIM_RED, _DIM_BLUE, _DIM_GOLD, _DIM_SKIN = (
    mix(colour, SHADE, DIMMING) for colour in (PAPER, CREAM, INK, RED, BLUE, GOLD, SKIN)
)

# Pairs of colours that meet at an edge, and how many steps smooth that edge.
_RAMPS = (
    *((PAPER, colour, 6) for colour in (BLUE, FELT, SHADE, EBONY)),
    *((PAPER, colour, 4) for colour in (INK, RED)),
    *((GOLD, colour, 6) for colour in (INK, FELT, SHADE, EBONY)),
    *((GOLD, colour, 3) for colour in (PAPER, RED, BLUE)),
    *((_DIM_PAPER, colour, 4) for colour in (_DIM_INK, _DIM_RED)),
    *((_DIM_INK, colour, 2) for colour in (_DIM_BLUE, _DIM_GOLD, _DIM_SKIN)),
    *((side, colour, 4) for side in SIDES for colour in (EBONY, PAPER, MAPLE)),
    (CREAM, _DIM_CREAM, 1),
    (FELT, SHADE, 3),
    (SKIN, INK, 4),
    (MAPLE, GRAIN, 6),
    (GRAIN, WALNUT, 5),
    (WALNUT, EBONY, 5),
    (MAPLE, EBONY, 5),
)

# Pillow fills a lookup table inside the palette as it converts, with the GIL released.
_converting = threading.Lock()


class Sprite(NamedTuple):
    """A part of a picture, in the palette, with the mask of its outline."""

    image: Image.Image
    mask: Image.Image

    def stamp(self, canvas: Image.Image, left: float, top: float) -> None:
        """Copy this onto the canvas by its top left corner."""
        canvas.paste(self.image, (round(left), round(top)), self.mask)

    def centre(self, canvas: Image.Image, x: float, y: float) -> None:
        """Copy this onto the canvas by its middle."""
        self.stamp(canvas, x - self.image.width / 2, y - self.image.height / 2)


@cache
def _palette() -> Image.Image:
    colours = dict.fromkeys(
        mix(start, end, step / steps) for start, end, steps in _RAMPS for step in range(steps + 1)
    )
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image


def to_palette(image: Image.Image) -> Image.Image:
    """An RGB image in the nearest colours of the palette."""
    with _converting:
        return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def to_sprite(image: Image.Image, ground: Colour) -> Sprite:
    """An RGBA image as a sprite, its soft edges blended with the colour that it will lie on."""
    flat = Image.new("RGB", image.size, ground)
    flat.paste(image, mask=image)
    mask = image.getchannel("A").point([0] * 24 + [255] * 232, "1")
    # The indices alone. A copy of the palette would be larger than many sprites.
    return Sprite(Image.frombytes("P", flat.size, to_palette(flat).tobytes()), mask)


def palette_bytes() -> bytes:
    return bytes(_palette().getpalette() or ())


@cache
def _felt_index() -> int:
    return to_palette(Image.new("RGB", (1, 1), FELT)).tobytes()[0]


def felt(width: int, height: int) -> Image.Image:
    """An empty canvas of indices into the palette, which is added when the picture is written."""
    return Image.new("P", (width, height), _felt_index())
