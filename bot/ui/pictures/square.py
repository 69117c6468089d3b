"""Cribbage Square: the grid, the eight counts at its edges, the starter and the sum."""

from PIL import Image

from bot.rules import Card
from bot.rules.square import CELLS, LINES, WINNING_TOTAL, Grid
from bot.ui.pictures.cards import card_height, card_sprite, empty_place
from bot.ui.pictures.lettering import badge, drawable, lettering, wrapped
from bot.ui.pictures.palette import FINE_WIDTH, GOLD, INK, PAPER, SHADE, felt
from bot.ui.pictures.png import to_png

_CARD, _STARTER = 106, 132
_MARGIN = 22
_ACROSS, _DOWN = _CARD + 12, card_height(_CARD) + 10
_BADGE = 50
_GOOD_LINE = 8
_HEIGHT = 2 * _MARGIN + 4 * _DOWN + _BADGE
_PANEL_LEFT = _MARGIN + 4 * _ACROSS + 86
_PANEL_ROOM = FINE_WIDTH - _MARGIN - _PANEL_LEFT
_PANEL_MIDDLE = _PANEL_LEFT + _PANEL_ROOM // 2


def _draw_grid(canvas: Image.Image, grid: Grid, lines: tuple[int, ...]) -> None:
    for cell, card in enumerate(grid):
        row, column = divmod(cell, 4)
        sprite = card_sprite(card, _CARD, dimmed=False) if card else empty_place(_CARD)
        sprite.stamp(canvas, _MARGIN + column * _ACROSS, _MARGIN + row * _DOWN)
    places = [(4 * _ACROSS + 36.0, row * _DOWN + card_height(_CARD) / 2) for row in range(4)]
    places += [(column * _ACROSS + _CARD / 2, 4 * _DOWN + 4 + _BADGE / 2) for column in range(4)]
    for points, (x, y) in zip(lines, places, strict=True):
        colours = (GOLD, INK) if points >= _GOOD_LINE else (SHADE, PAPER)
        badge(str(points), _BADGE, *colours).centre(canvas, _MARGIN + x, _MARGIN + y)


def _verdict(total: int, *, finished: bool) -> str:
    if not finished:
        return f"{WINNING_TOTAL} to win"
    return "A win!" if total >= WINNING_TOTAL else f"{WINNING_TOTAL - total} short of {WINNING_TOTAL}"


def square_picture(grid: Grid, starter: Card | None, lines: tuple[int, ...], title: str = "") -> bytes:
    """A square as a PNG. `lines` are the four rows' totals and then the four columns'."""
    if len(grid) != CELLS or len(lines) != len(LINES):
        raise ValueError("A square has sixteen cells and eight lines.")
    canvas = felt(FINE_WIDTH, _HEIGHT)
    _draw_grid(canvas, grid, lines)

    heading = wrapped(drawable(title, "Cribbage Square"), 34, _PANEL_ROOM, most=3)
    for number, line in enumerate(heading):
        y = 84 + (number - (len(heading) - 1) / 2) * 42
        lettering(line, 34, _PANEL_ROOM).centre(canvas, _PANEL_MIDDLE, y)
    lettering("Starter", 32, colour=GOLD).centre(canvas, _PANEL_MIDDLE, 190)
    card_sprite(starter, _STARTER, dimmed=False).stamp(canvas, _PANEL_MIDDLE - _STARTER / 2, 220)

    total, finished = sum(lines), starter is not None and None not in grid
    colours = (GOLD, INK) if finished and total >= WINNING_TOTAL else (SHADE, PAPER)
    badge(str(total), 136, *colours).centre(canvas, _PANEL_MIDDLE, 530)
    lettering(_verdict(total, finished=finished), 38, _PANEL_ROOM).centre(canvas, _PANEL_MIDDLE, 640)
    return to_png(canvas)
