"""Up to three rounds of a knockout as a picture, which is as many as a phone can show."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.lettering import text_mask, write
from bot.pictures.palette import FELT, FINE_WIDTH, GOLD, PAPER, SHADE, mix, to_palette
from bot.pictures.png import to_png

MOST_ROUNDS = 3
_MARGIN = 14
_TOP = 70
_LINE = 52
_SPACE = 12
_PADDING = 12
_TEXT = 40
_WIDTH = 480
_QUIET = mix(SHADE, PAPER, 4 / 6)


class Slot(NamedTuple):
    """One side of a match. `name` is empty until the side is known."""

    name: str = ""
    seed: int | None = None
    figure: str = ""
    won: bool = False
    out: bool = False


class RoundColumn(NamedTuple):
    heading: str
    matches: tuple[tuple[Slot, Slot], ...]


def bracket_picture(columns: tuple[RoundColumn, ...]) -> bytes:
    """Draw the bracket. Each match has its own row, between the two that feed it, to leave room for names."""
    row = 2 * _LINE + _SPACE
    image = Image.new("RGB", (FINE_WIDTH, _TOP + (2 * len(columns[0].matches) - 1) * row + _MARGIN), FELT)
    draw, across = ImageDraw.Draw(image), FINE_WIDTH - 2 * _MARGIN
    width = _WIDTH if len(columns) > 1 else across
    indent = (across - width) // max(1, len(columns) - 1)
    for at, column in enumerate(columns):
        left, share = _MARGIN + at * indent, across // len(columns)
        write(image, text_mask(column.heading, 34, share), (_MARGIN + share * (at + 0.5), _TOP / 2), GOLD)
        for number, match in enumerate(column.matches):
            middle = _TOP + _LINE + row * ((2 * number + 1) * 2**at - 1)
            if at:
                x, reach = left + width - indent - 6 * _PADDING, row * 2 ** (at - 1) - _LINE
                draw.line([(x, middle - reach), (x, middle + reach)], PAPER, 6)
            draw.rectangle((left, middle - _LINE, left + width, middle + _LINE), SHADE)
            draw.line([(left, middle), (left + width, middle)], FELT, 2)
            for slot, y in zip(match, (middle - _LINE // 2, middle + _LINE // 2), strict=True):
                _draw_slot(image, slot, left + _PADDING, left + width - _PADDING, y)
    return to_png(to_palette(image))


def _draw_slot(image: Image.Image, slot: Slot, left: int, right: int, middle: float) -> None:
    colour = GOLD if slot.won else _QUIET if slot.out else PAPER
    if slot.seed:
        seed = text_mask(str(slot.seed), 30)
        write(image, seed, (left, middle), _QUIET, align=0)
        left += seed.width + _PADDING
    if slot.figure:
        figure = text_mask(slot.figure, _TEXT)
        write(image, figure, (right, middle), colour, align=1)
        right -= figure.width + _PADDING
    if slot.name:
        write(image, text_mask(slot.name, _TEXT, right - left), (left, middle), colour, align=0)
