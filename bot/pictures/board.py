"""The wooden pegboard. Each kind is drawn once; a picture adds only the trails and the pegs."""

import random
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.pictures.caches import picture_cache
from bot.pictures.course import GROUP, Course
from bot.pictures.lettering import text_mask, write
from bot.pictures.model import Track
from bot.pictures.palette import (
    EBONY,
    FELT,
    GOLD,
    GRAIN,
    MAPLE,
    PAPER,
    RED,
    SHADE,
    SIDES,
    WALNUT,
    WIDTH,
    mix,
    to_palette,
)
from bot.pictures.pegs import peg
from bot.pictures.plates import PLATE_HEIGHT
from bot.pictures.sketch import Sketch

_EDGE = 6
_FRAME = 6
PLATES_TOP = _EDGE + _FRAME + 7
COURSE_TOP = PLATES_TOP + PLATE_HEIGHT + 4
_SKUNK_LINES = {121: {90: "SKUNK", 60: "DOUBLE SKUNK"}, 61: {30: "SKUNK"}}
_FRONT_PEG, _BACK_PEG = 9, 5


class _Board(NamedTuple):
    bare: Image.Image
    # The course with every lane painted from end to end, and each lane's mask at eight pixels a byte.
    painted: Image.Image
    lanes: tuple[bytes, ...]


def board_height(course: Course) -> int:
    """The height of the board with its name plates and the felt around it."""
    return COURSE_TOP + course.height + _FRAME + _EDGE


def _grain(height: int) -> Image.Image:
    """Maple in a few tones. Long level streaks look like wood and also compress well."""
    streaks = (7, height // 3)
    noise = Image.frombytes("L", streaks, random.Random(29).randbytes(streaks[0] * streaks[1]))
    tones = noise.resize((WIDTH, height // 2), Image.Resampling.BICUBIC)
    tones = tones.resize((WIDTH, height), Image.Resampling.NEAREST)
    return ImageOps.colorize(tones.point(lambda tone: tone // 86 * 42), MAPLE, GRAIN)


def _frame(height: int) -> Image.Image:
    sketch, right, bottom = Sketch(WIDTH, height), WIDTH - _EDGE, height - _EDGE
    sketch.panel((_EDGE + 2, _EDGE, right + 3, bottom + 5), 23, SHADE)
    sketch.panel((_EDGE, _EDGE, right, bottom + 2), 21, EBONY)
    sketch.panel((_EDGE, _EDGE, right, bottom - 2), 21, WALNUT)
    return sketch.finish()


def _face(height: int) -> Image.Image:
    sketch, inset = Sketch(WIDTH, height), _EDGE + _FRAME
    sketch.panel((inset, inset, WIDTH - inset, height - inset), 16, MAPLE)
    return sketch.finish()


def _plank(height: int) -> Image.Image:
    frame, face = _frame(height), _face(height)
    image = Image.new("RGB", (WIDTH, height), FELT)
    image.paste(frame, mask=frame)
    image.paste(_grain(height), mask=face)
    return image


def _lane(course: Course, side: int) -> Image.Image:
    sketch = Sketch(WIDTH, course.height)
    middle, half = course.lane_offset(side), course.lane_width / 2
    sketch.polygon(course.path(middle - half) + course.path(middle + half)[::-1], SIDES[side])
    return sketch.finish().getchannel("A")


def _drill(sketch: Sketch, course: Course) -> None:
    radius, rim = 3.3 if course.sides < 4 else 3, RED if course.lowball else GOLD
    for side in range(course.sides):
        finish = course.finish(side)
        for hole in range(-1, finish):
            # Whole pixels make every hole the same bytes, which the PNG then stores once.
            x, y = map(round, course.hole(side, hole))
            if hole == course.target - 1:
                sketch.disc((x, y), radius + 3.2, EBONY)
                sketch.disc((x, y), radius + 2, GOLD)
            sketch.disc((x, y), radius, EBONY)
        if finish < course.target:
            for ring, colour in ((11, EBONY), (9.5, GOLD), (4, EBONY)):
                sketch.disc(course.hole(side, finish), ring, colour)
    for ring, colour in ((18, EBONY), (16.5, rim), (11, WALNUT), (9.5, rim), (5, EBONY)):
        sketch.disc(course.hole(0, course.target), ring, colour)


def _markings(course: Course) -> Image.Image:
    """The lines, holes and numbers, in RGBA."""
    sketch, half = Sketch(WIDTH, course.height), course.breadth / 2
    skunks = _SKUNK_LINES[course.target] if course.skunks else {}
    for edge in range(course.sides + 1):
        outer = edge in (0, course.sides)
        sketch.line(course.path(edge * course.lane_width - half), WALNUT, 2 if outer else 1)
    start_x, start_y = course.path(0)[0]
    sketch.line([(start_x, start_y - half), (start_x, start_y + half)], WALNUT, 2)
    for hole in range(0, course.target, GROUP):
        x, y = course.line_after(hole)
        sketch.panel((round(x), y - half, round(x) + 1, y + half), 0, WALNUT)
        if hole in skunks:
            sketch.panel((round(x) - 3, y - half - 3, round(x) + 3, y + half + 3), 2, EBONY)
            sketch.panel((round(x) - 1, y - half - 1, round(x) + 1, y + half + 1), 0, PAPER)
    _drill(sketch, course)

    image = sketch.finish()
    notices = skunks | {
        finish - 1: f"CAPTAIN {finish}" for finish in course.finishes if finish < course.target
    }
    if course.lowball:
        notices[course.target - 11] = f"{course.target} LOSES"
    for hole in range(10, course.target, 10):
        x, y = course.line_after(hole)
        if hole in notices:
            write(image, text_mask(notices[hole], 18), (x, y - half - 12), mix(RED, EBONY, 0.4))
        else:
            write(image, text_mask(str(hole), 18), (x, y - half - 10), WALNUT)
    return image


@picture_cache(16)
def _board(course: Course) -> _Board:
    bare = _plank(board_height(course))
    area = (0, COURSE_TOP, WIDTH, COURSE_TOP + course.height)
    painted, markings = bare.crop(area), _markings(course)
    lanes = [_lane(course, side) for side in range(course.sides)]
    for colour, lane in zip(SIDES, lanes, strict=False):
        painted.paste(mix(colour, MAPLE, 0.25), mask=lane)
    painted.paste(markings, mask=markings)
    bare.paste(markings, area, markings)
    masks = tuple(lane.convert("1", dither=Image.Dither.NONE).tobytes() for lane in lanes)
    return _Board(to_palette(bare), to_palette(painted), masks)


def _peg_holes(track: Track, target: int) -> tuple[int, int]:
    """The front and back pegs' holes. They never share one, and neither passes the game hole."""
    front = min(max(track.score, 0), target)
    return front, min(max(track.previous, 0), front - 1)


def draw_board(canvas: Image.Image, course: Course, tracks: tuple[Track, ...]) -> None:
    """Draw the board at the top of the canvas, each lane painted as far as its front peg."""
    board = _board(course)
    canvas.paste(board.bare)
    pegs = [_peg_holes(track, course.finish(side)) for side, track in enumerate(tracks)]
    # As far as the last side has come every lane is painted, and copying needs no mask, which is slow.
    behind = min(front for front, _ in pegs)
    shared = course.travelled(behind)
    for box in shared:
        canvas.paste(board.painted.crop(box), (box[0], box[1] + COURSE_TOP))
    for mask, (front, _) in zip(board.lanes, pegs, strict=True):
        if front == behind:
            continue
        lane = Image.frombytes("1", board.painted.size, mask)
        for left, top, right, bottom in course.travelled(front):
            box = (left, max(top, shared[-1][1]), right, bottom)
            canvas.paste(board.painted.crop(box), (left, box[1] + COURSE_TOP), lane.crop(box))
    for which, radius in ((1, _BACK_PEG), (0, _FRONT_PEG)):
        for side, holes in enumerate(pegs):
            x, y = course.hole(side, holes[which])
            peg(side, radius).centre(canvas, x, y + COURSE_TOP)
