"""Play ahead: what a player has chosen to do in this hand's play, before their turn comes."""

import json
from dataclasses import dataclass
from typing import Self

from bot.rules import Card, Cards, Phase, View, score_play
from bot.rules.cards import from_codes, to_codes
from bot.rules.events import Played, SaidGo


@dataclass(frozen=True, slots=True, repr=False)
class PlayAhead:
    """One player's choices for the coming turns. They are hidden cards, so there is no `repr` to log."""

    # How many events the hand's log had when the player last changed this.
    seen: int = 0
    # Each turn takes the first of these that is still held and fits under 31.
    order: Cards = ()
    # Whether a card that scores comes before the order.
    score_first: bool = False
    # Whether to stop playing ahead once an opponent has scored.
    ask_if_they_score: bool = True

    def card(self, view: View) -> Card | None:
        """The card to play now, or None if the player must be asked. A tie between scoring cards is settled
        by `order`, or else left to the player."""
        if view.phase is not Phase.PLAY or not view.legal or self.stopped(view):
            return None
        best = best_scorers(view) if self.score_first else ()
        if chosen := [card for card in self.order if card in (best or view.legal)]:
            return chosen[0]
        # Suits count for nothing in the play, so cards of one rank are one choice.
        return best[0] if len({card.rank for card in best}) == 1 else None

    def stopped(self, view: View) -> bool:
        """Whether an opponent has scored since the player last looked, and they want to be asked."""
        assert view.seat is not None
        opponents = view.rules.opponents_of(view.seat)
        return self.ask_if_they_score and any(
            event.seat in opponents and not isinstance(event, SaidGo) and event.points
            for event in view.log[self.seen :]
        )

    def played(self, view: View) -> Cards:
        """The player's cards that have gone down since they last looked."""
        since = view.log[self.seen :]
        return tuple(event.card for event in since if isinstance(event, Played) and event.seat == view.seat)

    def dump(self) -> str:
        """The JSON that is stored with the seat. Its keys must not change."""
        stored = {"seen": self.seen, "order": to_codes(self.order)}
        return json.dumps(stored | {"score": self.score_first, "ask": self.ask_if_they_score})

    @classmethod
    def load(cls, text: str) -> Self:
        stored = json.loads(text)
        return cls(stored["seen"], from_codes(stored["order"]), stored["score"], stored["ask"])


def best_scorers(view: View) -> Cards:
    """The legal cards that peg the most by a fifteen, 31, pair or run. Empty if none pegs."""
    points = {card: score_play((*view.pile, card)).total for card in view.legal}
    most = max(points.values(), default=0)
    return tuple(card for card in points if points[card] == most) if most else ()
