"""Advice in the asker's own terms, for Discord or for a terminal."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.ai import Advice, Option
from bot.ai.simple import is_ours
from bot.coaching.reading.loose import Written
from bot.coaching.reading.stand_ins import Reading
from bot.coaching.ui import words
from bot.rules import Card, View


@dataclass(frozen=True, slots=True)
class Wording:
    """It never shows a suit that the asker left out. An `x` goes by the rank that was assumed for it."""

    reading: Reading
    view: View
    advice: Advice

    def spell(self, cards: Iterable[Card]) -> str:
        written = self.reading.written
        return " ".join(str(Written(card.rank, written.get(card, card).suit)) for card in cards)

    @property
    def verb(self) -> str:
        return "play" if self.view.starter else "throw"

    @property
    def headline(self) -> str:
        view, best = self.view, self.spell(self.advice.best.cards)
        if not view.starter:
            return f"{words.whose_crib(view).capitalize()}: throw {best}"
        return f"On {view.count}, play {best}" if view.pile else f"Lead {best}"

    @property
    def question(self) -> str:
        """The position as it was understood."""
        view = self.view
        play = [f"starter {self.spell([view.starter])}", words.whose_crib(view)] if view.starter else []
        return " · ".join([self.spell(view.hand), *play, words.scores(view), words.game(view)])

    @property
    def key(self) -> str:
        figures = "Pegging is the average points still to come," if self.view.starter else ""
        figures = figures or "Hand, crib and pegging are average points. Pegging is"
        estimates = " With these rules the chances are estimates." * self.advice.estimate
        return f"{figures} yours less theirs.{estimates}"

    def crib(self, option: Option) -> float:
        """For or against."""
        return option.crib if is_ours(self.view, self.view.dealer) else -option.crib

    def kept(self, option: Option) -> str:
        return self.spell(card for card in sorted(self.reading.cards) if card not in option.cards)

    @property
    def options(self) -> list[Option]:
        """Best first, and only the best of those that are spelt alike."""
        different: dict[str, Option] = {}
        for option in self.advice.options:
            different.setdefault(self.spell(option.cards), option)
        return [*different.values()]

    @property
    def reason(self) -> str:
        reason = self.advice.reason
        for card in self.reading.cards:
            reason = reason.replace(str(card), self.spell([card]))
        return reason
