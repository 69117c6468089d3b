"""A seat's view, in the expert's terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from bot.ai.expert import hands
from bot.ai.expert.board import Race
from bot.ai.expert.hands import FULL_PACK, GO, RANKS, Array
from bot.ai.expert.lines import Lines
from bot.ai.expert.tables import FormatTables, format_of, load, side_order
from bot.ai.stakes import Aim, aims, needs_for
from bot.rules import PACK, Card, Cards, View
from bot.rules.cards import JACK
from bot.rules.events import CountEnded, Played, SaidGo


@dataclass(frozen=True)
class Position:
    tables: FormatTables
    place: int
    needs: tuple[int, ...]  # by side: the points still to go
    needs_at_deal: tuple[int, ...]
    dealt: Cards
    discards: Cards
    starter: Card | None
    turns: tuple[Card | None, ...]  # every turn of the play from place 0's lead, with None for a go
    aims: dict[Aim, float]  # each with its worth in wins

    @classmethod
    def of(cls, view: View) -> "Position":
        assert view.seat is not None
        rules, seats = view.rules, view.rules.round_from(view.dealer)
        sides = side_order(rules, view.dealer)
        needs = [rules.target_of(side) - view.scores[side] for side in sides]
        at_deal = needs.copy()
        turns: list[Card | None] = []
        for event in view.log:
            if not isinstance(event, SaidGo):
                at_deal[sides.index(rules.side_of(event.seat))] += event.points
            if isinstance(event, Played):
                turns += [None] * ((seats.index(event.seat) - len(turns)) % rules.players) + [event.card]
            elif isinstance(event, CountEnded) and event.points:
                turns += [None] * rules.players
        at_deal = [min(need, rules.target) for need in at_deal]
        place = seats.index(view.seat)
        if turns:
            turns += [None] * ((place - len(turns)) % rules.players)
        tables, own = load(format_of(rules), view.dealer), (view.dealt, view.discards, view.starter)
        at_stake = aims(rules, needs, tables.side_at[place])
        return cls(tables, place, tuple(needs), tuple(at_deal), *own, tuple(turns), at_stake)

    def races(self, needs: tuple[int, ...] | None = None) -> tuple[Race, ...]:
        """One for each aim, from the scores as they stand or from these needs."""
        needs = needs or self.needs
        return tuple(Race(needs_for(aim, needs, self.side), worth) for aim, worth in self.aims.items())

    @cached_property
    def weights(self) -> Array:
        """The worth of each aim, by which an array of chances by [aim, ...] is added up."""
        return np.array([*self.aims.values()])

    @property
    def side(self) -> int:
        return self.tables.side_at[self.place]

    @property
    def others(self) -> list[int]:
        return [place for place in range(self.tables.rules.players) if place != self.place]

    @property
    def kept(self) -> Cards:
        return tuple(card for card in self.dealt if card not in self.discards)

    def played(self, place: int) -> Cards:
        return tuple(filter(None, self.turns[place :: self.tables.rules.players]))

    @cached_property
    def unseen_cards(self) -> Cards:
        seen = {*self.dealt, self.starter, *self.turns}
        return tuple(card for card in PACK if card not in seen)

    def unseen(self, played_by: int | None = None) -> Array:
        """How many cards of each rank this seat has not seen, or has seen only from that place's hand."""
        theirs = () if played_by is None else self.played(played_by)
        seen = {*self.dealt, self.starter, *self.turns}.difference(theirs)
        counts: Array = FULL_PACK - np.bincount([card.rank - 1 for card in seen if card], minlength=RANKS)
        return counts

    def throws(self) -> list[Cards]:
        return list(combinations(self.dealt, self.tables.rules.discarded))

    def legal_ranks(self) -> Array:
        options = self.lines.options()[:, 0]
        ranks: Array = options[options != GO]
        return ranks

    def replay(self) -> Iterator[tuple[Lines, int]]:
        """The play so far as one line, before each of its moves."""
        lines = self._opening()
        for card in self.turns:
            move = GO if card is None else card.rank - 1
            yield lines, move
            lines.advance(np.array([move]))

    @cached_property
    def lines(self) -> Lines:
        """The play as it stands, with no points yet. Aces stand in for the cards that others still hold."""
        lines = self._opening()
        for card in self.turns:
            lines.advance(np.array([GO if card is None else card.rank - 1]))
        lines.points[:] = 0
        lines.needs = self.needs
        return lines

    def _opening(self) -> Lines:
        keeps = []
        for place in range(self.tables.rules.players):
            known = self.kept if place == self.place else self.played(place)
            keeps.append([hands.number(known + (PACK[0],) * (self.tables.kept - len(known)))])
        lines = Lines.start(self.tables, np.array(keeps), self.needs_at_deal)
        lines.points[-1] = 2 * (self.starter is not None and self.starter.rank == JACK)
        return lines
