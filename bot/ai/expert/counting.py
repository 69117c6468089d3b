"""The show, as far as one seat can work it out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.ai.expert import habits, hands
from bot.ai.expert.belief import Belief, usual_habits
from bot.ai.expert.hands import FULL_PACK, KEEPS, Array
from bot.ai.expert.position import Position
from bot.ai.expert.tables import SCORES
from bot.ai.options import Option
from bot.rules import Card, Cards
from bot.rules.cards import JACK


class OwnHands:
    """This seat's hand, for each of some throws with each of some starters."""

    def __init__(self, position: Position, throws: list[Cards], starters: Cards) -> None:
        self.ranks = np.array([card.rank - 1 for card in starters])
        self._suits = np.array([card.suit for card in starters])
        kept = [tuple(card for card in position.dealt if card not in throw) for throw in throws]
        self.keeps = np.array([hands.number(cards) for cards in kept])
        by_suit = np.array([_suit_points(cards) for cards in kept])
        self.hand = position.tables.scoring.show[self.keeps][:, self.ranks] + by_suit[:, self._suits]


class Shows(OwnHands):
    """This seat's hands, with the odds of each score of the crib: [throw, starter, score]."""

    def __init__(
        self, position: Position, beliefs: Sequence[Belief], throws: list[Cards], starters: Cards
    ) -> None:
        super().__init__(position, throws, starters)
        self._position, unseen = position, position.unseen()
        rest = habits.rest_of_crib(position.tables, [belief.throws for belief in beliefs], unseen)
        # Once the starter is turned, the hidden cards no longer make it more or less likely.
        pack = unseen if position.starter is None else None
        self.crib = np.array([self._crib_odds(throw, rest, pack) for throw in throws])

    def with_true_cribs(self, options: list[Option]) -> list[Option]:
        """The throws, with the crib's average for these very cards in place of the table's."""
        sign = habits.crib_sign(self._position.tables, self._position.place)
        cribs = (self.crib.mean(axis=1) @ np.arange(SCORES)).tolist()
        return [
            replace(option, crib=crib, points=option.points + sign * (crib - option.crib))
            for option, crib in zip(options, cribs, strict=True)
        ]

    def _crib_odds(self, throw: Cards, rest: Array, pack: Array | None) -> Array:
        if not throw:
            return self._after_any_throw(rest)
        odds: Array = habits.show_odds(self._position.tables, rest, pack, hands.number(throw))[self.ranks]
        if jacks := [card.suit for card in throw if card.rank == JACK]:
            odds = _sometimes_more(odds, np.bincount(jacks, minlength=4)[self._suits], 1)
        if len({card.suit for card in throw}) == 1:
            unseen, missing = self._position.unseen_cards, 4 - len(throw)
            suited = sum(card.suit == throw[0].suit for card in unseen) - (pack is not None)
            flush = np.prod([max(suited - drawn, 0) / (len(unseen) - drawn) for drawn in range(missing)])
            odds = _sometimes_more(odds, (self._suits == throw[0].suit) * flush, 5)
        return odds

    def _after_any_throw(self, rest: Array) -> Array:
        """The crib's odds when the throw is unknown, averaged over the usual throws that keep this hand."""
        tables = self._position.tables
        player = usual_habits(tables, self._position.place)
        deals = player.deals(FULL_PACK) * ((player.keep == self.keeps[0]) + 1e-9)
        weights = np.bincount(player.throw, deals / deals.sum(), KEEPS)
        odds: Array = np.sum(
            [
                weights[throw] * habits.show_odds(tables, rest, None, int(throw))[self.ranks]
                for throw in np.flatnonzero(weights)
            ],
            axis=0,
        )
        return odds


def throws_by_points(position: Position) -> list[Option]:
    """Every throw with its exact average hand, and the tables' crib and pegging."""
    tables, place, throws = position.tables, position.place, position.throws()
    own, sign = OwnHands(position, throws, position.unseen_cards), habits.crib_sign(tables, place)
    cribs = tables.crib_worth[place, [hands.number(throw) for throw in throws]]
    averages = np.array([own.hand.mean(axis=1), cribs, tables.peg_worth[place, own.keeps]]).T.tolist()
    return [
        Option(throw, 1, hand + sign * crib + pegging, pegging, hand, crib)
        for throw, (hand, crib, pegging) in zip(throws, averages, strict=True)
    ]


def hand_odds(position: Position, belief: Belief) -> Array:
    """The odds of each score of another player's hand, by the starter's rank."""
    tables, unseen = position.tables, position.unseen()
    plain, flush = (
        habits.show_odds(tables, np.bincount(belief.keeps, belief.odds * share), unseen)
        for share in (1 - belief.flush, belief.flush)
    )
    flushes = belief.odds @ belief.flush
    odds: Array = (1 - flushes) * plain + flushes * _sometimes_more(flush, np.ones(len(flush)), tables.kept)
    return odds


def _suit_points(kept: Cards) -> list[int]:
    """Flush and nobs, by the starter's suit."""
    flush = all(card.suit == kept[0].suit for card in kept)
    return [flush * (len(kept) + (suit == kept[0].suit)) + (Card(JACK, suit) in kept) for suit in range(4)]


def _sometimes_more(odds: Array, chance: Array, points: int) -> Array:
    moved = odds[:, :-points] * chance[:, None]
    odds = odds.copy()
    odds[:, :-points] -= moved
    odds[:, points:] += moved
    return odds
