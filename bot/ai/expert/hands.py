"""Hands without their suits, numbered so that arrays can look them up. Smaller hands come first."""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.rules import Card

Array = NDArray[Any]

RANKS = 13
JACK = 10
GO = RANKS  # the "rank" of a turn on which no card can be played
MOVES = RANKS + 1
EMPTY = 0
VALUE = np.minimum(np.arange(1, RANKS + 1), 10)
FULL_PACK = np.full(RANKS, 4)

# By size, the number of the first hand.
FIRST = [0, *accumulate(comb(RANKS + size - 1, size) for size in range(7))]
KEEPS = FIRST[5]  # how many hands have four cards or fewer

# Each hand's ranks, lowest first and padded with goes. Held as tuples, they would take 5 MB.
CARDS: Array = np.fromiter(
    (
        hand + (GO,) * (6 - size)
        for size in range(7)
        for hand in combinations_with_replacement(range(RANKS), size)
    ),
    np.dtype((np.int16, 6)),
)
COPIES = (CARDS[:, :, None] == np.arange(RANKS)).sum(axis=1, dtype=np.int8)
SIZE = COPIES.sum(axis=1)


def number(cards: Iterable[Card]) -> int:
    hand = EMPTY
    for card in cards:
        hand = WITH.item(hand, card.rank - 1)
    return hand


def of_size(size: int) -> Array:
    return np.arange(FIRST[size], FIRST[size + 1])


def ways(unseen: Array, size: int) -> Array:
    """In how many ways each hand of this size can be dealt, given how many of each rank are unseen."""
    copy = np.arange(6)
    factors = np.maximum(unseen[:, None] - copy, 0) / (copy + 1)
    product: Array = factors.take(_rank_and_copy(size)).prod(axis=0)
    return product


@cache
def _rank_and_copy(size: int) -> Array:
    cards = CARDS[of_size(size), :size].T
    copy = np.array([(cards[:index] == cards[index]).sum(axis=0) for index in range(size)])
    return np.ascontiguousarray(cards * 6 + copy, np.int8)


def _changed(hands: int, change: int) -> Array:
    """Each hand with a card of each rank added or taken away, or -1. A go changes nothing."""
    digit = np.append(7 ** np.arange(RANKS, dtype=np.int64), 0)
    codes = digit.take(CARDS).sum(axis=1)
    order = codes.argsort()
    found = np.searchsorted(codes[order], codes[:hands, None] + change * digit)
    result: Array = order.take(found, mode="clip")
    result[:, :RANKS][COPIES[:hands] + change < 0] = -1
    return result


def _playable() -> Array:
    """The different ranks of a hand that fit, lowest first and padded with goes: [slot, hand, room]."""
    fits = (COPIES[:KEEPS, None, :] > 0) & (np.arange(11)[:, None] >= VALUE)
    ranks = np.sort(np.where(fits, np.arange(RANKS), GO), axis=2)[:, :, :4]
    return np.ascontiguousarray(ranks.transpose(2, 0, 1), np.int8)


WITH = _changed(FIRST[6], +1).astype(np.int32)
WITHOUT = _changed(KEEPS, -1)
PLAYABLE = _playable()


def joined(hands: Array, others: Array) -> Array:
    """Both hands' cards together."""
    for slot in range(SIZE[others].max()):
        hands = WITH[hands, CARDS[others, slot]]
    return hands
