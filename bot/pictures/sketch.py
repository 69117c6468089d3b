"""Smooth shapes. Pillow draws hard edges, so a sketch is drawn large and then reduced."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.pictures.palette import Colour

Point = tuple[float, float]
Box = tuple[float, float, float, float]

_ENLARGEMENT = 3
_CURVE_STEPS = 12
_ROWS_AT_ONCE = 16


def curve(start: Point, *controls: Point) -> list[Point]:
    """Points along joined cubic Bézier curves, each given as two handles and an end."""
    points = [start]
    for at in range(0, len(controls), 3):
        corners = (points[-1], *controls[at : at + 3])
        for step in range(1, _CURVE_STEPS + 1):
            t = step / _CURVE_STEPS
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            pulls = list(zip(weights, corners, strict=True))
            points.append((sum(w * x for w, (x, _) in pulls), sum(w * y for w, (_, y) in pulls)))
    return points


def mirrored(half: Sequence[Point], axis: float = 0) -> list[Point]:
    """A whole outline from the half on one side of a vertical axis."""
    return [*half, *((2 * axis - x, y) for x, y in reversed(half))]


class Sketch:
    """A transparent drawing of `width` by `height` pixels, measured in units of `unit` pixels."""

    def __init__(self, width: int, height: int, unit: float = 1) -> None:
        self._image = Image.new("RGBA", (width * _ENLARGEMENT, height * _ENLARGEMENT))
        self._draw = ImageDraw.Draw(self._image)
        self._scale = unit * _ENLARGEMENT

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def polygon(self, points: Sequence[Point], fill: Colour, edge: Colour | None = None) -> None:
        """A filled outline, with a fine edge if asked."""
        self._draw.polygon(self._scaled(points), fill)
        if edge:
            self.line([*points, *points[:2]], edge, 1)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A line through the points, with rounded bends."""
        self._draw.line(self._scaled(points), colour, round(width * self._scale), "curve")

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        """A filled circle."""
        x, y = centre
        self._draw.ellipse(self._scaled([(x - radius, y - radius), (x + radius, y + radius)]), fill)

    def panel(self, box: Box, radius: float, fill: Colour) -> None:
        """A filled rectangle with rounded corners."""
        left, top, right, bottom = (round(edge * self._scale) for edge in box)
        corner = round(radius * self._scale)
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), corner, fill)

    def finish(self) -> Image.Image:
        """The drawing at its true size, in RGBA."""
        width, height = self._image.size
        image = Image.new("RGBA", (width // _ENLARGEMENT, height // _ENLARGEMENT))
        # Pillow copies whatever it reduces, and an enlarged board takes 9 MB.
        step = _ROWS_AT_ONCE * _ENLARGEMENT
        for top in range(0, height, step):
            strip = self._image.crop((0, top, width, min(top + step, height)))
            image.paste(strip.reduce(_ENLARGEMENT), (0, top // _ENLARGEMENT))
        return image
