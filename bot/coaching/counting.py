"""The counting drill: hands that each hold something worth noticing, and the marking of a count."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.rules import PACK, Card, Cards, Kind, Score, score_hand
from bot.rules.cards import JACK

MOST_CALLS = 20


class Claim(NamedTuple):
    """What one tap claims."""

    kind: Kind
    points: int


# A stored answer and a button name a call by its place here.
CALLS = (
    Claim(Kind.FIFTEEN, 2),
    Claim(Kind.PAIR, 2),
    Claim(Kind.NOBS, 1),
    Claim(Kind.RUN, 3),
    Claim(Kind.RUN, 4),
    Claim(Kind.RUN, 5),
    Claim(Kind.FLUSH, 4),
    Claim(Kind.FLUSH, 5),
)


class Feature(StrEnum):
    """What a hand can be dealt for. The values are stored."""

    FIFTEENS = "fifteens"
    PAIRS = "pairs"
    TRIPLES = "triples"
    RUNS = "runs"
    DOUBLE_RUNS = "double-runs"
    FLUSHES = "flushes"
    CRIB_FLUSHES = "crib-flushes"
    NOBS = "nobs"


class Miscount(NamedTuple):
    kind: Kind
    called: int
    true: int


@dataclass(frozen=True, slots=True)
class HandToCount:
    cards: Cards
    starter: Card
    crib: bool

    @property
    def score(self) -> Score:
        return score_hand(self.cards, self.starter, self.crib)

    @property
    def features(self) -> set[Feature]:
        """This hand's features, near misses too: four of a suit in the crib, or a jack that is no nob."""
        found = {self.feature_of(item.kind) for item in self.score.items}
        if len({card.suit for card in self.cards}) == 1:
            found.add(self.feature_of(Kind.FLUSH))
        if any(card.rank == JACK for card in (*self.cards, self.starter)):
            found.add(Feature.NOBS)
        return found

    def feature_of(self, kind: Kind) -> Feature:
        """What someone who miscounts this kind of score in this hand should see again."""
        score = self.score
        if kind in (Kind.RUN, Kind.PAIR) and len(score.of(Kind.RUN)) > 1:
            return Feature.DOUBLE_RUNS
        if kind is Kind.PAIR:
            return Feature.TRIPLES if any(item.points > 2 for item in score.of(kind)) else Feature.PAIRS
        if kind is Kind.FLUSH:
            return Feature.CRIB_FLUSHES if self.crib else Feature.FLUSHES
        return {Kind.RUN: Feature.RUNS, Kind.NOBS: Feature.NOBS}.get(kind, Feature.FIFTEENS)

    def miscounts(self, taps: Sequence[int]) -> list[Miscount]:
        score, calls = self.score, [CALLS[tap] for tap in taps]
        counts = (
            Miscount(
                kind,
                sum(call.points for call in calls if call.kind is kind),
                sum(item.points for item in score.of(kind)),
            )
            for kind in Kind
        )
        return [count for count in counts if count.called != count.true]


def deal_hand(feature: Feature, chance: random.Random) -> HandToCount:
    """Deal a hand that has a feature or, sometimes, a near miss of it that scores nothing."""
    crib = feature is Feature.CRIB_FLUSHES or (feature is not Feature.FLUSHES and chance.random() < 0.25)
    suited = feature in (Feature.FLUSHES, Feature.CRIB_FLUSHES)
    must_score = chance.random() < 0.5
    while True:
        suit = chance.randrange(4)
        cards = chance.sample([card for card in PACK if card.suit == suit] if suited else PACK, 4)
        starter = chance.choice([card for card in PACK if card not in cards])
        hand = HandToCount(tuple(sorted(cards)), starter, crib)
        scored = {hand.feature_of(item.kind) for item in hand.score.items}
        if feature in (scored if must_score else hand.features):
            return hand
