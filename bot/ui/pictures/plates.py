"""The plates set into the board: each side's peg, name and score, and who has the crib."""

from functools import cache

from PIL import Image

from bot.ui.pictures.lettering import lettering, text_mask, write
from bot.ui.pictures.model import Track
from bot.ui.pictures.palette import EBONY, GOLD, INK, MAPLE, PAPER, WIDTH, Sprite, to_sprite
from bot.ui.pictures.pegs import peg_image
from bot.ui.pictures.sketch import Sketch

PLATE_HEIGHT = 96
_MARGIN = 25
_GAP = 8
_PADDING = 12
_UPPER, _LOWER = 24, 68


@cache
def _plate(side: int, width: int, tag: str) -> Sprite:
    sketch = Sketch(width, PLATE_HEIGHT)
    sketch.panel((0, 0, width, PLATE_HEIGHT), 14, GOLD if tag == "WINS" else EBONY)
    sketch.panel((3, 3, width - 3, PLATE_HEIGHT - 3), 11, EBONY)
    word = text_mask(tag, 26 if width > 220 else 19)
    tag_left = _PADDING + 40
    if tag:
        box = (tag_left, _LOWER - 16, tag_left + word.width + 10, _LOWER + 16)
        sketch.panel(box, 7, GOLD if tag == "WINS" else PAPER)
    image, icon = sketch.finish(), peg_image(side, 12)
    write(image, word, (tag_left + 5, _LOWER), INK, align=0)
    image.alpha_composite(icon, (_PADDING + 17 - icon.width // 2, _LOWER - icon.height // 2))
    return to_sprite(image, MAPLE)


def draw_plates(canvas: Image.Image, top: int, tracks: tuple[Track, ...], winner: int | None) -> None:
    """Draw a plate for each side, across the canvas."""
    width = (WIDTH - 2 * _MARGIN + _GAP) // len(tracks) - _GAP
    # A wide plate has room for a score of its full height; a narrow one puts it under the name.
    wide = len(tracks) == 2
    for side, track in enumerate(tracks):
        left = _MARGIN + side * (width + _GAP)
        tag = "WINS" if side == winner else "CRIB" if track.crib and winner is None else ""
        _plate(side, width, tag).stamp(canvas, left, top)

        size = 76 if wide else 52 if len(tracks) == 3 else 44
        score = lettering(str(track.score), size, width, GOLD, EBONY)
        middle = top + (PLATE_HEIGHT / 2 if wide else _LOWER)
        score.centre(canvas, left + width - _PADDING - score.image.width / 2, middle)

        room = width - 2 * _PADDING - (136 if wide else 0)
        name = lettering(track.name, 34 if wide else 30, room, PAPER, EBONY)
        name.centre(canvas, left + _PADDING + name.image.width / 2, top + _UPPER + 2)
