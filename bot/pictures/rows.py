"""Rows of cards on the felt, laid out as compactly as stays readable."""

from math import ceil
from typing import NamedTuple

from PIL import Image

from bot.pictures.cards import card_height, card_sprite, empty_place
from bot.pictures.lettering import LONGEST_TEXT, badge, lettering
from bot.pictures.model import Row
from bot.pictures.palette import GOLD, WIDTH
from bot.rules import Card

_MARGIN = 18
_GUTTER = 16
_STARTER_GAP = 22
_CARD_GAP = 6
_FOOT = 8
_MOST_ABREAST = 3
# The share of a card's width that must show for its index to be read.
_INDEX_SHARE = 0.34
# Showing more of an overlapped card would uncover a sliver of its lower index.
_WIDEST_OVERLAPPED = 0.72


class _Scale(NamedTuple):
    card: int
    heading: int
    label: int
    badge: int

    @property
    def line(self) -> int:
        return self.heading + card_height(self.card) + _FOOT


_ROOMY = _Scale(card=106, heading=54, label=29, badge=44)
_COMPACT = _Scale(card=84, heading=42, label=25, badge=34)


class Spread:
    """Where rows of cards go. A starter that the rows share is drawn once, beside them all.

    With `pack`, a single row that has no starter yet shows the uncut pack in its place.
    """

    def __init__(self, rows: tuple[Row, ...], *, pack: bool = False) -> None:
        self._rows = rows
        self._scale = _ROOMY if len(rows) == 1 else _COMPACT
        self._starters: list[Card | None] = list(dict.fromkeys(row.starter for row in rows if row.starter))
        if pack and len(rows) == 1 and not self._starters:
            self._starters = [None]
        beside = self._scale.card + _STARTER_GAP if self._starters else 0
        self._room = WIDTH - 2 * _MARGIN - beside
        self._lines = ceil(len(rows) / self._most_abreast())
        self.height = self._lines * self._scale.line + _FOOT if rows else 0

    def _most_abreast(self) -> int:
        if len(self._starters) > 1:
            return 1
        longest = max((len(row.cards) for row in self._rows), default=0)
        fan = self._scale.card * (1 + _INDEX_SHARE * max(longest - 1, 0))
        return max(1, min(_MOST_ABREAST, int((self._room + _GUTTER) / (fan + _GUTTER))))

    def draw(self, canvas: Image.Image, top: int) -> None:
        if not self._rows:
            return
        abreast = ceil(len(self._rows) / self._lines)
        room = (self._room + _GUTTER) // abreast - _GUTTER
        for number, row in enumerate(self._rows):
            line, column = divmod(number, abreast)
            left, y = _MARGIN + column * (room + _GUTTER), top + line * self._scale.line
            self._heading(canvas, row, left, y + self._scale.heading // 2, room)
            self._fan(canvas, row, left, y + self._scale.heading, room)
            if row.starter and len(self._starters) > 1:
                self._starter(canvas, row.starter, y)
        if len(self._starters) == 1:
            self._starter(canvas, self._starters[0], top + (self._lines - 1) * self._scale.line // 2)

    def _heading(self, canvas: Image.Image, row: Row, left: int, middle: int, room: int) -> None:
        if row.badge:
            counter = badge(row.badge[:LONGEST_TEXT], self._scale.badge)
            counter.centre(canvas, left + counter.image.width / 2, middle)
            left, room = left + counter.image.width + 7, room - counter.image.width - 7
        label = lettering(row.label[:LONGEST_TEXT], self._scale.label, room)
        label.centre(canvas, left + label.image.width / 2, middle)

    def _fan(self, canvas: Image.Image, row: Row, left: int, top: int, room: int) -> None:
        width = self._scale.card
        if not row.cards:
            empty_place(width).stamp(canvas, left, top)
        step = min(width + _CARD_GAP, (room - width) // max(len(row.cards) - 1, 1))
        if step < width:
            step = min(step, int(width * _WIDEST_OVERLAPPED))
        for place, card in enumerate(row.cards):
            card_sprite(card, width, dimmed=place < row.spent).stamp(canvas, left + place * step, top)

    def _starter(self, canvas: Image.Image, starter: Card | None, top: int) -> None:
        width, heading = self._scale.card, self._scale.heading
        left = WIDTH - _MARGIN - width
        label = lettering("Starter", self._scale.label, width + 8, GOLD)
        label.centre(canvas, left + width / 2, top + heading // 2)
        card_sprite(starter, width, dimmed=False).stamp(canvas, left, top + heading)
