"""The cards that the next player could hold, and sentences that count them after each of two cards."""

from collections.abc import Callable, Iterable, Sequence

from bot.ai.reasons.causes import Causes
from bot.ai.reasons.comparison import Comparison, listed
from bot.ai.simple import is_ours, unseen_cards
from bot.rules import Card, Cards, View, score_play
from bot.rules.cards import count_of, rank_label
from bot.rules.events import CountEnded, Played, SaidGo
from bot.rules.scoring import MAX_COUNT

_TEN_CARDS = {10, 11, 12, 13}
_MOST_RANKS_LISTED = 5
_CLEARLY = 1.1  # times as likely

# Given our card and one of theirs, some points or a yes or no.
Measure = Callable[[Card, Card], int]


class Replies:
    """Each sentence is empty unless the better card has `more` such replies, or else fewer."""

    def __init__(self, comparison: Comparison, causes: Causes, seat: int) -> None:
        view = comparison.view
        self._cards = (*comparison.better.cards, *comparison.worse.cards)
        self.who = "your partner" if is_ours(view, seat) else "they"
        self._held = causes.held[seat]
        self._passed_up = _passed_up(view, seat)
        self.possible = _could_hold(view, seat)
        self.of_them = f"of the {len(self.possible)} cards {self.who} could hold"

    def counted(self, test: Measure, does: str, *, more: bool) -> str:
        """Like `Of the 45 cards they could hold, 3 (any 4) would score after the 4♣, against 16…`."""
        card, other = self._cards
        after, instead = self._passing(test, self.possible)
        if _lead(after, instead, more=more) <= 0:
            return ""
        return (
            f"{self.of_them.capitalize()}, {_counted(after)} would {does} after the {card}, "
            f"against {_counted(instead)} after the {other}."
        )

    def scoring(self, points: Measure, does: str, *, more: bool, need: tuple[int, str] | None = None) -> str:
        """A sentence on the replies that score, where the cards differ most or someone needs it."""

        def reaching(least: int) -> Measure:
            return lambda card, reply: points(card, reply) >= least

        levels = sorted({points(card, reply) for card in self._cards for reply in self.possible} - {0})
        if need and (said := self.counted(reaching(need[0]), does.format(f"peg {need[1]}"), more=more)):
            return said
        # Each level counts for the points that it adds to the one below.
        leads = {
            level: (level - below) * _lead(*self._passing(reaching(level), self.possible), more=more)
            for level, below in zip(levels, (0, *levels), strict=False)
        }
        if sum(leads.values()) <= 0:
            return ""
        least = max(leads, key=leads.__getitem__)
        pegs = "score" if least == levels[0] else f"peg {least} or more"
        return self.counted(reaching(least), does.format(pegs), more=more)

    def by_rank(self, points: Measure, what: str, *, more: bool) -> str:
        """A sentence on how likely each scoring reply is, when their number does not decide."""
        card, other = self._cards
        after, instead = (
            [reply for reply in self.possible if points(first, reply) > points(second, reply)]
            for first, second in ((card, other), (other, card))
        )
        if not (likelihood := self.likelihood(after, instead, more=more)):
            return ""
        first, second = f"{what} {ranks(after)}", f"{what.split()[-1]} {ranks(instead)}"
        return f"After the {card} {first}, and after the {other} {second}. {likelihood}"

    def likelihood(self, first: Sequence[Card], second: Sequence[Card], *, more: bool) -> str:
        """A sentence on which of two sets of cards the player is clearly likelier to hold."""
        likely, unlikely = (first, second) if more else (second, first)
        held, instead = (
            sum(self._held[rank] for rank in {card.rank for card in cards}) for cards in (likely, unlikely)
        )
        if held <= _CLEARLY * instead or not (ranks(first) and ranks(second)):
            return ""
        declined = ranks(card for card in self._passed_up if card in unlikely)
        why = f"As {self.who} passed up points with {declined}" if declined else "By how people play"
        are = "they are" if self.who == "they" else "your partner is"
        return f"{why}, {are} {'likelier' if more else 'less likely'} to hold {ranks(first)}."

    def _passing(self, test: Measure, replies: Sequence[Card]) -> tuple[list[Card], list[Card]]:
        after, instead = ([reply for reply in replies if test(card, reply)] for card in self._cards)
        return after, instead


def points_for(pile: Cards) -> int:
    """What the last card pegs, and 0 if it does not fit."""
    return score_play(pile).total if count_of(pile) <= MAX_COUNT else 0


def _lead(after: Sequence[Card], instead: Sequence[Card], *, more: bool) -> int:
    return len(after) - len(instead) if more else len(instead) - len(after)


def _could_hold(view: View, seat: int) -> list[Card]:
    """The unseen cards, less those that the seat would have had to play before a go."""
    count = floor = 0
    for event in view.log:
        if isinstance(event, Played):
            count = event.count
        elif isinstance(event, CountEnded) or (isinstance(event, SaidGo) and event.seat == seat):
            floor = max(floor, MAX_COUNT - count)
    return [card for card in unseen_cards(view) if card.value > floor]


def _passed_up(view: View, seat: int) -> list[Card]:
    """The unseen cards that would have pegged more than one that the seat chose to lay."""
    pile: Cards = ()
    better, unseen = [], unseen_cards(view)
    for event in view.log:
        if isinstance(event, Played):
            if event.seat == seat:
                better += [card for card in unseen if points_for((*pile, card)) > event.score.total]
            pile = (*pile, event.card)
        elif isinstance(event, CountEnded):
            pile = ()
    return better


def ranks(cards: Iterable[Card]) -> str:
    """Like `a 5 or ten-card`. Empty for none, or for too many to read."""
    held = {card.rank for card in cards}
    every_ten = held >= _TEN_CARDS
    names = [rank_label(rank) for rank in sorted(held - _TEN_CARDS if every_ten else held)]
    if every_ten:
        names.append("ten-card")
    if not 0 < len(names) <= _MOST_RANKS_LISTED:
        return ""
    return f"{'an' if names[0] in ('A', '8') else 'a'} {listed(names, 'or')}"


def _counted(cards: Sequence[Card]) -> str:
    """Like `16 (any 5 or ten-card)`."""
    _, _, which = ranks(cards).partition(" ")
    return f"{len(cards)} (any {which})" if which else f"{len(cards) or 'none'}"
