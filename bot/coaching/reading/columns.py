"""A whole position in one line, as cribbage columns write it: `83-64* 3-5-10-10 (7-9) cut Q, play: 4`."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.coaching.reading.asking import THEM, Asking
from bot.coaching.reading.loose import Writing, Written
from bot.coaching.reading.prose import THREW
from bot.coaching.reading.scores import with_plain_scores, without_scores
from bot.coaching.reading.starter import named_starter
from bot.rules.errors import BadOptions
from bot.rules.parsing import plain_text

_PLAY = re.compile(
    rf"\b(?:(?:the )?(?:play|pegging):|played\b|(?=(?:i|you|pone|{THEM}) (?:led|leads|played|plays)\b))",
    re.IGNORECASE,
)


class WrittenHand(NamedTuple):
    """A question's cards by their part. The `bracketed` ones may be thrown, or the starter."""

    held: Writing
    thrown: list[Written]
    starter: list[Written]
    bracketed: list[Written]


def without_scores_or_play(asking: Asking) -> Asking:
    """The question, with any scores and cards played moved out of its `cards`."""
    cards, *played = _PLAY.split(with_plain_scores(plain_text(asking.cards)), maxsplit=1)
    if played and asking.played:
        raise BadOptions("That gives the cards played twice. Give them once.")
    asking, cards = without_scores(asking, cards)
    return replace(asking, cards=cards, played=asking.played or "".join(played))


def hand_of(writing: Writing) -> WrittenHand:
    """Sort cards into held, thrown and starter, by the last word or bracket before each."""
    held: list[Written] = []
    hand, starter = WrittenHand(writing, [], [], []), named_starter(writing.gaps)
    part = held
    for place, (gap, card) in enumerate(zip(writing.gaps, writing.cards, strict=False)):
        if re.search(THREW, gap):
            part = hand.thrown
        elif marks := re.findall(r"[()\[\]]|\b(?:keep|kept|hold|holding|held)\b", gap):
            part = hand.bracketed if marks[-1] in "([" else held
        (hand.starter if starter and place == starter.place else part).append(card)
    if not held:
        return hand._replace(held=writing._replace(cards=tuple(hand.bracketed)), bracketed=[])
    flush = writing.flush and writing.flush._replace(after=min(writing.flush.after, len(held)))
    return hand._replace(held=writing._replace(cards=tuple(held), flush=flush))
