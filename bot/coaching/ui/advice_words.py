"""Advice in the asker's own terms, for Discord or for a terminal."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.ai import Advice, Option
from bot.coaching.assumptions import Reading
from bot.coaching.loose import Written
from bot.rules import Card


@dataclass(frozen=True, slots=True)
class Wording:
    """It never shows a suit that the asker left out. An `x` goes by the rank that was assumed for it."""

    reading: Reading
    advice: Advice

    def spell(self, cards: Iterable[Card]) -> str:
        written = self.reading.written
        return " ".join(str(Written(card.rank, written.get(card, card).suit)) for card in cards)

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
