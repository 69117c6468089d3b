"""A line chart: a rating over games, or the chance of winning over one game."""

from dataclasses import dataclass
from math import ceil, floor, isfinite, log10

from PIL import Image

from bot.ui.pictures.lettering import drawable, text_mask, write
from bot.ui.pictures.palette import FELT, FINE_WIDTH, GOLD, INK, PAPER, SHADE, mix, to_palette
from bot.ui.pictures.png import to_png
from bot.ui.pictures.sketch import Box, Point, Sketch

_HEIGHT = 520
_MARGIN = 24
_PLOT_TOP, _PLOT_RIGHT = 100, FINE_WIDTH - 44
_TEXT = 28
_MOST_POINTS = 400
_MOST_DOTS = 30
_FLAG_HEIGHT, _FLAG_POLE = 40, 20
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


def _draw_line(sketch: Sketch, points: list[Point]) -> None:
    sketch.line(points, GOLD, 5 if len(points) < _MOST_POINTS / 2 else 3)
    for point in points if len(points) <= _MOST_DOTS else ():
        sketch.disc(point, 6, GOLD)
    sketch.disc(points[-1], 10, GOLD)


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


def _flags(plot: _Plot, marks: list[tuple[Point, str]]) -> Image.Image:
    """A ring on each marked point, and its label where there is room, in RGBA."""
    sketch = Sketch(FINE_WIDTH, _HEIGHT)
    taken: list[Box] = [(x - 12, y - 12, x + 12, y + 12) for (x, y), _ in marks]
    flags: list[tuple[Box, Image.Image]] = []
    for point, label in marks:
        mask = text_mask(label, _TEXT, 260)
        if drawable(label) and (box := _flag_box(plot, point, mask.width + 20, taken)):
            sketch.line([point, (point[0], box[1] + _FLAG_HEIGHT / 2)], PAPER, 2)
            taken.append(box)
            flags.append((box, mask))
        sketch.disc(point, 11, PAPER)
        sketch.disc(point, 6, SHADE)
    for box, _ in flags:
        sketch.panel(box, 10, PAPER)
    image = sketch.finish()
    for box, mask in flags:
        write(image, mask, (box[0] + 10, box[1] + _FLAG_HEIGHT / 2), INK, align=0)
    return image


def _write_ticks(image: Image.Image, plot: _Plot, ticks: Labels) -> None:
    """Label the x axis, leaving out any label that would touch the one before."""
    free_from = 0.0
    for index, label in sorted(ticks):
        if 0 <= index < plot.count and plot.x(index) > free_from:
            mask = text_mask(label, _TEXT, 200)
            left = min(plot.x(index) - mask.width / 2, FINE_WIDTH - 8 - mask.width)
            if left >= free_from:
                write(image, mask, (left, plot.bottom + 38), _QUIET, align=0)
                free_from = left + mask.width + 20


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
    names = [text_mask(f"{level:.0%}" if percent else f"{level:g}", _TEXT) for level in levels]
    left = _MARGIN + max(name.width for name in names) + 26
    bottom = _HEIGHT - 40 - 32 * bool(ticks) - 36 * bool(x_label)
    plot = _Plot(left, bottom, len(values), levels[0], levels[-1])

    sketch = Sketch(FINE_WIDTH, _HEIGHT)
    sketch.panel((left - 16, _PLOT_TOP - 16, _PLOT_RIGHT + 16, bottom + 16), 14, SHADE)
    points = [(plot.x(index), plot.y(values[index])) for index in _thinned(values)] if values else []
    even = plot.y(0.5) if percent else bottom
    if len(points) > 1:
        sketch.polygon([(points[0][0], even), *points, (points[-1][0], even)], mix(SHADE, GOLD, 1 / 6))
    for level in levels:
        y = round(plot.y(level))
        sketch.line([(left, y), (_PLOT_RIGHT, y)], _GRID, 2)
    for x in range(left, _PLOT_RIGHT - 12, 22) if percent else ():
        sketch.line([(x, even), (x + 12, even)], _QUIET, 3)
    if points:
        _draw_line(sketch, points)

    marked = [((plot.x(i), plot.y(values[i])), label) for i, label in marks if 0 <= i < len(values)]
    image = Image.new("RGB", (FINE_WIDTH, _HEIGHT), FELT)
    for layer in (sketch.finish(), _flags(plot, marked)) if marked else (sketch.finish(),):
        image.paste(layer, mask=layer)
    write(image, text_mask(title, 38, FINE_WIDTH - 2 * _MARGIN), (_MARGIN, 44), PAPER, align=0)
    for level, name in zip(levels, names, strict=True):
        write(image, name, (left - 26, plot.y(level)), _QUIET, align=1)
    _write_ticks(image, plot, ticks)
    caption = text_mask(x_label, _TEXT, _PLOT_RIGHT - left)
    write(image, caption, ((left + _PLOT_RIGHT) / 2, _HEIGHT - 32), _QUIET)
    return to_png(to_palette(image))
