"""The plates set into the board: each side's peg, name and score, and who has the crib."""

from PIL import Image

from bot.pictures.caches import picture_cache
from bot.pictures.lettering import cut_to_fit, lettering, text_mask, write
from bot.pictures.model import Track
from bot.pictures.palette import EBONY, GOLD, INK, MAPLE, PAPER, WIDTH, Sprite, to_sprite
from bot.pictures.pegs import peg_image
from bot.pictures.sketch import Sketch

PLATE_HEIGHT = 76
_MARGIN = 19
_GAP = 6
_PADDING = 9
_GOAL_LEFT = 122
_UPPER, _LOWER = 19, 54


@picture_cache(32)
def _plate(side: int, width: int, tag: str) -> Sprite:
    sketch = Sketch(width, PLATE_HEIGHT)
    sketch.panel((0, 0, width, PLATE_HEIGHT), 11, GOLD if tag == "WINS" else EBONY)
    sketch.panel((3, 3, width - 3, PLATE_HEIGHT - 3), 8, EBONY)
    word = text_mask(tag, 20 if width > 180 else 16)
    tag_left = _PADDING + 31
    if tag:
        box = (tag_left, _LOWER - 13, tag_left + word.width + 8, _LOWER + 13)
        sketch.panel(box, 6, GOLD if tag == "WINS" else PAPER)
    image, icon = sketch.finish(), peg_image(side, 9)
    write(image, word, (tag_left + 4, _LOWER), INK, align=0)
    image.alpha_composite(icon, (_PADDING + 13 - icon.width // 2, _LOWER - icon.height // 2))
    return to_sprite(image, MAPLE)


def _width(sides: int) -> int:
    return (WIDTH - 2 * _MARGIN + _GAP) // sides - _GAP


def _name_space(sides: int) -> tuple[int, int]:
    """The size of a plate's name, and the room for it."""
    room = _width(sides) - 2 * _PADDING
    return (28, room - 108) if sides == 2 else (25, room)


def as_on_plate(name: str, sides: int, *, shared: bool) -> str:
    """As much of a name as its plate is sure to show. A `shared` plate has a partner's name too."""
    size, room = _name_space(sides)
    return cut_to_fit(name, size, (room - size) // 2 if shared else room)


def draw_plates(canvas: Image.Image, top: int, tracks: tuple[Track, ...], winner: int | None) -> None:
    width = _width(len(tracks))
    # A wide plate has room for a score of its full height; a narrow one puts it under the name.
    wide = len(tracks) == 2
    for side, track in enumerate(tracks):
        left = _MARGIN + side * (width + _GAP)
        tag = "WINS" if side == winner else "CRIB" if track.crib and winner is None else ""
        _plate(side, width, tag).stamp(canvas, left, top)

        size = 62 if wide else 35
        score = lettering(str(track.score), size, width, GOLD, EBONY)
        middle = top + (PLATE_HEIGHT / 2 if wide else _LOWER)
        score.centre(canvas, left + width - _PADDING - score.image.width / 2, middle)

        if track.target and wide:
            goal = lettering(f"to {track.target}", 22, width, PAPER, EBONY)
            goal.centre(canvas, left + _GOAL_LEFT + goal.image.width / 2, top + _LOWER)

        name = lettering(track.name, *_name_space(len(tracks)), PAPER, EBONY)
        name.centre(canvas, left + _PADDING + name.image.width / 2, top + _UPPER + 2)
