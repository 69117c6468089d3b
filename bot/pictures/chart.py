"""Line charts: a rating or a loss over many games, or the chance of winning over one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil, floor, isfinite, log10

from PIL import Image, ImageDraw

from bot.pictures.lettering import drawable, text_mask, write
from bot.pictures.palette import FELT, FINE_WIDTH, GOLD, INK, PAPER, SHADE, Colour, mix, to_palette
from bot.pictures.png import to_png
from bot.pictures.sketch import Box, Point

_HEIGHT = 520
_ENLARGEMENT = 3
_MARGIN = 24
_PLOT_TOP, _PLOT_RIGHT = 100, FINE_WIDTH - 44
_TEXT = 34
_MOST_POINTS = 400
_MOST_DOTS = 30
_FLAG_HEIGHT, _FLAG_POLE = 46, 20
_GRID = mix(SHADE, PAPER, 1 / 6)
_QUIET = mix(FELT, PAPER, 5 / 6)

Labels = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class _Plot:
    """Maps indices and values to pixels."""

    left: int
    bottom: int
    count: int
    low: float
    high: float

    def x(self, index: int) -> float:
        share = index / (self.count - 1) if self.count > 1 else 0.5
        return self.left + share * (_PLOT_RIGHT - self.left)

    def y(self, value: float) -> float:
        share = min(max((value - self.low) / (self.high - self.low), 0), 1)
        return self.bottom - share * (self.bottom - _PLOT_TOP)


class _Canvas:
    """Smooth shapes on the felt. Each is drawn large as a mask of its own size, at one byte a pixel.

    A `Sketch` of the whole chart would take 30 MB, which the allocator then keeps.
    """

    def __init__(self) -> None:
        self.image = Image.new("RGB", (FINE_WIDTH, _HEIGHT), FELT)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        with self._shape(points, 0, colour) as (draw, placed):
            draw.polygon(placed, 255)

    def line(self, points: Sequence[Point], colour: Colour, width: int) -> None:
        with self._shape(points, width, colour) as (draw, placed):
            draw.line(placed, 255, width * _ENLARGEMENT, "curve")

    def disc(self, centre: Point, radius: int, colour: Colour) -> None:
        x, y = centre
        self.panel((x - radius, y - radius, x + radius, y + radius), radius, colour)

    def panel(self, box: Box, radius: int, colour: Colour) -> None:
        with self._shape([box[:2], box[2:]], 0, colour) as (draw, placed):
            draw.rounded_rectangle(placed, radius * _ENLARGEMENT, 255)

    @contextmanager
    def _shape(
        self, points: Sequence[Point], reach: int, colour: Colour
    ) -> Iterator[tuple[ImageDraw.ImageDraw, list[Point]]]:
        xs, ys = zip(*points, strict=True)
        left, top = floor(min(xs)) - reach, floor(min(ys)) - reach
        width, height = ceil(max(xs)) + reach + 1 - left, ceil(max(ys)) + reach + 1 - top
        mask = Image.new("L", (width * _ENLARGEMENT, height * _ENLARGEMENT))
        placed = [(round((x - left) * _ENLARGEMENT), round((y - top) * _ENLARGEMENT)) for x, y in points]
        yield ImageDraw.Draw(mask), [*placed]
        self.image.paste(colour, (left, top), mask.reduce(_ENLARGEMENT))


def _levels(values: tuple[float, ...]) -> list[float]:
    """Round, evenly spaced values that enclose the data."""
    low, high = min(values, default=0), max(values, default=0)
    if high - low < 1:
        low, high = low - 2, high + 2
    rough = (high - low) / 4
    power = 10.0 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [level * step for level in range(floor(low / step), ceil(high / step) + 1)]


def _thinned(values: tuple[float, ...]) -> list[int]:
    """The indices worth drawing: the ends, and the lowest and highest of each short stretch."""
    stride = ceil(2 * len(values) / _MOST_POINTS)
    kept = {0, len(values) - 1}
    for start in range(0, len(values), stride):
        stretch = range(start, min(start + stride, len(values)))
        kept |= {min(stretch, key=values.__getitem__), max(stretch, key=values.__getitem__)}
    return sorted(kept)


def _points(plot: _Plot, values: tuple[float, ...]) -> list[Point]:
    return [(plot.x(index), plot.y(values[index])) for index in _thinned(values)] if values else []


def _draw_line(canvas: _Canvas, points: list[Point], colour: Colour) -> None:
    if not points:
        return
    canvas.line(points, colour, 5 if len(points) < _MOST_POINTS / 2 else 3)
    for point in points if len(points) <= _MOST_DOTS else ():
        canvas.disc(point, 6, colour)
    canvas.disc(points[-1], 10, colour)


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _flag_box(plot: _Plot, point: Point, width: int, taken: list[Box]) -> Box | None:
    """The nearest free place for a label, above or below its point."""
    left = min(max(point[0] - width / 2, plot.left), FINE_WIDTH - _MARGIN - width)
    for tier in range(4):
        reach = _FLAG_POLE + tier * (_FLAG_HEIGHT + 4)
        for top in (point[1] - reach - _FLAG_HEIGHT, point[1] + reach):
            box = (left, top, left + width, top + _FLAG_HEIGHT)
            inside = top >= _PLOT_TOP - 16 and box[3] <= plot.bottom + 8
            if inside and not any(_overlap(box, other) for other in taken):
                return box
    return None


def _draw_flags(canvas: _Canvas, plot: _Plot, marks: list[tuple[Point, str]]) -> None:
    """A ring on each marked point, and its label where there is room."""
    taken: list[Box] = [(x - 12, y - 12, x + 12, y + 12) for (x, y), _ in marks]
    flags: list[tuple[Box, Image.Image]] = []
    for point, label in marks:
        mask = text_mask(label, _TEXT, 260)
        if drawable(label) and (box := _flag_box(plot, point, mask.width + 20, taken)):
            canvas.line([point, (point[0], box[1] + _FLAG_HEIGHT / 2)], PAPER, 2)
            taken.append(box)
            flags.append((box, mask))
        canvas.disc(point, 11, PAPER)
        canvas.disc(point, 6, SHADE)
    for box, mask in flags:
        canvas.panel(box, 10, PAPER)
        write(canvas.image, mask, (box[0] + 10, box[1] + _FLAG_HEIGHT / 2), INK, align=0)


def _write_ticks(image: Image.Image, plot: _Plot, ticks: Labels) -> None:
    """Label the x axis, leaving out any label that would touch the one before."""
    free_from = 0.0
    for index, label in sorted(ticks):
        if 0 <= index < plot.count and plot.x(index) > free_from:
            mask = text_mask(label, _TEXT, 200)
            left = min(plot.x(index) - mask.width / 2, FINE_WIDTH - 8 - mask.width)
            if left >= free_from:
                write(image, mask, (left, plot.bottom + 42), _QUIET, align=0)
                free_from = left + mask.width + 20


def _frame(
    title: str, levels: dict[float, str], count: int, ticks: Labels, x_label: str
) -> tuple[_Canvas, _Plot]:
    """An empty chart with all its words. `levels` name the heights of the grid, from the lowest."""
    names = {level: text_mask(name, _TEXT) for level, name in levels.items()}
    left = _MARGIN + max(name.width for name in names.values()) + 26
    bottom = _HEIGHT - 40 - 34 * bool(ticks) - 38 * bool(x_label)
    canvas, plot = _Canvas(), _Plot(left, bottom, count, min(levels), max(levels))
    canvas.panel((left - 16, _PLOT_TOP - 16, _PLOT_RIGHT + 16, bottom + 16), 14, SHADE)
    write(canvas.image, text_mask(title, 42, FINE_WIDTH - 2 * _MARGIN), (_MARGIN, 44), PAPER, align=0)
    for level, name in names.items():
        write(canvas.image, name, (left - 26, plot.y(level)), _QUIET, align=1)
    _write_ticks(canvas.image, plot, ticks)
    caption = text_mask(x_label, _TEXT, _PLOT_RIGHT - left)
    write(canvas.image, caption, ((left + _PLOT_RIGHT) / 2, _HEIGHT - 28), _QUIET)
    return canvas, plot


def _draw_grid(canvas: _Canvas, plot: _Plot, levels: Sequence[float]) -> None:
    for y in (round(plot.y(level)) for level in levels):
        canvas.line([(plot.left, y), (_PLOT_RIGHT, y)], _GRID, 2)


def line_chart(
    values: tuple[float, ...],
    title: str,
    *,
    percent: bool = False,
    marks: Labels = (),
    ticks: Labels = (),
    x_label: str = "",
) -> bytes:
    """A chart of the values as a PNG. `marks` flag points and `ticks` label the x axis, by index.

    With `percent` the values run from 0 to 1, and a line marks an even chance.
    """
    if not all(map(isfinite, values)):
        raise ValueError("A chart's values must be finite numbers.")
    levels = [0, 0.25, 0.5, 0.75, 1] if percent else _levels(values)
    names = {level: f"{level:.0%}" if percent else f"{level:g}" for level in levels}
    canvas, plot = _frame(title, names, len(values), ticks, x_label)
    points = _points(plot, values)
    even = plot.y(0.5) if percent else plot.bottom
    if len(points) > 1:
        canvas.polygon([(points[0][0], even), *points, (points[-1][0], even)], mix(SHADE, GOLD, 1 / 6))
    _draw_grid(canvas, plot, levels)
    for x in range(plot.left, _PLOT_RIGHT - 12, 22) if percent else ():
        canvas.line([(x, even), (x + 12, even)], _QUIET, 3)
    _draw_line(canvas, points, GOLD)
    marked = [((plot.x(i), plot.y(values[i])), label) for i, label in marks if 0 <= i < len(values)]
    _draw_flags(canvas, plot, marked)
    return to_png(to_palette(canvas.image))


def loss_chart(discards: tuple[float, ...], pegging: tuple[float, ...], ticks: Labels) -> bytes:
    """The chance of winning lost per decision, from 0 to 1, as two lines of equal length."""
    levels = _levels((0, max(1, *(100 * loss for loss in discards + pegging))))
    names = {level / 100: f"{level:g}%" for level in levels}
    canvas, plot = _frame("Lost per decision", names, len(discards), ticks, "")
    _draw_grid(canvas, plot, list(names))
    right = _PLOT_RIGHT + 16
    for name, values, colour in (("Pegging", pegging, PAPER), ("Discards", discards, GOLD)):
        _draw_line(canvas, _points(plot, values), colour)
        key = text_mask(name, _TEXT)
        write(canvas.image, key, (right, 46), colour, align=1)
        canvas.disc((right - key.width - 18, 46), 10, colour)
        right -= key.width + 56
    return to_png(to_palette(canvas.image))
