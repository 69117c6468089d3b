"""Pegs. Each side has its own shape, so that colour is never the only difference."""

from functools import cache
from math import cos, pi, sin

from PIL import Image

from bot.pictures.palette import EBONY, PAPER, SIDES, Sprite, mix, to_sprite
from bot.pictures.sketch import Point, Sketch

# Corners, the turn of the first corner, and the reach that makes the four look equally big.
_SHAPES = ((32, 0.0, 1.0), (4, pi / 4, 1.22), (3, 0.0, 1.42), (4, 0.0, 1.28))


def _outline(side: int, centre: Point, radius: float, border: float = 0) -> list[Point]:
    corners, turn, reach = _SHAPES[side]
    far = radius * reach + border / cos(pi / corners)
    angles = (turn + 2 * pi * corner / corners for corner in range(corners))
    return [(centre[0] + far * sin(angle), centre[1] - far * cos(angle)) for angle in angles]


def peg_image(side: int, radius: int) -> Image.Image:
    """A side's peg from above, ringed in light and dark to stand out on any ground, in RGBA."""
    size = 2 * round(radius * 1.5 + 8)
    x = y = size / 2
    colour = SIDES[side]
    sketch = Sketch(size, size)
    sketch.polygon(_outline(side, (x + 1.2, y + 2), radius, 3.4), EBONY)
    sketch.polygon(_outline(side, (x, y), radius, 3.4), EBONY)
    sketch.polygon(_outline(side, (x, y), radius, 2), PAPER)
    sketch.polygon(_outline(side, (x, y), radius), mix(colour, EBONY, 0.25))
    sketch.polygon(_outline(side, (x - 0.6, y - 0.8), radius * 0.84), colour)
    sketch.disc((x - radius * 0.28, y - radius * 0.3), radius * 0.22, mix(colour, PAPER, 0.75))
    return sketch.finish()


@cache
def peg(side: int, radius: int) -> Sprite:
    return to_sprite(peg_image(side, radius), EBONY)
