"""The two-player play: a search to the end of the deal, over every hand that the other player may hold.

The other player follows the pegging tables, leaning as the score tells them to. We choose once for all the
lines in which we have seen the same cards, so the search never acts on what it could not know.
"""

from dataclasses import dataclass

import numpy as np

from bot.ai.expert import board, pegging
from bot.ai.expert.belief import Belief, thinned
from bot.ai.expert.counting import Shows
from bot.ai.expert.hands import GO, MOVES, Array
from bot.ai.expert.lines import Lines
from bot.ai.expert.position import Position
from bot.ai.expert.rival import attack_by_show
from bot.ai.expert.tables import SCORES
from bot.ai.pausing import give_way

_FLUSH = 4
_DOUBT = 0.18
_UNLIKELY = 0.08  # a reply with lower odds is not followed
_CLOSE = 0.6  # a later card of ours that the tables put further behind the best is not followed
_PEGGING_RANGE = 8  # with this few holes to go, points are a poor guide


@dataclass(slots=True)
class _Branches:
    lines: Lines
    hand: Array  # which of the belief's hands the other player was given
    odds: Array
    seen: Array  # the moves so far, as the digits of one number that begins with 1

    def take(self, which: Array) -> "_Branches":
        return _Branches(self.lines.take(which), self.hand[which], self.odds[which], self.seen[which])

    def advance(self, move: Array) -> None:
        self.lines.advance(move)
        self.seen = self.seen * MOVES + move


class PlaySearch:
    def __init__(self, position: Position, belief: Belief, shows: Shows) -> None:
        self._position, self._belief = position, belief
        self._own_show = int(shows.hand[0, 0])
        self._their_show = position.tables.scoring.show[belief.keeps, shows.ranks[0]]
        self._races = races = position.races()
        ours, theirs = (
            attack_by_show(position.tables, place, races) for place in (position.place, 1 - position.place)
        )
        self._our_attack, self._their_attack = ours[self._own_show], theirs
        self._margin = _CLOSE if min(position.needs) > _PEGGING_RANGE else 5 * _CLOSE
        # Each choice that was made for us: the moves before it, as in `_Branches.seen`, and the card.
        self._chosen: list[tuple[Array, Array]] = []
        after = np.array([board.after_deal(position.tables, *race.needs) for race in races])
        self._before_crib = board.with_more(after, shows.crib[0, 0], axis=2)

    def chances(self, ranks: Array) -> Array:
        """The chance of each aim after playing each of these ranks: [aim, rank]."""
        if self._position.played(self._position.place):
            return self._chances(ranks)
        # From our first card the branches take up to 20 MB, so those cards are searched one at a time.
        return np.concatenate([self._chances(rank) for rank in ranks[:, None]], axis=1)

    def next_move(self, lines: Lines, seen: Array, their_show: Array, luck: Array) -> Array:
        """After `chances`: each line's move as the search took it, where `luck` from 0 to 1 picks theirs."""
        if lines.turn != self._position.place:
            options, attack = lines.options(), self._their_attack.take(their_show, mode="clip")
            slot = (pegging.odds(lines, options, attack, _DOUBT).cumsum(axis=0) < luck).sum(axis=0)
            move: Array = options[
                np.minimum(slot, (options != GO).sum(axis=0) - 1).clip(0), np.arange(len(lines))
            ]
            return move
        move = pegging.best(lines, self._our_attack)
        for before, card in self._chosen:
            at = np.searchsorted(before, seen).clip(max=len(before) - 1)
            move = np.where(before[at] == seen, card[at], move)
        return move

    def _chances(self, ranks: Array) -> Array:
        give_way()
        hand, odds = thinned(self._belief.odds)
        cases = len(ranks) * len(hand)
        lines = self._position.lines.take(np.zeros(cases, np.intp))
        hand = np.tile(hand, len(ranks))
        lines.hands[1 - lines.turn] = self._belief.held[hand]
        branches = _Branches(lines, hand, np.tile(odds, len(ranks)), np.ones(cases, np.int64))
        branches.advance(np.repeat(ranks, len(odds)))
        chance: Array = self._value(branches).reshape(-1, len(ranks), len(odds)) @ odds
        return chance

    def _value(self, branches: _Branches) -> Array:
        """Our chance of each aim in each branch: [aim, branch]."""
        lines = branches.lines
        while 2 * np.count_nonzero(lines.left) > len(lines):
            move, second = lines.options(2)
            choosing = np.flatnonzero(second != GO)
            if len(choosing):
                turn = self._our_turn if lines.turn == self._position.place else self._their_turn
                return turn(branches, lines.options(pegging.widest(lines)), choosing)
            branches.advance(move)
        value = self._at_the_show(branches)
        if len(live := np.flatnonzero(lines.left)):
            value[:, live] = self._value(branches.take(live))
        return value

    def _our_turn(self, branches: _Branches, options: Array, choosing: Array) -> Array:
        worth = pegging.worth(branches.lines.take(choosing), options[:, choosing], self._our_attack)
        allowed = np.zeros(options.shape, bool)
        allowed[0] = True
        allowed[:, choosing] = worth >= worth.max(axis=0) - self._margin
        slot, parent = np.nonzero(allowed)
        children = branches.take(parent)
        children.advance(options[slot, parent])
        chances = self._value(children)
        values, child = np.full(options.shape, -1.0), np.zeros(options.shape, np.intp)
        values[slot, parent], child[slot, parent] = self._position.weights @ chances, np.arange(len(slot))
        seen, first, alike = np.unique(branches.seen[choosing], return_index=True, return_inverse=True)
        totals = [np.bincount(alike, row) for row in values[:, choosing] * branches.odds[choosing]]
        best, chosen = np.argmax(totals, axis=0), child[0]
        self._chosen.append((seen, options[best, choosing[first]]))
        chosen[choosing] = child[best[alike], choosing]
        value: Array = chances.take(chosen, axis=1)
        return value

    def _their_turn(self, branches: _Branches, options: Array, choosing: Array) -> Array:
        attack = self._their_attack[self._their_show[branches.hand[choosing]]]
        likely = pegging.odds(branches.lines.take(choosing), options[:, choosing], attack, _DOUBT)
        likely *= likely > _UNLIKELY
        odds = np.zeros(options.shape)
        odds[0] = 1
        odds[:, choosing] = likely / likely.sum(axis=0)
        slot, parent = np.nonzero(odds)
        share = odds[slot, parent]
        children = branches.take(parent)
        children.odds *= share
        children.advance(options[slot, parent])
        return np.array([np.bincount(parent, share * chance) for chance in self._value(children)])

    def _at_the_show(self, branches: _Branches) -> Array:
        position, hand = self._position, branches.hand
        pone, dealer = np.minimum(branches.lines.points, SCORES)
        width = self._before_crib.shape[2]
        table = self._before_crib.reshape(len(self._races), -1)
        own_step, their_step = (1, width) if position.place else (width, 1)
        cell = pone * width + dealer + self._own_show * own_step + self._their_show[hand] * their_step
        plain = table.take(cell, axis=1)
        chance: Array = plain + self._belief.nobs[hand] * (table.take(cell + their_step, axis=1) - plain)
        chance += self._belief.flush[hand] * (table.take(cell + _FLUSH * their_step, axis=1) - plain)
        for row, ((pone_needs, dealer_needs), _) in zip(chance, self._races, strict=True):
            row[dealer >= dealer_needs] = 0
            if pone_needs < position.needs[0]:
                # The play stops when someone is home, so a skunk line that was passed was passed first.
                row[pone >= pone_needs] = 1
        return 1 - chance if position.place else chance
