"""Advice in the asker's own terms, for Discord or for a terminal."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.ai import Advice, Option
from bot.ai.simple import is_ours
from bot.ai.stakes import LINE_TO_HOME
from bot.coaching.reading.loose import Written
from bot.coaching.reading.stand_ins import Reading
from bot.coaching.ui import words
from bot.rules import Card, View


@dataclass(frozen=True, slots=True)
class Understood:
    """A position, with no suit that the asker left out. An `x` goes by the rank that was assumed for it."""

    reading: Reading
    view: View

    def spell(self, cards: Iterable[Card]) -> str:
        written = self.reading.written
        return " ".join(str(Written(card.rank, written.get(card, card).suit)) for card in cards)

    @property
    def question(self) -> str:
        view = self.view
        terms = [self.spell(view.hand)]
        if view.discards:
            terms.append(f"threw {self.spell(view.discards)}")
        if view.starter:
            terms += [f"starter {self.spell([view.starter])}", words.whose_crib(view)]
        return " · ".join([*terms, words.scores(view), words.game(view)])

    @property
    def played(self) -> str:
        return words.plays(self.view, self.spell).removeprefix("-# ")

    @property
    def meaning(self) -> str:
        """A description that tells this reading from others of the same words."""
        view, hand = self.view, self.spell(self.view.hand)
        if view.starter is None:
            return f"What to throw from {hand}" + (f", at {words.scores(view)}" if any(view.scores) else "")
        what = f"What to play on {view.count}" if view.pile else "What to lead"
        return f"{what} from {hand}, {words.whose_crib(view)}" + (f". {self.played}" if self.played else "")


@dataclass(frozen=True, slots=True)
class Wording(Understood):
    """The position with its advice."""

    advice: Advice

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
    def key(self) -> str:
        said = ["Points are averages. Pegging is yours less theirs."]
        if self.view.starter:
            said = ["Pegging is the average to come, yours less theirs."]
        if self.skunk_aim and "skunk" not in self.reason:
            said.append(f"A loser under {self.view.rules.target - LINE_TO_HOME} is skunked.")
        if self.advice.estimate:
            said.append("With these rules the chances are estimates.")
        return " ".join(said)

    def crib(self, option: Option) -> float:
        """The crib's average, which is negative if the crib is theirs."""
        return option.crib if is_ours(self.view, self.view.dealer) else -option.crib

    def kept(self, option: Option) -> str:
        return self.spell(card for card in sorted(self.reading.cards) if card not in option.cards)

    @property
    def options(self) -> list[Option]:
        """The options, best first, keeping only the best of any that are spelt alike."""
        different: dict[str, Option] = {}
        for option in self.advice.options:
            different.setdefault(self.spell(option.cards), option)
        return [*different.values()]

    @property
    def reason(self) -> str:
        return self._as_written(self.advice.reason)

    @property
    def board(self) -> str:
        return self._as_written(self.advice.board)

    @property
    def skunk_aim(self) -> str:
        """`skunk` or `escape` if the choices differ in that chance, and else empty."""
        return words.skunk_chances(self.options)[0]

    def skunk_chance(self, option: Option) -> str:
        aim, percents = words.skunk_chances(self.options)
        return percents[self.options.index(option)] if aim else ""

    def _as_written(self, text: str) -> str:
        for card in self.reading.cards:
            text = text.replace(str(card), self.spell([card]))
        return text
