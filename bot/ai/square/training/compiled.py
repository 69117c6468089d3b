"""`move_values` compiled by numba, for several cards a square. Training spends most of its time here."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.ai.square.positions import (
    CARD_RANK,
    CARD_SUIT,
    LEGAL_CELLS,
    LINE_KIND,
    LINE_SIZE,
    LINE_SUIT,
    MIXED,
    RANKS,
    SUITS,
    WITH_CARD,
    Floats,
    Ints,
    Positions,
)
from bot.ai.square.training.tables import TRAITS, UNITS
from bot.ai.square.values import STAGE_SHARES, STAGES, SURPLUS_SCALE, SquareWeights, shapes
from bot.rules import PACK
from bot.rules.square import CELLS, SIDE

_STAGES, _PACK_SIZE = len(STAGES), len(PACK)
_OUTLOOK = _STAGES + RANKS


def _fill(
    values: Floats, t: SquareWeights, shape_of: Ints, legal: NDArray[np.bool_], placed: int,
    lines: Ints, filled: Ints, unseen: Floats, cards: Ints,
) -> None:  # fmt: skip
    """A card changes only its row and its column, so each line is valued once with it and without."""
    outlook, suit_surplus = np.zeros(_OUTLOOK, np.float32), np.zeros(SUITS + 1, np.float32)
    outlook[:_STAGES] = STAGE_SHARES[placed]
    scale = SURPLUS_SCALE / (_PACK_SIZE - placed)
    old, new = np.zeros(2 * SIDE, np.intp), np.zeros(2 * SIDE, np.intp)
    gain, needs = np.zeros(2 * SIDE, np.float32), np.zeros(UNITS, np.float32)
    met = np.zeros((2 * SIDE, TRAITS), np.float32)
    zero, crossing, balance = np.float32(0), t.crossing[placed], t.balance[placed]

    for square in range(len(filled)):
        met[:] = 0
        for line in range(2 * SIDE):
            old[line] = LINE_KIND[lines[square, line]]
        for cell in range(CELLS):
            if not filled[square] >> cell & 1:
                row, column = cell // SIDE, SIDE + cell % SIDE
                for trait in range(TRAITS):
                    met[row, trait] += crossing[trait] * t.wants[old[column], trait]
                    met[column, trait] += crossing[trait] * t.wants[old[row], trait]

        for choice in range(cards.shape[1]):
            card = cards[square, choice]
            for rank in range(RANKS):
                left = unseen[square, rank] - (rank == CARD_RANK[card])
                outlook[_STAGES + rank] = left * scale - SURPLUS_SCALE / RANKS
            for suit in range(MIXED):
                left = unseen[square, RANKS + suit] - (suit == CARD_SUIT[card])
                suit_surplus[suit] = left * scale - SURPLUS_SCALE / SUITS
            needs[:] = 0
            for entry in range(_OUTLOOK):
                for unit in range(UNITS):
                    needs[unit] += outlook[entry] * t.supply[entry, unit]

            base = t.level[placed]
            for line in range(2 * SIDE):
                before = lines[square, line]
                after = WITH_CARD[before, card] if LINE_SIZE[before] < SIDE else before
                was, now = old[line], LINE_KIND[after]
                without = t.flush[placed, LINE_SIZE[before]] * suit_surplus[LINE_SUIT[before]]
                with_card = t.flush[placed, LINE_SIZE[after]] * suit_surplus[LINE_SUIT[after]]
                for entry in range(_OUTLOOK):
                    without += t.line[was, entry] * outlook[entry]
                    with_card += t.line[now, entry] * outlook[entry]
                for trait in range(TRAITS):
                    without += t.wants[was, trait] * met[line, trait]
                    with_card += t.wants[now, trait] * met[line, trait]
                    # Each crossing is met from both of its lines, but counts once.
                    base -= np.float32(0.5) * t.wants[was, trait] * met[line, trait]
                for unit in range(UNITS):
                    needs[unit] += t.needs[was, unit]
                base += without
                new[line], gain[line] = now, with_card - without

            for cell in range(CELLS):
                if not legal[square, cell]:
                    continue
                row, column = cell // SIDE, SIDE + cell % SIDE
                a, b, c, d = old[row], old[column], new[row], new[column]
                points = base + gain[row] + gain[column] + t.shape[shape_of[filled[square] | 1 << cell]]
                for trait in range(TRAITS):
                    # The filled cell is no longer a crossing.
                    were = t.wants[a, trait] * t.wants[b, trait]
                    counted = t.wants[c, trait] * t.wants[b, trait] + t.wants[a, trait] * t.wants[d, trait]
                    points += crossing[trait] * (were - counted)
                for unit in range(UNITS):
                    change = t.needs[c, unit] + t.needs[d, unit] - t.needs[a, unit] - t.needs[b, unit]
                    points += balance[unit] * max(needs[unit] + change, zero)
                values[square, choice, cell] = points


@cache
def _compiled_fill() -> Callable[..., None]:
    from numba import njit  # type: ignore[import-not-found, unused-ignore]

    fill: Callable[..., None] = njit(fastmath=True)(_fill)
    return fill


def compiled_move_values(tables: SquareWeights, squares: Positions, cards: Ints) -> Floats:
    """For each square, each of its cards and each cell, the score to expect."""
    values = np.full((*cards.shape, CELLS), -np.inf, np.float32)
    position = (squares.placed + 1, squares.lines, squares.filled, squares.unseen)
    _compiled_fill()(values, tables, shapes(), LEGAL_CELLS[squares.filled], *position, cards)
    return values
