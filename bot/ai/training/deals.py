"""Random deals, discarded for points by the tables as they stand. A card is 4 * rank + suit."""

from dataclasses import dataclass

import numpy as np

from bot.ai.expert import habits, hands
from bot.ai.expert.hands import JACK, Array
from bot.ai.expert.lines import Lines
from bot.ai.expert.tables import FormatTables

BATCH = 20_000  # small enough to stay in the processor's cache
_NO_TARGET = (999,) * 4


@dataclass(frozen=True)
class Deals:
    """The last axis of every array is the deal."""

    tables: FormatTables
    kept: Array  # [place, card]
    crib: Array  # [card]
    starter: Array
    keeps: Array  # [place]: the kept hand's number

    def lines(self) -> Lines:
        return Lines.start(self.tables, self.keeps, _NO_TARGET)

    def heels(self) -> Array:
        points: Array = 2 * (self.starter // 4 == JACK)
        return points

    def show(self, cards: Array, crib: bool = False) -> Array:
        suit = self.starter % 4
        suited, matches = (cards % 4 == cards[0] % 4).all(axis=0), cards[0] % 4 == suit
        flush = suited * (len(cards) + matches) * (matches if crib else 1)
        nobs = (cards == 4 * JACK + suit).any(axis=0)
        by_rank = self.tables.scoring.show[habits.numbered(cards // 4), self.starter // 4]
        points: Array = by_rank + flush + nobs
        return points


class Dealer:
    def __init__(self, tables: FormatTables, rng: np.random.Generator) -> None:
        self._tables, self._rng = tables, rng
        self._worth = [habits.split_worth(tables, place).T.copy() for place in range(tables.rules.players)]
        self._packs = np.repeat(np.arange(52, dtype=np.int8), BATCH).reshape(52, BATCH)

    def deal(self, wild: float = 0, wild_place: int | None = None) -> Deals:
        """A share of the discards (one place's, or everyone's) is random, so that odd keeps are seen too."""
        rules = self._tables.rules
        used = rules.players * rules.dealt
        cards = self._shuffled(used + 2)
        kept, thrown = [], [cards[used : used + rules.crib_from_pack]]
        for place in range(rules.players):
            hand = np.sort(cards[place : used : rules.players], axis=0)
            keep, throw = self._split(hand, place, wild if wild_place in (None, place) else 0)
            kept.append(keep)
            thrown.append(throw)
        keeps = np.array([habits.numbered(keep // 4) for keep in kept])
        return Deals(self._tables, np.array(kept), np.vstack(thrown), cards[-1], keeps)

    def _shuffled(self, count: int) -> Array:
        """The top cards of every pack, after as much of a Fisher-Yates shuffle as they need."""
        packs = self._packs
        for top in range(count):
            other = self._rng.integers(top, 52, BATCH) * BATCH + np.arange(BATCH)
            drawn = packs.take(other)
            packs.put(other, packs[top].copy())
            packs[top] = drawn
        return packs[:count].astype(np.int32)

    def _split(self, hand: Array, place: int, wild: float) -> tuple[Array, Array]:
        splits = habits.splits(self._tables)
        worth = self._worth[place].take(habits.numbered(hand // 4) - hands.FIRST[len(hand)], axis=0)
        suits = (hand % 4).astype(np.int8)[splits.kept_slots]
        worth[(suits == suits[:, :1]).all(axis=1).T] += habits.flush_points(self._tables)
        at_random = self._rng.integers(worth.shape[1], size=BATCH)
        split = np.where(self._rng.random(BATCH) < wild, at_random, worth.argmax(axis=1))
        deal = np.arange(BATCH)
        return hand[splits.kept_slots[split].T, deal], hand[splits.thrown_slots[split].T, deal]
