"""One person's game of Cribbage Square."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bot.coaching.puzzles import sure_points
from bot.rules import Card, Cards, SquareScore, score_square
from bot.rules.cards import from_codes
from bot.rules.shuffle import shuffled
from bot.rules.square import CELLS, LINES, WINNING_TOTAL, Grid, legal_cells, place
from db import Row


def new_deal() -> Cards:
    """Sixteen cards and the starter, from a secret that is used once and not kept."""
    return shuffled(secrets.token_hex(32), "square")[: CELLS + 1]


@dataclass(frozen=True, slots=True)
class Square:
    """One game. `deal` has the coming cards, so screens use only `grid`, `next_card` and `starter`."""

    id: int
    user_id: int
    # None for practice.
    day_id: int | None
    deal: Cards = field(repr=False)
    cells: tuple[int, ...] = ()
    ranked: bool = False
    shared: bool = False
    # Buttons carry it, to tell this game from one that had the same id before a restore.
    tag: int = 0

    @property
    def finished(self) -> bool:
        return len(self.cells) == CELLS

    @property
    def grid(self) -> Grid:
        return tuple(map(dict(zip(self.cells, self.deal, strict=False)).get, range(CELLS)))

    @property
    def next_card(self) -> Card:
        assert not self.finished
        return self.deal[len(self.cells)]

    @property
    def starter(self) -> Card:
        assert self.finished
        return self.deal[CELLS]

    @property
    def score(self) -> SquareScore:
        return score_square([card for card in self.grid if card], self.starter)

    @property
    def lines_so_far(self) -> tuple[int, ...]:
        """What each row and column is sure of, whatever the starter."""
        grid = self.grid
        return tuple(sure_points([card for cell in line if (card := grid[cell])]) for line in LINES)

    def with_card_in(self, cell: int) -> Self:
        """The game with the next card placed. The last card has no choice, so it follows by itself."""
        grid = place(self.grid, self.next_card, cell)
        last = legal_cells(grid) if len(self.cells) == CELLS - 2 else ()
        return replace(self, cells=(*self.cells, cell, *last))


class Totals(NamedTuple):
    games: int = 0
    wins: int = 0
    points: int = 0
    best: int = 0

    @classmethod
    def of(cls, scores: Sequence[int]) -> Self:
        wins = sum(score >= WINNING_TOTAL for score in scores)
        return cls(len(scores), wins, sum(scores), max(scores, default=0))


def square_from(row: Row) -> Square:
    cells = tuple(int(digit, 16) for digit in row["cells"])
    deal = from_codes(row["cards"])
    ranked, shared = bool(row["ranked"]), bool(row["shared"])
    return Square(row["id"], row["user_id"], row["day_id"], deal, cells, ranked, shared, row["tag"])


def cell_digits(square: Square) -> str:
    return "".join(f"{cell:x}" for cell in square.cells)
