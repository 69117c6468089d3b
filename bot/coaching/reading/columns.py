"""A whole position in one line, as cribbage columns write it: `83-64* 3-5-10-10 (7-9) cut Q, play: 4`."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.coaching.reading.asking import Asking, Crib
from bot.coaching.reading.loose import Writing, Written
from bot.coaching.reading.prose import THREW
from bot.coaching.reading.starter import named_starter
from bot.rules.errors import BadOptions
from bot.rules.parsing import plain_text

_THEM = "them|they|he|him|she|her|opp|opponent"
_WHO = rf"\b(?:me|i|you|we|us|{_THEM})(?: ha(?:ve|s))?:? "
# No dash or stroke may join the two numbers to other cards. If the first says whose it is, so may the second.
_SCORES = re.compile(
    rf"(?:\bscores?(?: is| was)?:? ?)?\(?(?P<whose>{_WHO})?(?<![\w*/–-])\*?(?P<first>\d{{1,3}})\*?"
    rf"(?: ?[–—:/-] ?| (?:to|vs?\.?) |(?(whose),? (?={_WHO})|(?!)))"
    rf"(?:{_WHO})?\*?(?P<second>\d{{1,3}})\*?(?![\w*♣♦♥♠/–-])\)?",
    re.IGNORECASE,
)
_ROLE = r"\b(?:dealer|pone|non[ -]dealer)(?: has| is(?: at| on)?| at| on)?:? "
_BY_ROLE = re.compile(
    rf"{_ROLE}(?P<first>\d{{1,3}})\*?[,;]? {_ROLE}(?P<second>\d{{1,3}})\b\*?", re.IGNORECASE
)
_TIED = re.compile(
    r"\b(?:both|tied|level) (?:at|on) (\d{2,3})\b|\b(\d{2,3})[ -](?:all|each)\b(?! \w+s\b)", re.IGNORECASE
)
_AHEAD_OR_BEHIND = re.compile(
    rf"\b(?:(?:(?P<them>{_THEM})|i|we|you)(?:['’](?:m|re|s)| am| are| is)? )?"
    r"(?:(?P<ahead>ahead|up|lead(?:s|ing)?|winning)|behind|down|trail(?:s|ing)?|losing),? "
    r"(\*?\d{1,3}\*?)(?: ?[–—-] ?| to )(\*?\d{1,3}\*?)(?![\w*♣♦♥♠/–-])",
    re.IGNORECASE,
)
_PLAY = re.compile(
    rf"\b(?:(?:the )?(?:play|pegging):|played\b|(?=(?:i|you|pone|{_THEM}) (?:led|leads|played|plays)\b))",
    re.IGNORECASE,
)


class WrittenHand(NamedTuple):
    """A question's cards by their part. The `bracketed` ones may be thrown, or the starter."""

    held: Writing
    thrown: list[Written]
    starter: list[Written]
    bracketed: list[Written]


def with_scores(asking: Asking, text: str) -> Asking:
    """Two scores, the asker's first unless words say otherwise. A star marks the dealer's."""
    if not text.strip():
        return asking
    text = _with_plain_scores(text)
    found = re.findall(r"(\*?)([0-9]+)(\*?)", text)
    if len(found) != 2 or any(len(number) > 3 for _, number, _ in found):
        raise BadOptions("Give two scores, yours first, like 96-104.")
    by_role = _BY_ROLE.search(text)
    first = by_role[0] if by_role else text
    if re.match("pone|non" if by_role else rf"\W*(?:scores?\W*)?(?:{_THEM})", first.lower()):
        found.reverse()
    scores = int(found[0][1]), int(found[1][1])
    if asking.scores not in ((0, 0), scores):
        raise BadOptions("That gives the scores twice, and they differ. Give them once.")
    if by_role:
        return replace(asking, scores=scores, scores_by_role=True)
    starred = {crib for crib, score in zip((Crib.MINE, Crib.THEIRS), found, strict=True) if "*" in score}
    # In pairs, a star does not say which partner deals.
    starred -= {Crib.MINE} if asking.crib is Crib.PARTNERS else set()
    return replace(asking, scores=scores).with_crib(starred)


def without_scores_or_play(asking: Asking) -> Asking:
    """The question, with any scores and cards played moved out of its `cards`."""
    cards, *played = _PLAY.split(_with_plain_scores(plain_text(asking.cards)), maxsplit=1)
    if played and asking.played:
        raise BadOptions("That gives the cards played twice. Give them once.")
    for found in (*_BY_ROLE.finditer(cards), *_SCORES.finditer(cards)):
        # Numbers up to 10 are cards, unless something marks them as scores.
        marked = re.search(rf"\*|score| to |{_THEM}", found[0].lower())
        if marked or max(map(int, found.group("first", "second"))) > 10:
            asking, cards = with_scores(asking, found[0]), cards.replace(found[0], " ", 1)
            break
    return replace(asking, cards=cards, played=asking.played or "".join(played))


def _with_plain_scores(text: str) -> str:
    """Rewrite scores that say who is ahead, with the asker's first.

    >>> _with_plain_scores("trailing 110*-95"), _with_plain_scores("115 all")
    ('95-110*', '115-115')
    """

    def in_order(found: re.Match[str]) -> str:
        low, high = sorted(found.groups()[-2:], key=lambda score: int(score.strip("*")))
        if int(high.strip("*")) <= 10:
            return found[0]
        return f"{high}-{low}" if bool(found["ahead"]) != bool(found["them"]) else f"{low}-{high}"

    def twice(found: re.Match[str]) -> str:
        score = found[1] or found[2]
        return f"{score}-{score}" if int(score) > 10 else found[0]

    return _AHEAD_OR_BEHIND.sub(in_order, _TIED.sub(twice, text))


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
