"""The ideas of cribbage, and the moments that call for each."""

from collections.abc import Iterable
from enum import Enum, auto

from bot.rules import Kind, Score, View, score_play
from bot.rules.events import CountEnded, Played, PublicEvent, SaidGo


class Idea(Enum):
    OWN_CRIB = auto()
    THEIR_CRIB = auto()
    STARTER = auto()
    # In the play.
    COUNT = auto()
    MAKE_FIFTEEN = auto()
    MAKE_THIRTY_ONE = auto()
    MAKE_PAIR = auto()
    MAKE_THREE_ALIKE = auto()
    MAKE_RUN = auto()
    TOO_HIGH = auto()
    GO = auto()
    # In the show.
    FIFTEENS = auto()
    PAIRS = auto()
    THREE_ALIKE = auto()
    RUNS = auto()
    DOUBLE_RUN = auto()
    FLUSH = auto()
    NOB = auto()
    NINETEEN = auto()


_TO_MAKE = {
    Kind.FIFTEEN: Idea.MAKE_FIFTEEN,
    Kind.THIRTY_ONE: Idea.MAKE_THIRTY_ONE,
    Kind.PAIR: Idea.MAKE_PAIR,
    Kind.RUN: Idea.MAKE_RUN,
}
_TO_COUNT = {
    Kind.FIFTEEN: Idea.FIFTEENS,
    Kind.PAIR: Idea.PAIRS,
    Kind.RUN: Idea.RUNS,
    Kind.FLUSH: Idea.FLUSH,
    Kind.NOBS: Idea.NOB,
}


# What the last screen sums up.
TO_COUNT_A_HAND = (Idea.FIFTEENS, Idea.PAIRS, Idea.THREE_ALIKE, Idea.RUNS, Idea.FLUSH, Idea.NOB)


def ideas_in_news(news: Iterable[PublicEvent]) -> list[Idea]:
    """The ideas needed to follow the cards that have just been played."""
    ideas: list[Idea] = []
    for event in news:
        if isinstance(event, Played):
            # The first idea of the play covers making fifteen.
            ideas += [Idea.COUNT if idea is Idea.MAKE_FIFTEEN else idea for idea in _to_make(event.score)]
        elif isinstance(event, SaidGo) or (isinstance(event, CountEnded) and event.points):
            ideas.append(Idea.GO)
    return ideas


def ideas_in_play(view: View) -> list[Idea]:
    """The ideas that bear on the card to be chosen now, the most pressing first."""
    if not view.legal:
        return []
    ideas = [Idea.COUNT] if view.legal == view.hand else [Idea.COUNT, Idea.TOO_HIGH]
    return ideas + [idea for card in view.legal for idea in _to_make(score_play((*view.pile, card)))]


def ideas_in_hand(score: Score) -> list[Idea]:
    """The ideas needed to count this hand."""
    ideas = [_TO_COUNT[combo.kind] for combo in score.items]
    if _has_three_alike(score):
        ideas.append(Idea.THREE_ALIKE)
    if len(score.of(Kind.RUN)) > 1:
        ideas.append(Idea.DOUBLE_RUN)
    return ideas or [Idea.NINETEEN]


def _to_make(score: Score) -> list[Idea]:
    ideas = [_TO_MAKE[combo.kind] for combo in score.items]
    return [*ideas, Idea.MAKE_THREE_ALIKE] if _has_three_alike(score) else ideas


def _has_three_alike(score: Score) -> bool:
    return any(len(pair.cards) > 2 for pair in score.of(Kind.PAIR))
