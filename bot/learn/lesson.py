"""The guided game: a real game to 61, which moves only when the learner answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce
from typing import Self

from bot.learn.deals import set_deal
from bot.learn.ideas import TO_COUNT_A_HAND, Idea, ideas_in_hand, ideas_in_news, ideas_in_play
from bot.rules import (
    Card,
    Cards,
    Deal,
    Discard,
    Game,
    Kind,
    Open,
    Phase,
    Play,
    Rules,
    Score,
    Show,
    View,
    apply,
    score_hand,
    view,
)
from bot.rules.cards import count_of
from bot.rules.events import PublicEvent, Shown

LEARNER, COMPUTER = 0, 1
RULES = Rules(target=61, skunk_lines=False)
# The answer that means "go on". Any other is a set of cards, by `answer_for`, or a hand's total.
NEXT = 0
_TOTALS_OFFERED = 4


class LessonStep(Enum):
    WELCOME = auto()
    DISCARD = auto()
    STARTER = auto()
    PLAY = auto()
    FIFTEENS = auto()
    TOTAL = auto()
    COUNTED = auto()
    OVER = auto()


def answer_for(places: Iterable[int]) -> int:
    """The answer that names the cards at these places of `Lesson.cards`."""
    return sum(1 << place for place in places)


@dataclass(frozen=True, slots=True)
class Lesson:
    # Buttons carry it, to tell this lesson from the person's earlier ones.
    tag: int
    answers: tuple[int, ...] = ()
    # The places of the cards that are picked, but are not yet an answer.
    picked: tuple[int, ...] = ()
    step: LessonStep = LessonStep.WELCOME
    # The ideas of earlier steps.
    taught: frozenset[Idea] = frozenset()
    # What the last answer led to at the table.
    news: tuple[PublicEvent, ...] = ()
    # The fifteens that the learner has found in this hand.
    found: tuple[Cards, ...] = ()
    # The cards of a pick that has just failed to be a new fifteen. They are not stored.
    rejected: Cards = ()
    _game: Game = field(default_factory=lambda: apply(Game(RULES), Open(LEARNER)))

    @classmethod
    def replayed(cls, tag: int, answers: Iterable[int]) -> Self:
        return reduce(cls.answered, answers, cls(tag))

    @property
    def view(self) -> View:
        return view(self._game, LEARNER)

    @property
    def is_midway(self) -> bool:
        return self.step not in (LessonStep.WELCOME, LessonStep.OVER)

    @property
    def kept(self) -> Cards:
        return self._game.kept(LEARNER)

    @property
    def cards(self) -> Cards:
        """The cards that the learner can tap at this step, played ones included."""
        if self.step is LessonStep.FIFTEENS and (starter := self.view.starter):
            return (*self.kept, starter)
        return self.kept if self.step in (LessonStep.DISCARD, LessonStep.PLAY) else ()

    @property
    def score(self) -> Score:
        """The true count of the learner's hand, once the starter is turned."""
        starter = self.view.starter
        assert starter is not None
        return score_hand(self.kept, starter)

    @property
    def fifteens(self) -> tuple[Cards, ...]:
        return tuple(combo.cards for combo in self.score.of(Kind.FIFTEEN))

    @property
    def totals(self) -> range:
        """What the learner may say that their hand is worth. The right one changes place with each deal."""
        total = self.score.total
        lowest = total - 2 * min(self._game.deal % _TOTALS_OFFERED, total // 2)
        return range(lowest, lowest + 2 * _TOTALS_OFFERED, 2)

    @property
    def shown(self) -> Shown:
        """The hand or crib that has just been counted."""
        return next(event for event in self.news if isinstance(event, Shown))

    @property
    def ideas(self) -> list[Idea]:
        """What is new at this step. There is more than one only if the screen names them all."""
        match self.step:
            case LessonStep.DISCARD:
                needed = [Idea.OWN_CRIB if self._game.dealer == LEARNER else Idea.THEIR_CRIB]
            case LessonStep.STARTER:
                needed = [Idea.STARTER]
            case LessonStep.PLAY:
                return self._new(ideas_in_news(self.news)) or self._new(ideas_in_play(self.view))[:1]
            case LessonStep.FIFTEENS:
                needed = [Idea.FIFTEENS]
            case LessonStep.TOTAL:
                needed = ideas_in_hand(self.score)
            case LessonStep.COUNTED:
                needed = ideas_in_hand(self.shown.score)
            case LessonStep.OVER:
                needed = [*TO_COUNT_A_HAND, Idea.MAKE_RUN]
            case _:
                needed = []
        return self._new(needed)

    def with_pick(self, place: int, *, wanted: bool) -> Self:
        """Pick a card, or put it back. Cards that reach fifteen are taken as an answer."""
        if self.step not in (LessonStep.DISCARD, LessonStep.FIFTEENS) or place >= len(self.cards):
            return self
        picked = (*(other for other in self.picked if other != place), *([place] if wanted else []))
        if self.step is LessonStep.DISCARD:
            return replace(self, picked=picked[-RULES.discarded :])
        cards = tuple(self.cards[chosen] for chosen in picked)
        if count_of(cards) < 15:
            return replace(self, picked=picked, rejected=())
        after = self.answered(answer_for(picked))
        return replace(self, picked=(), rejected=cards) if after is self else after

    def answered(self, answer: int) -> Self:
        """The next step, or this very lesson if the step has no such answer."""
        cards = tuple(sorted(card for place, card in enumerate(self.cards) if answer >> place & 1))
        legal = self.view.legal
        match self.step:
            case LessonStep.DISCARD if len(cards) == RULES.discarded:
                after = self._at(LessonStep.STARTER, _thrown(self._game, cards))
            case LessonStep.STARTER if self._game.phase is Phase.PLAY:
                after = self._at(LessonStep.PLAY, _computer_plays(self._game))
            case LessonStep.PLAY if len(cards) == 1 and cards[0] in legal:
                after = self._at(LessonStep.PLAY, _computer_plays(apply(self._game, Play(LEARNER, cards[0]))))
            case LessonStep.FIFTEENS if answer == NEXT:
                after = replace(self, step=LessonStep.TOTAL)
            case LessonStep.FIFTEENS if cards in self.fifteens and cards not in self.found:
                after = replace(self, found=(*self.found, cards))
            case LessonStep.TOTAL if answer in self.totals:
                after = self._at(LessonStep.COUNTED, apply(self._game, Show(LEARNER, answer)))
            case LessonStep.WELCOME | LessonStep.STARTER | LessonStep.PLAY | LessonStep.COUNTED if (
                answer == NEXT and not legal
            ):
                after = self._onward()
            case _:
                return self
        taught = self.taught | {*self.ideas}
        return replace(after, answers=(*self.answers, answer), picked=(), rejected=(), taught=taught)

    def _onward(self) -> Self:
        game = self._game
        if game.phase is Phase.OVER:
            return replace(self, step=LessonStep.OVER)
        if game.phase is Phase.DEAL:
            game = _dealt(game, set_deal(game.deal + 1).starter)
            return replace(self, step=LessonStep.DISCARD, _game=game, news=(), found=())
        if game.phase is Phase.SHOW and LEARNER in game.waiting:
            return replace(self, step=LessonStep.FIFTEENS)
        return self._at(LessonStep.COUNTED, apply(game, Show(game.waiting[0])))

    def _at(self, step: LessonStep, game: Game) -> Self:
        return replace(self, step=step, _game=game, news=game.log[len(self._game.log) :])

    def _new(self, ideas: Iterable[Idea]) -> list[Idea]:
        return [idea for idea in dict.fromkeys(ideas) if idea not in self.taught]


def _dealt(game: Game, starter: Card) -> Game:
    cards = set_deal(game.deal + 1)
    game = apply(game, Deal(game.waiting[0], (cards.learner, cards.computer), None, starter))
    return apply(game, Discard(COMPUTER, cards.computer[: RULES.discarded]))


def _thrown(game: Game, cards: Cards) -> Game:
    """The game after the learner's throw, dealt again because a deal fixes its starter."""
    assert game.before_deal is not None
    starter = set_deal(game.deal).starter_after(cards, own_crib=game.dealer == LEARNER)
    return apply(_dealt(game.before_deal, starter), Discard(LEARNER, cards))


def _computer_plays(game: Game) -> Game:
    while game.phase is Phase.PLAY and COMPUTER in game.waiting:
        legal = view(game, COMPUTER).legal
        game = apply(game, Play(COMPUTER, min(legal, key=set_deal(game.deal).computer.index)))
    return game
