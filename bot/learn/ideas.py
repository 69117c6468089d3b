"""The ideas of cribbage, and the moments that call for each."""

from collections.abc import Iterable
from enum import Enum, auto

from bot.rules import Kind, Score, View, score_play
from bot.rules.events import CountEnded, PublicEvent


class Idea(Enum):
    OWN_CRIB = auto()
    THEIR_CRIB = auto()
    STARTER = auto()
    # In the play.
    COUNT = auto()
    MAKE_FIFTEEN = auto()
    MAKE_THIRTY_ONE = auto()
    MAKE_PAIR = auto()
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


def ideas_in_play(view: View, news: Iterable[PublicEvent]) -> list[Idea]:
    """What bears on the card that must be chosen now, the most pressing first."""
    if not view.legal:
        return []
    chances = [_TO_MAKE[combo.kind] for card in view.legal for combo in score_play((*view.pile, card)).items]
    went = any(isinstance(event, CountEnded) and event.points for event in news)
    return [Idea.COUNT, *[Idea.GO] * went, *[Idea.TOO_HIGH] * (view.legal != view.hand), *chances]


def ideas_in_hand(score: Score) -> list[Idea]:
    """What it takes to count this hand."""
    return [
        *(_TO_COUNT[combo.kind] for combo in score.items),
        *(Idea.THREE_ALIKE for pair in score.of(Kind.PAIR) if len(pair.cards) > 2),
        *[Idea.DOUBLE_RUN] * (len(score.of(Kind.RUN)) > 1),
    ] or [Idea.NINETEEN]
