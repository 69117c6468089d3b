"""Up to three rounds of a knockout as a picture, which is as many as a phone can show."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.ui.pictures.lettering import text_mask, write
from bot.ui.pictures.palette import FELT, FINE_WIDTH, GOLD, PAPER, SHADE, mix, to_palette
from bot.ui.pictures.png import to_png

MOST_ROUNDS = 3
_MARGIN = 14
_GAP = 26
_TOP = 64
_LINE = 48
_SPACE = 18
_PADDING = 10
_TEXT = 29
_QUIET = mix(SHADE, PAPER, 4 / 6)


class Slot(NamedTuple):
    """One side of a match. It has no `name` while it is not known."""

    name: str = ""
    seed: int | None = None
    figure: str = ""
    won: bool = False
    out: bool = False


class Column(NamedTuple):
    heading: str
    matches: tuple[tuple[Slot, Slot], ...]


def bracket_picture(columns: tuple[Column, ...]) -> bytes:
    height = len(columns[0].matches) * (2 * _LINE + _SPACE)
    width = (FINE_WIDTH - 2 * _MARGIN + _GAP) // len(columns) - _GAP
    image = Image.new("RGB", (FINE_WIDTH, _TOP + height + _MARGIN), FELT)
    draw = ImageDraw.Draw(image)
    for at, column in enumerate(columns):
        left, step = _MARGIN + at * (width + _GAP), height / len(column.matches)
        write(image, text_mask(column.heading, _TEXT, width), (left + width / 2, _TOP / 2 + 2), GOLD)
        for number, match in enumerate(column.matches):
            middle = round(_TOP + step * (number + 0.5))
            if at:
                bend = left - _GAP // 2
                for y in (round(middle - step / 4), round(middle + step / 4)):
                    draw.line([(left - _GAP, y), (bend, y), (bend, middle), (left, middle)], _QUIET, 3)
            draw.rectangle((left, middle - _LINE, left + width, middle + _LINE), SHADE)
            draw.line([(left, middle), (left + width, middle)], FELT, 2)
            for slot, y in zip(match, (middle - _LINE // 2, middle + _LINE // 2), strict=True):
                _draw_slot(image, slot, left + _PADDING, left + width - _PADDING, y)
    return to_png(to_palette(image))


def _draw_slot(image: Image.Image, slot: Slot, left: int, right: int, middle: float) -> None:
    colour = GOLD if slot.won else _QUIET if slot.out else PAPER
    if slot.seed:
        seed = text_mask(str(slot.seed), 22)
        write(image, seed, (left, middle), _QUIET, align=0)
        left += seed.width + _PADDING
    if slot.figure:
        figure = text_mask(slot.figure, _TEXT)
        write(image, figure, (right, middle), colour, align=1)
        right -= figure.width + _PADDING
    if slot.name:
        write(image, text_mask(slot.name, _TEXT, right - left), (left, middle), colour, align=0)
