"""The final score to expect from a part-filled square, by tables learned in self-play.

Nobs is left out: a jack lies in one row and one column wherever it goes, so it cannot sway a choice.
"""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from bot.ai.square.positions import (
    EMPTY_CELLS,
    LINE_KIND,
    LINE_SIZE,
    LINE_SUIT,
    MIXED,
    RANKS,
    SUITS,
    Floats,
    Ints,
    Positions,
)
from bot.rules import PACK
from bot.rules.square import CELLS, SIDE

TABLES_FILE = "tables.npz"

# A line's worth is learned at these numbers of cards placed, and interpolated between them.
STAGES = (1, 5, 9, 12, 14, 15)
STAGE_SHARES = np.array(
    [np.interp(range(CELLS + 1), STAGES, stage) for stage in np.eye(len(STAGES))], np.float32
).T
# Scales a rank's or suit's surplus in the pack to about 1, so that all tables learn at one rate.
SURPLUS_SCALE = 20
# NumPy spreads a larger matrix product over threads, which is far slower on a busy machine.
_AT_ONCE = 256


class SquareWeights(NamedTuple):
    """What is learned. The comments give each table's axes."""

    line: Floats  # kind of line; stage, then the surplus of each rank
    flush: Floats  # cards placed; cards in the line
    wants: Floats  # kind of line; trait
    crossing: Floats  # cards placed; trait
    needs: Floats  # kind of line; unit
    supply: Floats  # stage, then the surplus of each rank; unit
    balance: Floats  # cards placed; unit
    shape: Floats  # filled cells, as `shapes` numbers them
    level: Floats  # cards placed


class Appraisal(NamedTuple):
    """The expected scores, with the steps that led to them, which training needs."""

    points: Floats
    kinds: Ints
    outlook: Floats
    suit_surplus: Floats
    wants: Floats
    crossed: Floats
    units: Floats


@cache
def shapes() -> Ints:
    """A number for each set of filled cells, shared with its turns and reflections."""
    cells = np.arange(CELLS).reshape(SIDE, SIDE)
    views = [np.rot90(side, turns).ravel() for side in (cells, cells.T) for turns in range(4)]
    filled = ~EMPTY_CELLS
    least = np.min(
        [np.packbits(filled[:, view.argsort()], bitorder="little").view("<u2") for view in views], axis=0
    )
    return np.unique(least, return_inverse=True)[1]


@cache
def shipped_tables() -> SquareWeights:
    with (resources.files(__package__) / TABLES_FILE).open("rb") as file, np.load(file) as stored:
        return SquareWeights(*(stored[name].astype(np.float32) for name in SquareWeights._fields))


def empty_cells(squares: Positions) -> Floats:
    """For each square, a grid with 1 in each empty cell."""
    return EMPTY_CELLS.take(squares.filled, axis=0).reshape(-1, SIDE, SIDE).astype(np.float32)


def appraise(tables: SquareWeights, squares: Positions) -> Appraisal:
    """Value each square. The value of a full one is exact."""
    placed, count = squares.placed, len(squares.filled)
    kinds = LINE_KIND.take(squares.lines)
    chances = squares.unseen * (SURPLUS_SCALE / (len(PACK) - placed))

    # Each line alone, given how late it is and which ranks and suits are left.
    outlook = np.empty((count, len(STAGES) + RANKS), np.float32)
    outlook[:, : len(STAGES)] = STAGE_SHARES[placed]
    outlook[:, len(STAGES) :] = chances[:, :RANKS] - SURPLUS_SCALE / RANKS
    points = np.einsum("slo,so->s", tables.line.take(kinds, axis=0), outlook)
    by_suit = np.zeros((count, SUITS + 1), np.float32)
    by_suit[:, :MIXED] = chances[:, RANKS:] - SURPLUS_SCALE / SUITS
    suit_surplus = np.take_along_axis(by_suit, LINE_SUIT.take(squares.lines), axis=1)
    points += np.einsum("sl,sl->s", tables.flush[placed][LINE_SIZE].take(squares.lines), suit_surplus)

    # One card must serve both the row and the column that cross at an empty cell.
    wants = tables.wants.take(kinds, axis=0)
    crossed = np.einsum("srt,srt->st", wants[:, :SIDE], empty_cells(squares) @ wants[:, SIDE:])
    points += crossed @ tables.crossing[placed]

    # Lines compete for the same cards, which one layer of rectified units weighs.
    needs = np.einsum("slu->su", tables.needs.take(kinds, axis=0))
    units = np.maximum(needs + outlook @ tables.supply, 0)
    points += units @ tables.balance[placed] + tables.shape.take(shapes().take(squares.filled))
    return Appraisal(points + tables.level[placed], kinds, outlook, suit_surplus, wants, crossed, units)


def move_values(tables: SquareWeights, squares: Positions, cards: Ints) -> Floats:
    """For each square and its card, the score to expect from each cell; minus infinity if illegal."""
    made_in, cells = squares.moves()
    values = np.full((len(cards), CELLS), -np.inf, np.float32)
    for start in range(0, len(cells), _AT_ONCE):
        some, to = made_in[start : start + _AT_ONCE], cells[start : start + _AT_ONCE]
        values[some, to] = appraise(tables, squares.take(some).after(cards[some], to)).points
    return values
