"""Many part-filled squares at once, as arrays, holding only what the player can see.

A line is one number: its ranks in any order, and the suit that all its cards share, if they do.
A card is its place in `PACK`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bot.rules import PACK, Card
from bot.rules.square import CELLS, LINES, NEIGHBOURS, SIDE

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

RANKS, SUITS = 13, 4
MIXED = SUITS
RANK_SETS = [ranks for size in range(SIDE + 1) for ranks in combinations_with_replacement(range(RANKS), size)]
_RANK_SET_NUMBERS = {ranks: number for number, ranks in enumerate(RANK_SETS)}
WITH_RANK = np.array(
    [
        [_RANK_SET_NUMBERS[tuple(sorted((*ranks, rank)))] for rank in range(RANKS)]
        for ranks in RANK_SETS
        if len(ranks) < SIDE
    ]
)

_LINE_RANKS, LINE_SUIT = np.divmod(np.arange(len(RANK_SETS) * (SUITS + 1)), SUITS + 1)
LINE_SIZE = np.array([len(ranks) for ranks in RANK_SETS])[_LINE_RANKS]
# Lines that differ only in which suit they could flush in are of one kind.
LINE_KIND = 2 * _LINE_RANKS + (LINE_SUIT != MIXED)
_EMPTY_LINE = MIXED

_CARD_NUMBERS = {card: number for number, card in enumerate(PACK)}
CARD_RANK = np.array([card.rank - 1 for card in PACK])
CARD_SUIT = np.array([card.suit for card in PACK])
# One column for each rank and then one for each suit.
_CARD_TALLY = np.hstack([np.eye(RANKS)[CARD_RANK], np.eye(SUITS)[CARD_SUIT]]).astype(np.float32)


def _line_with_card() -> Ints:
    open_lines = np.flatnonzero(LINE_SIZE < SIDE)[:, None]
    flush = (LINE_SUIT[open_lines] == CARD_SUIT) | (LINE_SIZE[open_lines] == 0)
    ranks = WITH_RANK[_LINE_RANKS[open_lines], CARD_RANK]
    lines: Ints = ranks * (SUITS + 1) + np.where(flush, CARD_SUIT, MIXED)
    return lines


def _open_cells() -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For every set of filled cells, as bits: which cells are empty, and which are legal."""
    filled = np.arange(1 << CELLS)
    empty = np.stack([filled >> cell & 1 == 0 for cell in range(CELLS)], axis=1)
    touching = np.stack([filled & sum(1 << cell for cell in near) != 0 for near in NEIGHBOURS], axis=1)
    touching[0] = True
    return empty, empty & touching


WITH_CARD = _line_with_card()
EMPTY_CELLS, LEGAL_CELLS = _open_cells()


def card_numbers(cards: Sequence[Card]) -> Ints:
    """Cards as the arrays name them."""
    return np.array([_CARD_NUMBERS[card] for card in cards], dtype=np.intp)


@dataclass(frozen=True, slots=True)
class Positions:
    """Squares with `placed` cards each. Every array has one row for each square."""

    placed: int
    lines: Ints
    filled: Ints
    unseen: Floats

    @classmethod
    def empty(cls, count: int) -> Self:
        """Squares before their first card."""
        lines = np.full((count, len(LINES)), _EMPTY_LINE)
        return cls(0, lines, np.zeros(count, np.intp), np.tile(_CARD_TALLY.sum(axis=0), (count, 1)))

    @classmethod
    def of(cls, grid: Sequence[Card | None]) -> Self:
        """The one square that this grid shows."""
        cards = {cell: _CARD_NUMBERS[card] for cell, card in enumerate(grid) if card}
        lines = np.full((1, len(LINES)), _EMPTY_LINE)
        for cell, card in cards.items():
            for line in (cell // SIDE, SIDE + cell % SIDE):
                lines[0, line] = WITH_CARD[lines[0, line], card]
        unseen = _CARD_TALLY.sum(axis=0) - _CARD_TALLY[list(cards.values())].sum(axis=0)
        return cls(len(cards), lines, np.array([sum(1 << cell for cell in cards)]), unseen[None])

    def take(self, squares: Ints) -> Self:
        """These squares, in this order, repeats included."""
        lines, unseen = self.lines.take(squares, axis=0), self.unseen.take(squares, axis=0)
        return type(self)(self.placed, lines, self.filled.take(squares), unseen)

    def moves(self) -> tuple[Ints, Ints]:
        """Every legal move, as the square that it is made in and its cell, in that order."""
        squares, cells = np.nonzero(LEGAL_CELLS.take(self.filled, axis=0))
        return squares, cells

    def after(self, cards: Ints, cells: Ints) -> Self:
        """Each square with its own card put in its own cell."""
        lines, squares = self.lines.copy(), np.arange(len(cells))
        for line in (cells // SIDE, SIDE + cells % SIDE):
            lines[squares, line] = WITH_CARD[lines[squares, line], cards]
        unseen = self.unseen - _CARD_TALLY.take(cards, axis=0)
        return type(self)(self.placed + 1, lines, self.filled | 1 << cells, unseen)
