"""Learning to peg and to discard by self-play. Each round plays by the last round's tables."""

from collections.abc import Callable

import numpy as np

from bot.ai.expert import habits, hands, pegging
from bot.ai.expert.hands import COPIES, FULL_PACK, GO, KEEPS, Array
from bot.ai.expert.lines import Lines, finish
from bot.ai.expert.sparse import look_up
from bot.ai.expert.tables import SCORES, UNIT, FormatTables, Pegging, Scoring
from bot.ai.training.deals import BATCH, Dealer
from bot.rules import Rules

# Each round's share of the deals, and how much of the earlier rounds it remembers.
ROUNDS = [(0.01, 0.0)] * 5 + [(0.03, 0.3)] * 5 + [(0.08, 0.6)] * 4 + [(0.12, 0.85)] * 4
_WILD_DISCARDS = 0.12
_WILD_PLAYS = 0.05
_DOUBT = 0.2


class Averages:
    """Running averages of pairs of numbers, pulled towards zero as if by `prior` more samples."""

    def __init__(self, rows: int, prior: float) -> None:
        self._sums = np.zeros((2, rows), np.float32)
        self._counts = np.zeros(rows, np.float32)
        self._prior = prior

    def add(self, rows: Array, pairs: Array) -> None:
        np.add.at(self._counts, rows, np.float32(1))
        for sums, values in zip(self._sums, pairs.astype(np.float32), strict=True):
            np.add.at(sums, rows, values)

    def fade(self, share: float) -> None:
        self._sums *= share
        self._counts *= share

    def means(self) -> Array:
        result: Array = (self._sums / (self._counts + self._prior)).T
        return result


class Learner:
    """Q-learning: a card is worth the points up to its player's next choice, plus the best card there."""

    def __init__(self, rules: Rules, scoring: Scoring, rng: np.random.Generator, dealer: int = 0) -> None:
        crib_worth, peg_worth = np.zeros((2, rules.players, KEEPS), np.float32)
        self.tables = FormatTables(
            rules, scoring, Pegging(np.zeros(0), np.zeros(0)), crib_worth, peg_worth, dealer=dealer
        )
        self._rng = rng
        piles, held = pegging.table_sizes(self.tables)
        self._by_pile, self._by_hand = Averages(piles, prior=0.2), Averages(held, prior=8)
        self._by_keep = [Averages(KEEPS, prior=10) for _ in range(rules.players)]
        self._usual_lead = np.zeros(rules.players)
        self._revise()

    def learn(self, deals: int, progress: Callable[[int], object]) -> FormatTables:
        for share, memory in ROUNDS:
            for averages in (self._by_pile, self._by_hand, *self._by_keep):
                averages.fade(memory)
            dealer = Dealer(self.tables, self._rng)
            for _ in range(max(1, round(share * deals / BATCH))):
                self._play(dealer.deal(_WILD_DISCARDS).lines())
                progress(BATCH)
            self._revise()
        return self.tables

    def _play(self, lines: Lines) -> None:
        players = len(lines.hands)
        keeps = lines.hands.copy()
        # For each place and line, the last choice: its two rows, and the points as they stood after it.
        rows = np.full((players, 2, len(lines)), -1)
        stood = np.zeros((players, 2, len(lines)))
        # What the place's first choice promised. It varies less than the real outcome does.
        promised = np.full((players, 2, len(lines)), np.nan)

        def settle(place: int, which: Array, outcome: Array) -> None:
            by_pile, by_hand = rows[place].take(which, axis=1)
            waiting = np.flatnonzero(by_pile >= 0)
            by_pile, by_hand = by_pile[waiting], by_hand[waiting]
            earned = (outcome - stood[place].take(which, axis=1)).take(waiting, axis=1)
            self._by_pile.add(by_pile, earned)
            self._by_hand.add(by_hand, earned - look_up(self.tables.pegging.by_pile, by_pile).T * UNIT)
            first = np.flatnonzero(np.isnan(promised[place, 0].take(which)))
            promised[place][:, which[first]] = outcome[:, first]

        def choose(some: Lines, which: Array) -> Array:
            options, line = some.options(pegging.widest(some)), np.arange(len(some))
            now, gain, loss = pegging.prospects(some, options)
            worth = np.where(options == GO, -np.inf, self.tables.sign * (now + gain - loss))
            best, so_far = worth.argmax(axis=0), _for_and_against(some, some.turn)
            settle(some.turn, which, so_far + np.array([(now + gain)[best, line], loss[best, line]]))
            slot = self._explore(worth)
            so_far[0] += now[slot, line]
            stood[some.turn][:, which] = so_far
            rows[some.turn][:, which] = pegging.rows(some, options[slot, line])
            return options[slot, line]

        finish(lines, choose)
        for place in range(players):
            settle(place, np.arange(len(lines)), _for_and_against(lines, place))
            self._by_keep[place].add(keeps[place], promised[place] - [[self._usual_lead[place]], [0]])
            self._usual_lead[place] = (promised[place, 0] - promised[place, 1]).mean()

    def _explore(self, worth: Array) -> Array:
        """Mostly the best slot, often a close second, and now and then any."""
        doubt = np.where(self._rng.random(worth.shape[1]) < _WILD_PLAYS, 100, _DOUBT)
        weights = np.exp((worth - worth.max(axis=0)) / doubt).cumsum(axis=0)
        slot: Array = (weights < self._rng.random(worth.shape[1]) * weights[-1]).sum(axis=0)
        return slot

    def _revise(self) -> None:
        by_pile = np.rint(self._by_pile.means() / UNIT).astype(np.int16, order="C")
        by_hand = np.rint(self._by_hand.means() / UNIT).clip(-127, 127).astype(np.int8, order="C")
        self.tables.pegging = Pegging(by_pile, by_hand)
        for place, averages in enumerate(self._by_keep):
            self.tables.peg_worth[place] = averages.means() @ [1, -1] + self._usual_lead[place]
        self.tables.crib_worth = _crib_worth(self.tables)


def _for_and_against(lines: Lines, place: int) -> Array:
    """The points of a place's side, and of the average other side."""
    sides = len(lines.points)
    own = lines.points[lines.tables.side_at[place]]
    return np.array([own, (lines.points.sum(axis=0) - own) / (sides - 1)])


def _crib_worth(tables: FormatTables) -> Array:
    places = range(tables.rules.players)
    players = [habits.usual_habits(tables, place) for place in places]
    worth = np.zeros_like(tables.crib_worth)
    for throw in hands.of_size(tables.rules.discarded):
        unseen = FULL_PACK - COPIES[throw]
        throws = [np.bincount(player.throw, player.deals(unseen), KEEPS) for player in players]
        for place in places:
            rest = habits.rest_of_crib(tables, throws[:place] + throws[place + 1 :], unseen)
            by_starter = habits.show_odds(tables, rest, unseen, throw) @ np.arange(SCORES)
            worth[place, throw] = np.average(by_starter, weights=unseen) + COPIES[throw, hands.JACK] / 4
    return worth
