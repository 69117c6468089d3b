"""A night's standings as a picture."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.lettering import text_mask, write
from bot.pictures.palette import FELT, FINE_WIDTH, GOLD, PAPER, SHADE, to_palette
from bot.pictures.png import to_png

MOST_ROWS = 12
_MARGIN = 16
_ROW = 60
_TOP = 140
_TEXT = 40
_NAME_LEFT, _NAME_ROOM = 100, 400
_FIGURES = (("Points", 596), ("Won", 702), ("Spread", FINE_WIDTH - _MARGIN - 12))


class StandingsRow(NamedTuple):
    place: int
    name: str
    points: int
    won: int
    spread: int


def standings_picture(title: str, rows: tuple[StandingsRow, ...]) -> bytes:
    image = Image.new("RGB", (FINE_WIDTH, _TOP + _ROW * len(rows) + _MARGIN), FELT)
    write(image, text_mask(title, 42, FINE_WIDTH - 2 * _MARGIN), (_MARGIN, 46), GOLD, align=0)
    for heading, right in _FIGURES:
        write(image, text_mask(heading, 32), (right, _TOP - 24), PAPER, align=1)
    for at, row in enumerate(rows):
        top, colour = _TOP + at * _ROW, GOLD if row.place == 1 else PAPER
        if at % 2 == 0:
            ImageDraw.Draw(image).rectangle((_MARGIN, top, FINE_WIDTH - _MARGIN, top + _ROW - 1), SHADE)
        middle = top + _ROW / 2
        write(image, text_mask(str(row.place), _TEXT), (_NAME_LEFT - 22, middle), colour, align=1)
        write(image, text_mask(row.name, _TEXT, _NAME_ROOM), (_NAME_LEFT, middle), colour, align=0)
        for figure, (_, right) in zip((row.points, row.won, f"{row.spread:+}"), _FIGURES, strict=True):
            write(image, text_mask(str(figure), _TEXT), (right, middle), colour, align=1)
    return to_png(to_palette(image))
