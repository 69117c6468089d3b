"""Choosing a cell: the tables pick out the likely ones, and a look at every next card decides."""

from collections.abc import Sequence

import numpy as np

from bot.ai.pausing import give_way
from bot.ai.square.positions import Positions, card_numbers
from bot.ai.square.values import move_values, shipped_tables
from bot.rules import PACK, Card
from bot.rules.square import CELLS, Grid

_MOST_CANDIDATES = 3
# A cell that the tables put further than this behind the best seldom overtakes it.
_CLOSE = 0.3
# Values this near are equal, so that rounding does not choose between mirror images.
_TIE = 0.001


def expected_scores(grid: Grid, card: Card, cells: Sequence[int]) -> list[float]:
    """The final score to expect, nobs apart, with the card in each of these legal cells.

    At least one more card must be still to come.
    """
    seen = {card, *grid}
    coming = card_numbers([other for other in PACK if other not in seen])
    copies = Positions.of(grid).take(np.zeros(len(cells), np.intp))
    placed = copies.after(card_numbers([card] * len(cells)), np.array(cells))
    futures = placed.take(np.arange(len(cells)).repeat(len(coming)))
    best = move_values(shipped_tables(), futures, np.tile(coming, len(cells))).max(axis=1)
    return [float(score) for score in best.reshape(len(cells), -1).mean(axis=1)]


def _first_best(scores: dict[int, float]) -> int:
    top = max(scores.values())
    return min(cell for cell, score in scores.items() if score > top - _TIE)


def best_cell(grid: Grid, card: Card) -> int:
    """The cell with the best expected score."""
    give_way()
    values = move_values(shipped_tables(), Positions.of(grid), card_numbers([card]))[0].tolist()
    bar = max(values) - _CLOSE
    close = {cell: values[cell] for cell in range(CELLS) if values[cell] > bar}
    candidates: list[int] = []
    while close and len(candidates) < _MOST_CANDIDATES:
        candidates.append(_first_best(close))
        close = {cell: value for cell, value in close.items() if value < values[candidates[-1]] - _TIE}
    if len(candidates) == 1:
        return candidates[0]
    return _first_best(dict(zip(candidates, expected_scores(grid, card, candidates), strict=True)))
