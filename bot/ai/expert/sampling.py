"""Formats that are not searched: each choice is played out in the same few hundred imagined deals."""

from collections.abc import Sequence

import numpy as np

from bot.ai.expert import board, pegging
from bot.ai.expert.belief import Belief
from bot.ai.expert.counting import Shows
from bot.ai.expert.hands import COPIES, JACK, Array
from bot.ai.expert.lines import Lines, finish
from bot.ai.expert.position import Position
from bot.ai.expert.tables import format_of, load
from bot.ai.options import Option

_DEALS = 400
# The pegging tables have no noise, but do not know which cards are gone. This is the share that they get.
_TRUST = 0.5


class Samples:
    """The same position always imagines the same deals. The last axis of every array is the deal."""

    def __init__(self, position: Position, beliefs: Sequence[Belief], shows: Shows) -> None:
        self._position, self._shows = position, shows
        rng = np.random.default_rng(0)
        starter, picks = self._draw(rng, beliefs)
        self._starter, self._crib_luck = starter, rng.random(len(starter))
        self._held = np.array([belief.held[pick] for belief, pick in zip(beliefs, picks, strict=True)])
        self._hands = np.zeros((position.tables.rules.players, len(starter)), np.intp)
        for place, belief, pick in zip(position.others, beliefs, picks, strict=True):
            nobs, flush = rng.random((2, len(pick))) < [belief.nobs[pick], belief.flush[pick]]
            by_rank = position.tables.scoring.show[belief.keeps[pick], shows.ranks[starter]]
            self._hands[place] = by_rank + nobs + position.tables.kept * flush

    def after_throws(self, options: Sequence[Option]) -> Array:
        """The chance of winning after each of these throws."""
        position, deals = self._position, len(self._starter)
        throw = np.repeat(np.arange(len(options)), deals)
        held = np.insert(np.tile(self._held, len(options)), position.place, self._shows.keeps[throw], axis=0)
        lines = Lines.start(position.tables, held, position.needs)
        lines.points[-1] = heels = 2 * np.tile(self._shows.ranks[self._starter] == JACK, len(options))
        lines.hands *= (playing := heels < position.needs[-1])
        lines.left *= playing
        chance, hand, crib = self._finish(lines, throw)
        lines.points[-1] -= heels
        known = np.array([[option.hand, option.crib, option.pegging] for option in options])
        return _steadied(chance, [hand, crib, self._lead(lines)], known.T, trust=1)

    def after_plays(self, options: Sequence[Option], ranks: Array) -> Array:
        """The chance of winning after playing each of these ranks."""
        position, deals = self._position, len(self._starter)
        lines = position.lines.take(np.zeros(deals * len(ranks), np.intp))
        lines.hands[position.others] = np.tile(self._held, len(ranks))
        lines.advance(np.repeat(ranks, deals))
        chance, _, _ = self._finish(lines, np.zeros(len(lines), np.intp))
        known = np.array([[option.pegging for option in options]])
        return _steadied(chance, [self._lead(lines)], known, _TRUST)

    def _draw(self, rng: np.random.Generator, beliefs: Sequence[Belief]) -> tuple[Array, list[Array]]:
        """Starters and hands, drawn apart and then kept as often as the pack could deal them together."""
        unseen, tries = self._position.unseen(), 4 * _DEALS
        starter = np.arange(tries) % len(self._shows.ranks)
        picks = [rng.choice(len(belief.odds), tries, p=belief.odds) for belief in beliefs]
        parts = [COPIES[belief.held[pick]] for belief, pick in zip(beliefs, picks, strict=True)]
        if self._position.starter is None:
            parts.append(COPIES[1 + self._shows.ranks[starter]])
        # orders[rank, n] is the number of ways to deal n of the unseen cards of a rank, in order.
        factors = np.maximum(unseen[:, None] - np.arange(4 * len(parts)), 0)
        orders = np.hstack([np.ones((len(unseen), 1)), factors.cumprod(axis=1)])
        rank = np.arange(len(unseen))
        together, *apart = (orders[rank, copies].prod(axis=1) for copies in (sum(parts), *parts))
        weights = (together / np.prod(apart, axis=0) + 1e-9).cumsum()
        kept = np.searchsorted(weights, (np.arange(_DEALS) + 0.5) / _DEALS * weights[-1])
        return starter[kept], [pick[kept] for pick in picks]

    def _finish(self, lines: Lines, throw: Array) -> tuple[Array, Array, Array]:
        """Play and show. Gives our chance, our hand and the crib in each line."""
        position, tables = self._position, self._position.tables
        finish(lines, lambda some, _: pegging.best(some))
        repeats = len(lines) // len(self._starter)
        starter, shown = np.tile(self._starter, repeats), np.tile(self._hands, repeats)
        shown[position.place] = self._shows.hand[throw, starter]
        at_most = self._shows.crib.cumsum(axis=2)[throw, starter]
        crib = (at_most < np.tile(self._crib_luck, repeats)[:, None]).sum(axis=1)
        needs = np.array(position.needs)[:, None] - lines.points
        for side, points in zip((*tables.side_at, -1), (*shown, crib), strict=True):
            needs[side] -= points * (needs > 0).all(axis=0)
        following, order = load(format_of(tables.rules), tables.dealer + 1), tables.next_sides
        later = board.at_deal(following, needs[order].clip(1), order.index(position.side))
        won = (needs[position.side] <= 0) == (tables.sign > 0)
        chance = np.where((needs > 0).all(axis=0), later, won)
        return chance, shown[position.place], crib

    def _lead(self, lines: Lines) -> Array:
        own = lines.points[self._position.side]
        lead: Array = own - (lines.points.sum(axis=0) - own) / (len(lines.points) - 1)
        return lead


def _steadied(chance: Array, sampled: Sequence[Array], known: Array, trust: float) -> Array:
    """Each choice's mean chance, less the luck that shows in points whose true averages are known."""
    choices = known.shape[1]
    chance, points = chance.reshape(choices, -1), np.reshape(sampled, (len(sampled), choices, -1))
    spread = (points - points.mean(axis=2, keepdims=True)).reshape(len(sampled), -1)
    per_point = np.linalg.solve(spread @ spread.T + np.eye(len(sampled)), spread @ chance.ravel())
    luck = points.mean(axis=2) - known
    # Luck that all the choices share may be real (the cards seen, or pegging cut short), so it stays.
    luck -= luck.mean(axis=1, keepdims=True)
    mean = chance.mean(axis=1)
    # Points matter less as the result nears a certainty, and not at all to a choice that won every deal.
    most = np.minimum(mean, 1 - mean) / 2
    steady: Array = mean - np.clip(trust * per_point @ luck, -most, most)
    return steady
