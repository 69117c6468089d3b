"""The four suit signs, drawn so that no font has to supply them."""

from functools import lru_cache

from PIL import Image

from bot.pictures.palette import INK, RED
from bot.pictures.sketch import Sketch, curve, mirrored
from bot.rules.cards import CLUBS

COLOURS = (INK, RED, RED, INK)

# Left halves, in a square of 100 units.
_STEM = curve((47, 55), (47, 80), (42, 92), (31, 100))
_DIAMOND = curve((50, 0), (39, 19), (25, 36), (10, 50), (25, 64), (39, 81), (50, 100))
_HEART = curve((50, 25), (44, -4), (3, -4), (3, 30), (3, 54), (34, 70), (50, 99))
_SPADE = curve((50, 0), (36, 22), (5, 38), (5, 61), (5, 86), (42, 90), (50, 62))
_HALVES = ((_STEM,), (_DIAMOND,), (_HEART,), (_SPADE, _STEM))
_CLUB_LEAVES = (((50, 23), 22), ((24, 59), 22), ((76, 59), 22), ((50, 52), 12))


@lru_cache(maxsize=128)
def suit_mask(suit: int, size: int) -> Image.Image:
    """The sign of a suit, as a square mask."""
    sketch = Sketch(size, size, size / 100)
    for half in _HALVES[suit]:
        sketch.polygon(mirrored(half, 50), INK)
    if suit == CLUBS:
        for centre, radius in _CLUB_LEAVES:
            sketch.disc(centre, radius, INK)
    return sketch.finish().getchannel("A")
