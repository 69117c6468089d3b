"""No suit outranks another, so positions that differ only by a swap of suits must get the same answer."""

from dataclasses import replace

from bot.rules import Card, Cards, View
from bot.rules.events import Played, Turned

_SUITS = range(4)


class SuitOrder:
    """Renames a view's suits by the cards seen in each, so that ties and samples fall the same way."""

    def __init__(self, view: View) -> None:
        self._view = view
        laid = [(event.card,) for event in view.log if isinstance(event, Played | Turned)]
        groups = (view.dealt, view.discards, *laid)

        def ranks_seen(suit: int) -> list[list[int]]:
            return [sorted(card.rank for card in group if card.suit == suit) for group in groups]

        self._real_suits = sorted(_SUITS, key=ranks_seen)

    def standard_view(self) -> View:
        """The view with its suits renamed. It is for choosing from, and not for showing."""
        view = self._view
        dealt, discards, hand = map(self.standard, (view.dealt, view.discards, view.hand))
        log = tuple(
            replace(event, card=self._renamed(event.card)) if isinstance(event, Played | Turned) else event
            for event in view.log
        )
        starter, pile = view.starter and self._renamed(view.starter), tuple(map(self._renamed, view.pile))
        return replace(view, dealt=dealt, discards=discards, hand=hand, starter=starter, pile=pile, log=log)

    def standard(self, cards: Cards) -> Cards:
        return tuple(sorted(map(self._renamed, cards)))

    def restored(self, cards: Cards) -> Cards:
        """Cards of the standard view, in their real suits."""
        return tuple(sorted(Card(card.rank, self._real_suits[card.suit]) for card in cards))

    def _renamed(self, card: Card) -> Card:
        return Card(card.rank, self._real_suits.index(card.suit))
