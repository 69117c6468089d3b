"""The best square found with all seventeen cards known, by simulated annealing.

Here a card is its turn, 0 to 15, a layout lists the turn in each cell, and a line is a set of turns as bits.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from math import log

from bot.ai.pausing import give_way
from bot.ai.square.player import play_square
from bot.rules import Card, Cards, score_hand, score_square
from bot.rules.square import CELLS, LINES, NEIGHBOURS, SIDE

_ROUNDS = 25
_SWAPS_A_ROUND = 15_000
_HOT, _COLD = 1.4, 0.6
_SWAPS = [
    (a, b, a // SIDE, b // SIDE, SIDE + a % SIDE, SIDE + b % SIDE) for a, b in combinations(range(CELLS), 2)
]


def _reachable(layout: Sequence[int]) -> list[int] | None:
    """The same rows and columns, reordered so that each card touches an earlier one, if they can be."""
    for rows in permutations(range(SIDE)):
        for columns in permutations(range(SIDE)):
            moved = [layout[row * SIDE + column] for row in rows for column in columns]
            if all(
                turn == 0 or any(moved[near] < turn for near in NEIGHBOURS[cell])
                for cell, turn in enumerate(moved)
            ):
                return moved
    return None


def _anneal(points: dict[int, int], chance: random.Random, bar: int) -> Iterator[tuple[int, list[int]]]:
    """One cooling from a random layout, giving each reachable layout that beats all before it."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    draw = chance.random
    layout = sorted(range(CELLS), key=lambda _: draw())
    lines = [sum(1 << layout[cell] for cell in line) for line in LINES]
    total = sum(points[line] for line in lines)
    heat, cooling = _HOT, (_COLD / _HOT) ** (1 / _SWAPS_A_ROUND)
    unreachable: set[frozenset[int]] = set()
    for _ in range(_SWAPS_A_ROUND):
        heat *= cooling
        a, b, row_a, row_b, column_a, column_b = _SWAPS[int(draw() * len(_SWAPS))]
        both, gain = 1 << layout[a] | 1 << layout[b], 0
        for first, second in ((row_a, row_b), (column_a, column_b)):
            if first != second:
                one, other = lines[first], lines[second]
                gain += points[one ^ both] + points[other ^ both] - points[one] - points[other]
        if gain < heat * log(1 - draw()):
            continue
        layout[a], layout[b] = layout[b], layout[a]
        # A line that holds both cells is flipped twice, and so stays as it is.
        for line in (row_a, row_b, column_a, column_b):
            lines[line] ^= both
        total += gain
        if total > bar and frozenset(lines) not in unreachable:
            if found := _reachable(layout):
                bar = total
                yield total, found
            else:
                unreachable.add(frozenset(lines))


def best_found(cards: Sequence[Card], starter: Card) -> Cards:
    """The best grid found that these sixteen cards could have built in this order.

    It never scores less than `play_square`'s grid, but is not proven the best possible.
    """
    best = play_square(cards)
    bar = score_square(best, starter).total
    points = {
        sum(1 << turn for turn in line): score_hand([cards[turn] for turn in line], starter).total
        for line in combinations(range(CELLS), SIDE)
    }
    chance = random.Random(0)
    for _ in range(_ROUNDS):
        give_way()
        for total, layout in _anneal(points, chance, bar):
            bar, best = total, tuple(cards[turn] for turn in layout)
    return best
