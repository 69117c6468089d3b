"""The tables before any learning, and how each entry bears on a square's value."""

from collections import Counter
from functools import cache

import numpy as np

from bot.ai.square.positions import LINE_SIZE, RANK_SETS, RANKS, SUITS, WITH_RANK, Floats, Ints, Positions
from bot.ai.square.values import STAGES, SURPLUS_SCALE, Appraisal, SquareWeights, empty_cells, shapes
from bot.rules import Card, Kind, score_hand
from bot.rules.square import CELLS, SIDE

TRAITS, UNITS = 8, 32
# The kinds of line that still have an empty cell come first.
OPEN_KINDS = 2 * len(WITH_RANK)


def _rank_points(ranks: tuple[int, ...]) -> int:
    """Fifteens, runs and pairs in five ranks; nothing for five of a kind, which no pack holds."""
    if len(set(ranks)) == 1:
        return 0
    *hand, starter = (Card(rank + 1, suit) for rank, n in Counter(ranks).items() for suit in range(n))
    return sum(c.points for c in score_hand(hand, starter).items if c.kind not in (Kind.FLUSH, Kind.NOBS))


def first_tables(random: np.random.Generator) -> SquareWeights:
    """The starting weights, which value full lines exactly, and others as if they were finished at random."""
    points = cache(_rank_points)
    by_next_rank = np.zeros((len(RANK_SETS), RANKS))
    for number, ranks in reversed(list(enumerate(RANK_SETS))):
        if len(ranks) == SIDE:
            by_next_rank[number] = [points(tuple(sorted((*ranks, rank)))) for rank in range(RANKS)]
        else:
            by_next_rank[number] = by_next_rank[WITH_RANK[number]].mean(axis=1)
    mean = by_next_rank.mean(axis=1, keepdims=True)
    line = np.hstack([mean.repeat(len(STAGES), axis=1), (by_next_rank - mean) / SURPLUS_SCALE])
    line = line.repeat(2, axis=0)
    missing = SIDE - np.array([[len(ranks)] for ranks in RANK_SETS])
    line[1::2, : len(STAGES)] += (SIDE + 1 / SUITS) / SUITS**missing
    flush = np.zeros((CELLS + 1, SIDE + 1))
    flush[:, SIDE] = 1 / SURPLUS_SCALE

    wants, needs = (random.normal(0, 0.1, (len(line), width)) for width in (TRAITS, UNITS))
    wants[OPEN_KINDS:] = needs[OPEN_KINDS:] = 0
    crossing = np.tile(np.resize([0.3, 0.3, 0.3, -0.3], TRAITS), (CELLS + 1, 1))
    balance = np.tile(np.resize([0.2, -0.2], UNITS), (CELLS + 1, 1))
    balance[CELLS] = 0
    level = np.zeros(CELLS + 1)
    supply = random.normal(0, 0.1, (line.shape[1], UNITS))
    tables = (line, flush, wants, crossing, needs, supply, balance, np.zeros(shapes().max() + 1), level)
    return SquareWeights(*(table.astype(np.float32) for table in tables))


def sum_rows(groups: Ints, rows: Floats, count: int) -> Floats:
    """The sum of the rows in each of `count` groups."""
    width = rows.shape[1]
    places = (groups[:, None] * width + np.arange(width)).ravel()
    return np.bincount(places, rows.ravel(), count * width).astype(np.float32).reshape(count, width)


def add_slopes(
    slopes: SquareWeights, tables: SquareWeights, squares: Positions, seen: Appraisal, errors: Floats
) -> None:
    """Add how each entry of the tables moves these squares' values, weighted by their errors."""
    placed, error = squares.placed, errors[:, None]
    # Full lines are exact, so they are left alone.
    square, line = np.nonzero(seen.kinds < OPEN_KINDS)
    kinds = seen.kinds[square, line]
    slopes.line[:OPEN_KINDS] += sum_rows(kinds, (error * seen.outlook)[square], OPEN_KINDS)
    sizes = LINE_SIZE[squares.lines[square, line]]
    slopes.flush[placed] += np.bincount(sizes, (error * seen.suit_surplus)[square, line], SIDE + 1)

    empty = empty_cells(squares)
    met = np.hstack([empty @ seen.wants[:, SIDE:], empty.transpose(0, 2, 1) @ seen.wants[:, :SIDE]])
    slopes.wants[:OPEN_KINDS] += sum_rows(
        kinds, met[square, line] * (error * tables.crossing[placed])[square], OPEN_KINDS
    )
    slopes.crossing[placed] += errors @ seen.crossed

    through_units = error * tables.balance[placed] * (seen.units > 0)
    slopes.needs[:OPEN_KINDS] += sum_rows(kinds, through_units[square], OPEN_KINDS)
    slopes.supply[:] += seen.outlook.T @ through_units
    slopes.balance[placed] += errors @ seen.units
    np.add.at(slopes.shape, shapes()[squares.filled], errors)
