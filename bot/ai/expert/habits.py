"""What a good player keeps and throws, and so what a crib holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from bot.ai.expert import hands
from bot.ai.expert.hands import CARDS, COPIES, FULL_PACK, JACK, KEEPS, RANKS, WITH, Array
from bot.ai.expert.tables import SCORES, FormatTables

_DOUBT = 0.2  # a discard that is worse by this many points is e times less likely


@dataclass(frozen=True)
class Splits:
    """Every way to divide every dealt hand: [split, hand]."""

    kept_slots: Array  # [split]: which of the sorted cards are kept
    thrown_slots: Array
    keep: Array
    throw: Array
    repeated: Array  # an earlier split of the same hand has the same ranks


def splits(tables: FormatTables) -> Splits:
    return _splits(tables.rules.dealt, tables.rules.discarded)


@cache
def _splits(dealt: int, discarded: int) -> Splits:
    cards = CARDS[hands.of_size(dealt), :dealt].T
    thrown = list(combinations(range(dealt), discarded))
    kept = [[slot for slot in range(dealt) if slot not in throw] for throw in thrown]
    keep, throw = (
        np.array([numbered(cards[list(some)]) for some in slots], np.int16) for slots in (kept, thrown)
    )
    repeated = np.array([(keep[:split] == keep[split]).any(axis=0) for split in range(len(keep))])
    return Splits(np.array(kept), np.array(thrown), keep, throw, repeated)


def numbered(ranks: Array) -> Array:
    """The hands that hold these ranks: [card, hand]."""
    hand = np.zeros(ranks.shape[1], np.intp)
    for rank in ranks:
        hand = WITH.take(hand * hands.MOVES + rank)
    return hand


def crib_sign(tables: FormatTables, place: int) -> float:
    """What a point in the crib gains for a place, against the average other side."""
    sides = tables.rules.sides
    return 1 if tables.side_at[place] == sides - 1 else -1 / (sides - 1)


def _average_shows(tables: FormatTables) -> Array:
    """The average show of what each split keeps, flushes aside."""
    dealt, keep, show = tables.rules.dealt, splits(tables).keep, tables.scoring.show.astype(np.int16)
    cards = CARDS[hands.of_size(dealt), :dealt].T
    total = 4 * show.sum(axis=1, dtype=np.int16)[keep] - sum(show[keep, rank] for rank in cards)
    average: Array = total / (52 - dealt) + COPIES[keep, JACK] / 4
    return average.astype(np.float32)


def split_worth(tables: FormatTables, place: int) -> Array:
    """What each split is worth on average, in points: hand, crib and pegging."""
    every = splits(tables)
    crib = crib_sign(tables, place) * tables.crib_worth[place]
    total: Array = _average_shows(tables) + crib[every.throw] + tables.peg_worth[place][every.keep]
    return tables.sign * total


def flush_points(tables: FormatTables) -> float:
    """What a flush is worth: a point a card, and one more when the starter matches."""
    return tables.sign * (tables.kept + 0.2)


class Habits:
    """One player's likely splits, given what each is worth to them in points."""

    def __init__(self, tables: FormatTables, worth: Array, flush_worth: Array | float) -> None:
        every = splits(tables)
        self._dealt, self._kept = tables.rules.dealt, tables.kept
        # An array by split and hand takes a megabyte, so few are kept at a time.
        behind = (worth - worth.max(axis=0)) / np.float32(_DOUBT)
        flush = -behind
        flush -= flush_worth / _DOUBT
        np.exp(flush.clip(-30, 30, out=flush), out=flush)
        flush += 1
        np.divide(np.float32(4.0 ** (1 - self._kept)), flush, out=flush)
        flush *= (COPIES[:KEEPS].max(axis=1) == 1)[every.keep]
        plain = np.exp(np.maximum(behind, -30, out=behind), out=behind)
        plain *= ~every.repeated
        plain *= (1 - flush.sum(axis=0)) / plain.sum(axis=0)
        likely = np.flatnonzero(plain > 0.01)
        self._hand = (likely % worth.shape[1]).astype(np.int16)
        self._odds = plain.take(likely).astype(np.float32)
        self.keep, self.throw = every.keep.take(likely), every.throw.take(likely)
        self._flush_deals, ways = np.zeros(KEEPS), hands.ways(FULL_PACK, self._dealt)
        for keeps, odds in zip(every.keep, flush, strict=True):
            np.add.at(self._flush_deals, keeps, odds * ways / 4)

    def deals(self, unseen: Array) -> Array:
        """In how many of the possible deals the player makes each of `keep` and `throw`, with no flush."""
        count: Array = hands.ways(unseen, self._dealt).take(self._hand) * self._odds
        return count

    def flush_deals(self, unseen: Array) -> Array:
        """For each keep, in how many deals it is kept as a flush of one suit, if those cards are unseen."""
        thrown = self._dealt - self._kept
        share = comb(int(unseen.sum()) - self._kept, thrown) / comb(52 - self._kept, thrown)
        count: Array = self._flush_deals * share
        return count


def usual_habits(tables: FormatTables, place: int) -> Habits:
    """The habits of a player who plays for points."""
    return Habits(tables, split_worth(tables, place), flush_points(tables))


def rest_of_crib(tables: FormatTables, throws: Sequence[Array], unseen: Array) -> Array:
    """Weights by hand for the crib's other cards, from the weights of each other player's throws."""
    if tables.rules.players == 2:
        return throws[0]
    singles = [weights[hands.of_size(1)] for weights in throws] + [unseen] * tables.rules.crib_from_pack
    rest: Array = np.ones(1)
    for size, single in enumerate(singles):
        before = hands.of_size(size)
        still_there = np.maximum(unseen - COPIES[before], 0) / np.maximum(unseen, 1)
        weights = rest[before, None] * single * still_there
        rest = np.bincount(WITH[before, :RANKS].ravel(), weights.ravel(), KEEPS)
    return rest


def show_odds(tables: FormatTables, weights: Array, pack: Array | None, known: int = hands.EMPTY) -> Array:
    """The odds of each score, by [starter, score], for known cards plus hidden ones with these weights.

    `pack` is the unseen cards, from which both the hidden ones and a starter not yet turned must come.
    A hidden jack is nobs one time in four. Flushes, and nobs among the known cards, are the caller's to add.
    """
    hidden = np.flatnonzero(weights)
    scores = tables.scoring.show[hands.joined(hidden, np.array(known))] + np.arange(RANKS) * SCORES
    with_starter = weights[hidden, None] * (
        np.ones(RANKS) if pack is None else (pack - COPIES[hidden]).clip(1e-9)
    )
    with_nobs = with_starter * (COPIES[hidden, JACK, None] / 4) * (np.arange(RANKS) != JACK)
    odds = np.bincount(scores.ravel(), (with_starter - with_nobs).ravel(), RANKS * SCORES)
    odds[1:] += np.bincount(scores.ravel(), with_nobs.ravel(), RANKS * SCORES)[:-1]
    by_starter = odds.reshape(RANKS, SCORES)
    result: Array = by_starter / by_starter.sum(axis=1, keepdims=True)
    return result
