"""Cribbage Square: the grid, the eight counts at its edges, the starter and the sum."""

from functools import cache

from PIL import Image

from bot.pictures.cards import card_height, card_sprite, empty_place
from bot.pictures.lettering import badge, drawable, lettering, text_mask, wrapped, write
from bot.pictures.palette import FELT, FINE_WIDTH, GOLD, INK, PAPER, SHADE, Sprite, felt, to_sprite
from bot.pictures.png import to_png
from bot.pictures.sketch import Sketch
from bot.pictures.suits import COLOURS
from bot.rules import Card, Cards
from bot.rules.square import CELLS, LINES, SIDE, WINNING_TOTAL, Grid, legal_cells

COLUMNS = "ABCD"

_CARD, _STARTER = 106, 132
_MARGIN = 22
# Where the grid begins, after the columns' letters and the rows' numbers.
_EDGE = 48
_ACROSS, _DOWN = _CARD + 12, card_height(_CARD) + 10
_BADGE = 50
_GOOD_LINE = 8
_HEIGHT = _EDGE + _MARGIN + 4 * _DOWN + _BADGE
_PANEL_LEFT = _EDGE + 4 * _ACROSS + 76
_PANEL_ROOM = FINE_WIDTH - _MARGIN - _PANEL_LEFT
_PANEL_MIDDLE = _PANEL_LEFT + _PANEL_ROOM // 2
_TILE_WIDTH, _TILE_HEIGHT, _TILE_GAP = 132, 64, 8


def cell_name(cell: int) -> str:
    """A cell's column letter and row number, from A1 at the top left."""
    return f"{COLUMNS[cell % SIDE]}{cell // SIDE + 1}"


def _draw_grid(canvas: Image.Image, grid: Grid, lines: tuple[int, ...]) -> None:
    for cell, card in enumerate(grid):
        row, column = divmod(cell, 4)
        sprite = card_sprite(card, _CARD, dimmed=False) if card else empty_place(_CARD)
        left, top = _EDGE + column * _ACROSS, _EDGE + row * _DOWN
        sprite.stamp(canvas, left, top)
        if card is None and cell in legal_cells(grid):
            lettering(cell_name(cell), 46).centre(canvas, left + _CARD / 2, top + card_height(_CARD) / 2)
    places = [(4 * _ACROSS + 36.0, row * _DOWN + card_height(_CARD) / 2) for row in range(4)]
    places += [(column * _ACROSS + _CARD / 2, 4 * _DOWN + 4 + _BADGE / 2) for column in range(4)]
    for points, (x, y) in zip(lines, places, strict=True):
        _count(points).centre(canvas, _EDGE + x, _EDGE + y)
    for number, letter in enumerate(COLUMNS):
        lettering(letter, 34, colour=GOLD).centre(canvas, _EDGE + number * _ACROSS + _CARD / 2, _EDGE / 2)
        lettering(str(number + 1), 34, colour=GOLD).centre(canvas, _EDGE / 2, _EDGE + places[number][1])


def _count(points: int) -> Sprite:
    return badge(str(points), _BADGE, *((GOLD, INK) if points >= _GOOD_LINE else (SHADE, PAPER)))


@cache
def _tile(card: Card) -> Sprite:
    sketch = Sketch(_TILE_WIDTH, _TILE_HEIGHT)
    sketch.panel((0, 0, _TILE_WIDTH, _TILE_HEIGHT), 10, PAPER)
    image = sketch.finish()
    write(image, text_mask(str(card), 52), (_TILE_WIDTH / 2, _TILE_HEIGHT / 2), COLOURS[card.suit])
    return to_sprite(image, FELT)


def _verdict(total: int, *, finished: bool) -> str:
    if not finished:
        return f"Try for {WINNING_TOTAL}"
    return (
        f"{WINNING_TOTAL} reached!"
        if total >= WINNING_TOTAL
        else f"{WINNING_TOTAL - total} short of {WINNING_TOTAL}"
    )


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


def compact_square_picture(grid: Cards, starter: Card, lines: tuple[int, ...]) -> bytes:
    """A finished square at half the height, with each card as its rank and suit alone."""
    across, down = _TILE_WIDTH + _TILE_GAP, _TILE_HEIGHT + _TILE_GAP
    left, top = _MARGIN + _TILE_WIDTH / 2, _MARGIN + _TILE_HEIGHT / 2
    canvas = felt(FINE_WIDTH, 2 * _MARGIN + 4 * down + _BADGE)
    for cell, card in enumerate(grid):
        _tile(card).centre(canvas, left + cell % 4 * across, top + cell // 4 * down)
    for number in range(4):
        _count(lines[number]).centre(canvas, _MARGIN + 4 * across + 36, top + number * down)
        _count(lines[4 + number]).centre(canvas, left + number * across, _MARGIN + 4 * down + _BADGE / 2)
    middle = FINE_WIDTH - _MARGIN - 90
    lettering("Starter", 40, colour=GOLD).centre(canvas, middle, top)
    _tile(starter).centre(canvas, middle, top + down)
    badge(str(sum(lines)), 100, GOLD, INK).centre(canvas, middle, top + 3 * down)
    return to_png(canvas)
