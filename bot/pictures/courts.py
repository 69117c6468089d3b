"""The jack, queen and king: double-ended figures on a card of 100 by 140 units."""

from collections.abc import Sequence

from PIL import Image

from bot.pictures.palette import BLUE, GOLD, INK, PAPER, RED, SKIN, Colour
from bot.pictures.sketch import Point, Sketch, curve, mirrored
from bot.pictures.suits import COLOURS
from bot.rules.cards import JACK, KING, QUEEN

# The head stands right of centre, clear of the index. Outlines below are measured from this axis.
_AXIS = 60
_WAIST = 70


def _placed(points: Sequence[Point]) -> list[Point]:
    return [(x + _AXIS, y) for x, y in points]


def _both_sides(sketch: Sketch, half: Sequence[Point], fill: Colour) -> None:
    sketch.polygon(_placed(mirrored(half)), fill, INK)


def _robe(sketch: Sketch, cloth: Colour, lining: Colour) -> None:
    shoulders = curve((17, _WAIST), (24, 60), (38, 52), (52, 49))
    shoulders += curve((68, 49), (80, 52), (86, 58), (83, _WAIST))
    sketch.polygon(shoulders, cloth, INK)
    sketch.polygon([(46, 51), (74, 51), (64, _WAIST), (36, _WAIST)], GOLD, INK)
    sketch.polygon([(52, 50), (68, 50), (57, _WAIST), (43, _WAIST)], lining, INK)
    for stud in ((31, 65), (38, 59), (78, 60), (74, 66), (53, 66)):
        sketch.disc(stud, 1.5, PAPER)


def _face(sketch: Sketch) -> None:
    _both_sides(sketch, curve((11, 24), (13, 40), (8, 49), (0, 49)), SKIN)
    for side in (-1, 1):
        sketch.disc((_AXIS + side * 5, 33.5), 1.5, INK)
        sketch.line(_placed([(side * 2.5, 30), (side * 8, 30.3)]), INK, 0.9)
    sketch.line(_placed([(0, 34), (-1.5, 39), (1, 39.3)]), INK, 0.8)


def _king(sketch: Sketch, cloth: Colour) -> None:
    _both_sides(sketch, curve((13, 24), (17, 32), (15, 38), (19, 44), (20, 51), (10, 52), (0, 50)), PAPER)
    _face(sketch)
    beard = curve((0, 42), (5, 40), (9, 43), (11.5, 37), (14, 50), (7, 57), (0, 61))
    _both_sides(sketch, beard, PAPER)
    _both_sides(sketch, curve((0, 41), (4, 39), (6, 43), (10, 44), (7, 48), (2, 46), (0, 43.5)), GOLD)
    _both_sides(sketch, curve((13, 22), (14, 8), (4, 9), (0, 9)), cloth)
    _both_sides(sketch, [(0, 7), (6, 18), (18, 9), (14, 26), (0, 26)], GOLD)
    for x in (-8, 0, 8):
        sketch.disc((_AXIS + x, 22.3), 1.8, cloth)


def _queen(sketch: Sketch, cloth: Colour) -> None:
    hair = curve((0, 18), (18, 17), (17, 32), (18, 40), (24, 52), (17, 58), (8, 54))
    _both_sides(sketch, hair, GOLD if cloth == RED else INK)
    _both_sides(sketch, curve((4.5, 46), (4, 52), (9, 52), (9, 54), (7, 58), (3, 60), (0, 60)), SKIN)
    _face(sketch)
    _both_sides(sketch, [(0, 42.6), (1.4, 42.2), (3, 43.2), (0, 44.6)], RED)
    for x, y in ((-5, 53.5), (-2.6, 55.5), (0, 56.3), (2.6, 55.5), (5, 53.5)):
        sketch.disc((_AXIS + x, y), 1.2, cloth)
    _both_sides(sketch, [(0, 10), (3.5, 19), (8, 12), (9.5, 20), (16, 15), (12, 26), (0, 24)], GOLD)
    for x, y in ((-16, 14), (-8, 11), (0, 9), (8, 11), (16, 14)):
        sketch.disc((_AXIS + x, y), 2.1, cloth)


def _jack(sketch: Sketch, cloth: Colour) -> None:
    _both_sides(sketch, curve((13, 24), (16, 30), (15, 35), (18, 41), (19, 47), (10, 47), (0, 45)), GOLD)
    _both_sides(sketch, [(8, 45), (15, 51), (6, 57), (0, 52)], PAPER)
    _face(sketch)
    sketch.line(_placed(curve((-3.5, 43), (-1, 44.5), (1, 44.5), (3.5, 43))), RED, 1.1)
    feather = curve((4, 20), (6, 6), (20, 4), (30, 8), (24, 10), (22, 20), (4, 20))
    sketch.polygon(_placed(feather), GOLD, INK)
    cap = curve((-13, 26), (-27, 16), (-8, 9), (4, 12), (16, 14), (19, 20), (13, 26))
    sketch.polygon(_placed(cap), cloth, INK)
    _both_sides(sketch, [(0, 22), (14, 22.5), (13, 27), (0, 26.5)], INK)
    sketch.disc((_AXIS + 8, 23.5), 2.6, GOLD)


_HEADS = {JACK: _jack, QUEEN: _queen, KING: _king}


def court_figure(rank: int, suit: int, size: tuple[int, int]) -> Image.Image:
    """The upper half of a court card's figure, in RGBA at the size of the card."""
    cloth, lining = (RED, BLUE) if COLOURS[suit] == RED else (BLUE, RED)
    sketch = Sketch(*size, unit=size[0] / 100)
    _robe(sketch, cloth, lining)
    _HEADS[rank](sketch, cloth)
    return sketch.finish()
