"""Seeded deals and ways to fill a square."""

import random

from bot.rules import PACK
from bot.rules.square import EMPTY_GRID, legal_cells, place


def deal(seed):
    """Sixteen cards and a starter."""
    *cards, starter = random.Random(seed).sample(PACK, 17)
    return cards, starter


def random_grids(seed):
    """Each grid of a game played at random, with the card that comes next."""
    grid, chance = EMPTY_GRID, random.Random(seed)
    for card in deal(seed)[0]:
        yield grid, card
        grid = place(grid, card, chance.choice(legal_cells(grid)))


def replayed(cards, finished):
    """The grid that the rules build from this order of cards; they raise if it cannot be reached."""
    grid = EMPTY_GRID
    for card in cards:
        grid = place(grid, card, finished.index(card))
    return grid
