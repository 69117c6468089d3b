"""Temporal-difference learning: play a batch of deals, move each value towards what followed it."""

from collections.abc import Callable

import numpy as np

from bot.ai.square.positions import CARD_RANK, RANK_SETS, RANKS, Floats, Ints, Positions
from bot.ai.square.training.compiled import compiled_move_values
from bot.ai.square.training.tables import OPEN_KINDS, add_slopes, first_tables, sum_rows
from bot.ai.square.values import SquareWeights, appraise
from bot.rules import PACK
from bot.rules.square import CELLS

DEALS_A_BATCH = 128
_FIRST_RATE, _LAST_RATE = 0.006, 0.0001
# How much of a position's error is passed back to the position before it.
_TRACE = 0.5
# Trying other cells now and then teaches the worth of moves that the player would not make.
_EXPLORING = 0.15


class _Adam:
    """Kingma and Ba's optimiser for one table. Rows in one group take the same step."""

    def __init__(self, groups: Ints | None = None) -> None:
        self._groups = groups
        self._drift: Floats = np.zeros(1, np.float32)
        self._spread: Floats = np.zeros(1, np.float32)

    def step(self, slope: Floats, batch: int) -> Floats:
        if self._groups is not None:
            slope = sum_rows(self._groups, slope, int(self._groups.max()) + 1)
        self._drift = 0.8 * self._drift + 0.2 * slope
        self._spread = self._spread + max(0.005, 1 / batch) * (slope * slope - self._spread)
        step: Floats = self._drift / (np.sqrt(self._spread) + 0.5)
        return step if self._groups is None else step[self._groups]


def _optimisers() -> list[tuple[str, slice, _Adam]]:
    """Besides its own lessons, a line learns from all with its ranks, and all of its size and flush."""
    ranks, flush = np.divmod(np.arange(OPEN_KINDS), 2)
    sizes = np.array([len(held) for held in RANK_SETS])[ranks]
    by_kind = [
        (name, slice(OPEN_KINDS), _Adam(groups))
        for name in ("line", "wants", "needs")
        for groups in (None, ranks, 2 * sizes + flush)
    ]
    return by_kind + [
        (name, slice(None), _Adam()) for name in ("flush", "crossing", "supply", "balance", "shape")
    ]


def _next_of_each_rank(pack: Ints) -> Ints:
    """For each pack, the first card of each rank in it; its top card where a rank has run out."""
    ranks = CARD_RANK[pack][:, None, :] == np.arange(RANKS)[:, None]
    return np.take_along_axis(pack, ranks.argmax(axis=2), axis=1)


def _self_play(tables: SquareWeights, random: np.random.Generator) -> tuple[SquareWeights, float]:
    """Play one batch, for the direction in which to move the tables and the mean score."""
    deals = np.arange(DEALS_A_BATCH)
    packs = random.permuted(np.tile(np.arange(len(PACK)), (DEALS_A_BATCH, 1)), axis=1)
    squares, turns = Positions.empty(DEALS_A_BATCH), []
    for placed in range(CELLS):
        # Averaging over every rank that could come takes most of the luck out of the target.
        coming, cards = _next_of_each_rank(packs[:, placed:]), packs[:, placed]
        values = compiled_move_values(tables, squares, coming)
        expected = (values.max(axis=2) * squares.unseen[:, :RANKS]).sum(axis=1) / (len(PACK) - placed)
        turns.append((squares, expected))
        whims = (random.random((DEALS_A_BATCH, 1)) < _EXPLORING) * random.gumbel(0, 1, (DEALS_A_BATCH, CELLS))
        squares = squares.after(cards, (values[deals, CARD_RANK[cards]] + whims).argmax(axis=1))

    slopes, errors = SquareWeights(*map(np.zeros_like, tables)), np.zeros(DEALS_A_BATCH, np.float32)
    for earlier, expected in reversed(turns[1:]):
        seen = appraise(tables, earlier)
        errors = expected - seen.points + _TRACE * errors
        # The error that all squares share goes to the level, lest it disturb what tells them apart.
        slopes.level[earlier.placed] = errors.mean()
        add_slopes(slopes, tables, earlier, seen, errors - errors.mean())
    return slopes, float(appraise(tables, squares).points.mean())


def train(batches: int, seed: int, report: Callable[[float], object]) -> SquareWeights:
    """Learn the tables, reporting each batch's mean score without nobs."""
    random = np.random.default_rng(seed)
    tables, optimisers = first_tables(random), _optimisers()
    for batch in range(1, batches + 1):
        slopes, mean = _self_play(tables, random)
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - batch / batches) ** 2
        for name, rows, optimiser in optimisers:
            getattr(tables, name)[rows] += rate * optimiser.step(getattr(slopes, name)[rows], batch)
        tables.level[:] += 0.5 * slopes.level
        report(mean)
    return tables
