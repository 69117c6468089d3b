"""Discards with one clear answer, for the daily discard and for practice.

`find_puzzle` loads NumPy, so the bot runs it in a worker. A `Puzzle` can be read without NumPy.
"""

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Self

from bot.ai.coach import ranked
from bot.ai.options import SLIP, Option
from bot.ai.protocol import discard_view
from bot.ai.reasons import causes, par, throws
from bot.ai.reasons.comparison import Comparison
from bot.ai.simple import medium_discard
from bot.rules import PACK, Card, Cards, Rules, View
from bot.rules.cards import from_codes, to_codes

# In chances of winning. A throw this close to the best is as good, and every other is at least MARGIN behind.
AS_GOOD = SLIP
MARGIN = 0.025
# The coach is least sure of pegging. So in a trap a wrong throw must also be `POINTS_MARGIN` points behind,
# both with pegging ignored and with it weighted by `_MOST_PEGGING`. Other puzzles need less.
POINTS_MARGIN, _MOST_PEGGING = 0.75, 3
_LESSER_POINTS_MARGIN = 0.25
# About what a side scores in a deal, and the last deal that a puzzle may come from. Nearer the end, the best
# throw depends too much on how both will peg.
_A_DEAL, _LAST_DEAL = 13, 5


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle:
    """Six cards in a game for two. `scores` are the thrower's and then the opponent's."""

    cards: Cards
    own_crib: bool
    scores: tuple[int, int]
    # All fifteen throws, best first.
    options: tuple[Option, ...]

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def tempting(self) -> Option:
        """The throw that keeps the most points in hand, and the best of them if several do."""
        return max(self.options, key=lambda option: points_kept(self.cards, option.cards))

    def option(self, throw: Iterable[Card]) -> Option:
        thrown = set(throw)
        return next(option for option in self.options if set(option.cards) == thrown)

    def cost(self, throw: Iterable[Card]) -> float:
        """The chance of winning that a throw gives up."""
        return max(self.best.chance - self.option(throw).chance, 0)

    def is_right(self, throw: Iterable[Card]) -> bool:
        return self.cost(throw) <= AS_GOOD

    def reason(self, throw: Cards = ()) -> str:
        """Why the best throw beats this one if it is wrong, or else the wrong one that tempts most."""
        wrong = [option for option in self.options if not self.is_right(option.cards)]
        rival = next((option for option in wrong if set(option.cards) == set(throw)), None)
        rival = rival or (self.tempting if self.tempting in wrong else wrong[0])
        comparison = Comparison(self.view, self.best, rival)
        return throws.in_figures(comparison, causes.by_points(comparison))

    @property
    def board(self) -> str:
        """A line on the scores. A puzzle's answer also averages the most points, so they never change it."""
        return par.board_line(self.view)

    @property
    def view(self) -> View:
        return _view(self.cards, self.own_crib, self.scores)

    def dumps(self) -> str:
        options = [
            [
                to_codes(option.cards),
                *(
                    round(x, 5)
                    for x in (option.chance, option.points, option.pegging, option.hand, option.crib)
                ),
            ]
            for option in self.options
        ]
        return json.dumps([to_codes(self.cards), self.own_crib, self.scores, options], separators=(",", ":"))

    @classmethod
    def loads(cls, text: str) -> Self:
        cards, own_crib, scores, options = json.loads(text)
        ranked = tuple(Option(from_codes(throw), *figures) for throw, *figures in options)
        return cls(from_codes(cards), own_crib, tuple(scores), ranked)


def find_puzzle(seed: str, least: float = MARGIN, most: float = 1.0, trap: bool = True) -> Puzzle:
    """A position whose nearest wrong throw is from `least` to `most` behind the best. A seed gives one.

    In a `trap` it is wrong to keep the most points, whether the starter is averaged in or left out.
    """
    chance = random.Random(seed)
    # Chosen once, or whichever crib has more traps would come up more often.
    own_crib = chance.random() < 0.5
    strict = trap and least >= MARGIN
    while True:
        cards, level = tuple(sorted(chance.sample(PACK, 6))), _A_DEAL * chance.randint(1, _LAST_DEAL)
        scores = (level + chance.randint(-9, 9), level + chance.randint(-9, 9))
        view = _view(cards, own_crib, scores)
        if trap and not _may_trap(view):
            continue
        puzzle = Puzzle(cards, own_crib, scores, ranked(view))
        if _is_clear(puzzle, least, most, strict=strict) and (not trap or _traps(puzzle)):
            return puzzle


def points_kept(cards: Cards, throw: Cards) -> int:
    return sure_points([card for card in cards if card not in throw])


def sure_points(cards: Sequence[Card]) -> int:
    """The count of up to four cards with no starter."""
    flush = len(cards) == 4 and len({card.suit for card in cards}) == 1
    return _by_ranks(tuple(sorted(card.rank for card in cards))) + (4 if flush else 0)


@cache
def _by_ranks(ranks: tuple[int, ...]) -> int:
    groups = [group for size in (2, 3, 4) for group in combinations(ranks, size)]
    fifteens = sum(sum(min(rank, 10) for rank in group) == 15 for group in groups)
    pairs = sum(first == second for first, second in combinations(ranks, 2))
    runs = [len(run) for run in groups if len(run) > 2 and run == tuple(range(run[0], run[0] + len(run)))]
    return 2 * fifteens + 2 * pairs + (4 if 4 in runs else sum(runs))


def _view(cards: Cards, own_crib: bool, scores: tuple[int, int]) -> View:
    """The position as a view. Skunks are off, since a puzzle is judged by the chance of winning alone."""
    return discard_view(Rules(skunk_lines=False), cards, 0, 0 if own_crib else 1, scores)


def _may_trap(view: View) -> bool:
    """A quick check on whether a deal could be a trap, which spares the coach most deals."""
    most = max(points_kept(view.hand, throw) for throw in combinations(view.hand, 2))
    return points_kept(view.hand, medium_discard(view)) < most


def _is_clear(puzzle: Puzzle, least: float, most: float, *, strict: bool) -> bool:
    best, wrong = puzzle.best, [option for option in puzzle.options if not puzzle.is_right(option.cards)]
    points, weights = (POINTS_MARGIN, (0, _MOST_PEGGING)) if strict else (_LESSER_POINTS_MARGIN, (0, 1))
    return (
        bool(wrong)
        and least <= puzzle.cost(wrong[0].cards) <= most
        and all(
            best.points - other.points + (weight - 1) * (best.pegging - other.pegging) >= points
            for other in wrong
            for weight in weights
        )
    )


def _traps(puzzle: Puzzle) -> bool:
    fullest = max(puzzle.options, key=lambda option: option.hand)
    return not (puzzle.is_right(puzzle.tempting.cards) or puzzle.is_right(fullest.cards))
