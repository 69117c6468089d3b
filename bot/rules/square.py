"""Cribbage Square: sixteen cards on a 4x4 grid, each row and column counted with one starter."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.cards import Card
from bot.rules.errors import IllegalMove, WrongCards
from bot.rules.parsing import distinct
from bot.rules.scoring import Score, score_hand

SIDE = 4
CELLS = SIDE * SIDE
WINNING_TOTAL = 61

Grid = tuple[Card | None, ...]
EMPTY_GRID: Grid = (None,) * CELLS

# The four rows from the top, then the four columns from the left.
LINES = (
    *(tuple(range(row * SIDE, (row + 1) * SIDE)) for row in range(SIDE)),
    *(tuple(range(column, CELLS, SIDE)) for column in range(SIDE)),
)
NEIGHBOURS = tuple(
    tuple(
        other
        for other in range(CELLS)
        if max(abs(other // SIDE - cell // SIDE), abs(other % SIDE - cell % SIDE)) == 1
    )
    for cell in range(CELLS)
)


@dataclass(frozen=True, slots=True)
class SquareScore:
    """The eight counts, in the order of `LINES`."""

    lines: tuple[Score, ...]

    @property
    def total(self) -> int:
        return sum(line.total for line in self.lines)

    @property
    def won(self) -> bool:
        return self.total >= WINNING_TOTAL


def legal_cells(grid: Sequence[Card | None]) -> tuple[int, ...]:
    """Where the next card may go: anywhere at first, then beside or diagonal to a placed card."""
    if not any(grid):
        return tuple(range(CELLS))
    return tuple(
        cell for cell in range(CELLS) if grid[cell] is None and any(grid[near] for near in NEIGHBOURS[cell])
    )


def place(grid: Grid, card: Card, cell: int) -> Grid:
    """The grid with one more card."""
    if cell not in legal_cells(grid):
        raise IllegalMove("Pick an empty cell that touches a card by a side or a corner.")
    return (*grid[:cell], card, *grid[cell + 1 :])


def score_square(sixteen_cards_by_row: Sequence[Card], starter: Card) -> SquareScore:
    """Count each row and column as a hand. A jack starter adds no heels."""
    cards = sixteen_cards_by_row
    if len(cards) != CELLS:
        raise WrongCards(f"A square is {CELLS} cards and a starter, and that is {len(cards)} and a starter.")
    distinct([*cards, starter])
    return SquareScore(tuple(score_hand([cards[cell] for cell in line], starter) for line in LINES))
