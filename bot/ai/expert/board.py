"""The chance of winning from a place on the board."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.ai.expert.hands import Array
from bot.ai.expert.tables import PEGS, SCORES, FormatTables, load_duel

REACH = 3 * SCORES + PEGS  # more than a side can score in one deal of the two-player game


class Race(NamedTuple):
    """What each side needs to be first, and what being first is worth in wins. See `bot.ai.stakes`."""

    needs: tuple[int, ...]
    worth: float


def at_deal(tables: FormatTables, needs: Array, side: int) -> Array:
    """A side's chance before the cards are dealt. `needs` is by [side, case], each from 1 to 121."""
    if len(needs) == 2:
        pone: Array = tables.race[needs[0], needs[1]]
        return 1 - pone if side else pone
    # An estimate: it takes the sides' runs for home to be independent, and splits a tie in the play.
    first: Array = np.diff(tables.race[side].take(needs[side], axis=0), axis=1, prepend=np.float32(0))
    halfway = _halfway(tables)
    for other, need in enumerate(needs):
        if other != side:
            first *= halfway[other].take(need, axis=0)
    chance: Array = first.sum(axis=1)
    return chance


@cache
def _halfway(tables: FormatTables) -> Array:
    """The chance that a side is not yet home in the middle of each stage."""
    result: Array = 1 - tables.race + np.diff(tables.race, axis=2, prepend=np.float32(0)) / 2
    return result


@lru_cache(maxsize=6)
def after_deal(tables: FormatTables, pone_needs: int, dealer_needs: int) -> Array:
    """The pone's chance by [pone's points, dealer's points] in this deal, if nobody pegs out."""
    pone, dealer = (np.maximum(needs - np.arange(REACH), 0) for needs in (pone_needs, dealer_needs))
    chance: Array = 1 - tables.race[dealer][:, pone].T.astype(float)
    chance[:, dealer == 0] = 0
    chance[pone == 0] = 1  # the pone counts first
    return chance


def with_more(chance: Array, odds: Array, axis: int) -> Array:
    """The chances before one side scores a hand with these odds. That axis gets shorter."""
    result: Array = sliding_window_view(chance, len(odds), axis=axis) @ odds
    return result


def pegging_out(needs: Sequence[int]) -> tuple[Array, Array]:
    """By [pone's pegging, dealer's]: whether the game goes on to the show, and if not, the pone's chance."""
    pone, dealer = np.arange(PEGS)[:, None] >= needs[0], np.arange(PEGS) >= needs[1]
    first = load_duel().pone_first[tuple(np.clip(needs, 0, PEGS - 1))]
    return ~pone & ~dealer, pone * np.where(dealer, first, 1.0)
