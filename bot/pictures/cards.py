"""Playing cards, measured on a card of 100 by 140 units, with indices big enough for a phone."""

from functools import cache

from PIL import Image

from bot.pictures.caches import picture_cache
from bot.pictures.courts import court_figure
from bot.pictures.lettering import text_mask, write
from bot.pictures.palette import (
    BLUE,
    CREAM,
    DIMMING,
    FELT,
    GOLD,
    INK,
    PAPER,
    SHADE,
    Colour,
    Sprite,
    mix,
    to_sprite,
)
from bot.pictures.sketch import Point, Sketch
from bot.pictures.suits import COLOURS, suit_mask
from bot.rules.cards import ACE, Card, rank_label

_SHADOW = 3
_INDEX_WIDTH, _INDEX_MIDDLE = 25, 15.5

# The pips of the upper half, which the lower half repeats upside down, and those that it does not.
_CORNERS = ((40.5, 28), (59.5, 28))
_FOUR_A_SIDE = ((40.5, 24), (59.5, 24), (40.5, 56), (59.5, 56))
_ACROSS = ((40.5, 70), (59.5, 70))
_PIPS: dict[int, tuple[tuple[Point, ...], tuple[Point, ...]]] = {
    1: ((), ((50, 70),)),
    2: (((50, 34),), ()),
    3: (((50, 30),), ((50, 70),)),
    4: (_CORNERS, ()),
    5: (_CORNERS, ((50, 70),)),
    6: (_CORNERS, _ACROSS),
    7: (_CORNERS, (*_ACROSS, (50, 49))),
    8: ((*_CORNERS, (50, 49)), _ACROSS),
    9: (_FOUR_A_SIDE, ((50, 70),)),
    10: ((*_FOUR_A_SIDE, (50, 40)), ()),
}
_PIP_SIZES = {1: 46, 2: 26, 3: 26, 9: 16, 10: 16}
_USUAL_PIP = 17


def card_height(width: int) -> int:
    return round(width * 1.4)


@cache
def _blank(width: int) -> Image.Image:
    height = card_height(width)
    corner = width * 0.085
    sketch = Sketch(width + _SHADOW, height + _SHADOW)
    sketch.panel((_SHADOW, _SHADOW, width + _SHADOW, height + _SHADOW), corner, SHADE)
    sketch.panel((0, 0, width, height), corner, mix(PAPER, INK, 0.5))
    sketch.panel((1, 1, width - 1, height - 1), corner - 1, PAPER)
    return sketch.finish()


@cache
def _outline(width: int) -> Image.Image:
    """The mask of a card's shape, which all cards share, since it takes as much memory as a card."""
    return to_sprite(_blank(width), FELT).mask


def _index(card: Card, unit: float) -> Image.Image:
    """The rank as a mask, squeezed if need be to show in a fan of cards."""
    mask = text_mask(rank_label(card.rank), round(37 * unit))
    width = min(mask.width, round((_INDEX_WIDTH + 2 * (card.rank == 10)) * unit))
    return mask.resize((width, mask.height), Image.Resampling.BOX)


def _face(card: Card, width: int) -> Image.Image:
    unit, size, colour = width / 100, (width, card_height(width)), COLOURS[card.suit]
    repeated, single = _PIPS.get(card.rank, ((), ()))
    pip = suit_mask(card.suit, round(_PIP_SIZES.get(card.rank, _USUAL_PIP) * unit))

    half = Image.new("RGBA", size, (*colour, 0))
    if card.rank not in _PIPS:
        half.alpha_composite(court_figure(card.rank, card.suit, size))
    write(half, _index(card, unit), (_INDEX_MIDDLE * unit, 20 * unit), colour)
    write(half, suit_mask(card.suit, round(22 * unit)), (_INDEX_MIDDLE * unit, 49 * unit), colour)
    for x, y in repeated:
        write(half, pip, (x * unit, y * unit), colour)

    image = _blank(width).copy()
    if card.rank in _PIPS and card.rank != ACE:
        # As on a large-index pack, a tinted field keeps the pips apart from the indices.
        field = Sketch(*size)
        left, top = round(30 * unit), round(11 * unit)
        field.panel((left, top, size[0] - left, size[1] - top), 4 * unit, CREAM)
        image.alpha_composite(field.finish())
    image.alpha_composite(half)
    image.alpha_composite(half.transpose(Image.Transpose.ROTATE_180))
    for x, y in single:
        write(image, pip, (x * unit, y * unit), colour)
    return image


def _lozenge(sketch: Sketch, x: float, y: float, radius: float, fill: Colour) -> None:
    tall = radius * 1.4
    sketch.polygon([(x, y - tall), (x + radius, y), (x, y + tall), (x - radius, y)], fill)


def _back(width: int) -> Image.Image:
    sketch = Sketch(width, card_height(width), width / 100)
    sketch.panel((6, 6, 94, 134), 5, BLUE)
    for row in range(7):
        for column in range(7):
            _lozenge(sketch, 15.5 + column * 11.5, 19 + row * 17, 5, mix(BLUE, PAPER, 1 / 3))
    for radius, fill in ((27, BLUE), (23, PAPER), (20, BLUE), (11, GOLD)):
        _lozenge(sketch, 50, 70, radius, fill)
    image = _blank(width).copy()
    image.alpha_composite(sketch.finish())
    return image


@picture_cache(320)
def card_sprite(card: Card | None, width: int, *, dimmed: bool = False) -> Sprite:
    """A card with its shadow, face down for None."""
    image = _back(width) if card is None else _face(card, width)
    if dimmed:
        outline = image.getchannel("A")
        image = Image.blend(image, Image.new("RGBA", image.size, SHADE), DIMMING)
        image.putalpha(outline)
    return Sprite(to_sprite(image, FELT).image, _outline(width))


@cache
def empty_place(width: int) -> Sprite:
    """The mark on the felt where a card will go."""
    height = card_height(width)
    sketch = Sketch(width, height)
    sketch.panel((0, 0, width, height), width * 0.085, mix(FELT, PAPER, 1 / 6))
    sketch.panel((3, 3, width - 3, height - 3), width * 0.085 - 3, mix(FELT, SHADE, 2 / 3))
    return to_sprite(sketch.finish(), FELT)
