"""The rules, turned into arrays."""

from functools import cache

import numpy as np

from bot.ai.expert import hands
from bot.ai.expert.hands import GO, MOVES, RANKS, Array
from bot.ai.expert.tables import Scoring
from bot.rules import Card, score_hand
from bot.rules.scoring import MAX_COUNT

Ranks = tuple[int, ...]
_VALUE: list[int] = hands.VALUE.tolist()


def build_scoring() -> Scoring:
    piles: list[tuple[int, Ranks]] = [(0, ())]
    numbers = {piles[0]: 0}
    next_pile, points = [], []
    for number, (count, top) in enumerate(piles):  # the list grows as new piles are found
        following, scored = [number] * MOVES, [0] * MOVES
        for rank in range(RANKS):
            total, cards = count + _VALUE[rank], (*top, rank)
            if total > MAX_COUNT:
                break
            pile = (total, _live(cards, MAX_COUNT - total)) if total < MAX_COUNT else piles[0]
            if pile not in numbers:
                numbers[pile] = len(piles)
                piles.append(pile)
            following[rank] = numbers[pile]
            scored[rank] = 2 * (total in (15, MAX_COUNT)) + _pair_or_run(cards)
        next_pile.append(following)
        points.append(scored)
    tops = np.array([(count, top[-1] if top else GO) for count, top in piles])
    room = np.minimum(MAX_COUNT - tops[:, 0], 10)
    threat = _classes(np.hstack([tops, np.array(points)]))
    return Scoring(np.array(next_pile), np.array(points), room, threat, _classes(tops), _shows())


def _classes(features: Array) -> Array:
    return np.unique(features, axis=0, return_inverse=True)[1].ravel()


def _matching(cards: Ranks) -> int:
    """How many cards on top have the last one's rank."""
    return next((depth for depth, rank in enumerate(reversed(cards)) if rank != cards[-1]), len(cards))


@cache
def _pair_or_run(cards: Ranks) -> int:
    if (same := _matching(cards)) > 1:
        return same * (same - 1)
    tails = (cards[-size:] for size in range(len(cards), 2, -1))
    return next((len(run) for run in tails if len(set(run)) == len(run) == max(run) - min(run) + 1), 0)


def _live(cards: Ranks, room: int) -> Ranks:
    """The cards on top that can still be part of a pair or a run."""
    if (same := _matching(cards)) > 1:
        return cards[-same:]
    for size in range(len(cards), 1, -1):
        tail = cards[-size:]
        gaps = sum(_VALUE[rank] for rank in range(min(tail), max(tail)) if rank not in tail)
        if len(set(tail)) == size and gaps <= room:
            return tail
    return cards[-1:]


def _shows() -> Array:
    show = np.zeros((hands.KEEPS, RANKS), np.intp)
    for number in range(hands.FIRST[3], hands.KEEPS):
        ranks = hands.CARDS[number, : hands.SIZE[number]].tolist()
        # Suits that all differ keep out flushes and nobs.
        cards = [Card(rank + 1, suit) for suit, rank in enumerate(ranks)]
        for starter in range(RANKS):
            if ranks.count(starter) < 4:
                show[number, starter] = score_hand(cards, Card(starter + 1, suit=4)).total
    return show
