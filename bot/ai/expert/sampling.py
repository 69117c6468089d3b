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
from bot.ai.stakes import Aim, needs_for

_DEALS = 400
# The pegging tables have no noise, but do not know which cards are gone. This is the share that they get.
_TRUST = 0.5


class Samples:
    """Imagined deals, always the same for one position. The last axis of every array is the deal."""

    def __init__(
        self, position: Position, beliefs: Sequence[Belief], shows: Shows, deals: int = _DEALS
    ) -> None:
        self._position, self._shows = position, shows
        rng = np.random.default_rng(0)
        starter, picks = self._draw(rng, beliefs, deals)
        self._starter, self._crib_luck = starter, rng.random(len(starter))
        self._held = np.array([belief.held[pick] for belief, pick in zip(beliefs, picks, strict=True)])
        self._hands = np.zeros((position.tables.rules.players, len(starter)), np.intp)
        for place, belief, pick in zip(position.others, beliefs, picks, strict=True):
            nobs, flush = rng.random((2, len(pick))) < [belief.nobs[pick], belief.flush[pick]]
            by_rank = position.tables.scoring.show[belief.keeps[pick], shows.ranks[starter]]
            self._hands[place] = by_rank + nobs + position.tables.kept * flush

    def after_throws(self, options: Sequence[Option]) -> Array:
        """The chance of each aim after each of these throws: [aim, throw]."""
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
        return np.array([_steadied(row, [hand, crib, self._lead(lines)], known.T, trust=1) for row in chance])

    def after_plays(self, options: Sequence[Option], ranks: Array) -> Array:
        """The chance of each aim after playing each of these ranks: [aim, rank]."""
        lines = self.lines_for(len(ranks))
        lines.advance(np.repeat(ranks, len(self._starter)))
        chance, _, _ = self._finish(lines, np.zeros(len(lines), np.intp))
        known = np.array([[option.pegging for option in options]])
        return np.array([_steadied(row, [self._lead(lines)], known, _TRUST) for row in chance])

    def lines_for(self, cards: int) -> Lines:
        """The play as it stands in every deal, once for each card that is to be tried."""
        lines = self._position.lines.take(np.zeros(len(self._starter) * cards, np.intp))
        lines.hands[self._position.others] = np.tile(self._held, cards)
        return lines

    def shown_hands(self) -> Array:
        """In the play, the score of each hand: [place, deal]."""
        return self._shown(np.zeros(len(self._starter), np.intp))[0]

    def after_pegging(self, aim: Aim, sides: Sequence[int], points: Array) -> float:
        """The chance of an aim if these sides peg these points in turn: [turn, deal]."""
        needs = np.repeat(np.array(self._position.needs)[:, None], len(self._starter), axis=1)
        shown, crib = self._shown(np.zeros(len(self._starter), np.intp))
        _score(needs, (*sides, *self._position.tables.side_at, -1), (*points, *shown, crib))
        return float(self._chance(aim, needs).mean())

    def _draw(
        self, rng: np.random.Generator, beliefs: Sequence[Belief], deals: int
    ) -> tuple[Array, list[Array]]:
        """Starters and hands, drawn apart and then kept as often as the pack could deal them together."""
        unseen, tries = self._position.unseen(), 4 * deals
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
        kept = np.searchsorted(weights, (np.arange(deals) + 0.5) / deals * weights[-1])
        return starter[kept], [pick[kept] for pick in picks]

    def _finish(self, lines: Lines, throw: Array) -> tuple[Array, Array, Array]:
        """Play and show. Gives our chance of each aim, our hand and the crib in each line."""
        position = self._position
        finish(lines, lambda some, _: pegging.best(some))
        shown, crib = self._shown(throw)
        needs = np.array(position.needs)[:, None] - lines.points
        _score(needs, (*position.tables.side_at, -1), (*shown, crib))
        return np.array([self._chance(aim, needs) for aim in position.aims]), shown[position.place], crib

    def _shown(self, throw: Array) -> tuple[Array, Array]:
        """The score of each place's hand, and of the crib, in each line."""
        position, repeats = self._position, len(throw) // len(self._starter)
        starter, shown = np.tile(self._starter, repeats), np.tile(self._hands, repeats)
        shown[position.place] = self._shows.hand[throw, starter]
        at_most = self._shows.crib.cumsum(axis=2)[throw, starter]
        return shown, (at_most < np.tile(self._crib_luck, repeats)[:, None]).sum(axis=1)

    def _chance(self, aim: Aim, needs: Array) -> Array:
        """Our chance of an aim after the deal, from what each side then needs to get home."""
        side, tables = self._position.side, self._position.tables
        needs = needs + np.array(needs_for(aim, [0] * len(needs), side))[:, None]
        following, order = load(format_of(tables.rules), tables.dealer + 1), tables.next_sides
        first = needs[side] <= 0
        if aim is Aim.SKUNK:
            # Scoring stops when someone is home, so a skunk line that was passed was passed first.
            first &= (np.delete(needs, side, axis=0) > 0).all(axis=0)
        chance: Array = (first == (tables.sign > 0)).astype(float)
        going_on = (needs > 0).all(axis=0)
        chance[going_on] = board.at_deal(following, needs[order][:, going_on], order.index(side))
        return chance

    def _lead(self, lines: Lines) -> Array:
        own = lines.points[self._position.side]
        lead: Array = own - (lines.points.sum(axis=0) - own) / (len(lines.points) - 1)
        return lead


def _score(needs: Array, sides: Sequence[int], points: Sequence[Array]) -> None:
    """Take each side's points off its need in turn, until someone is home."""
    for side, scored in zip(sides, points, strict=True):
        needs[side] -= scored * (needs > 0).all(axis=0)


def _steadied(chance: Array, sampled: Sequence[Array], known: Array, trust: float) -> Array:
    """Each choice's mean chance, corrected by how far its sampled points are from their known averages."""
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
