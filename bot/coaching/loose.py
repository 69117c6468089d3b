"""Reading a hand as books and players write one: suits left out, `x` for a ten-card, and words between.

This only says what was written. `assumptions` fills in the rest.
"""

import re
import string
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.cards import SUIT_SYMBOLS, rank_label
from bot.rules.errors import RuleError, UnreadableCards
from bot.rules.parsing import RANKS, SUITS, parse_cards, plain_text
from bot.rules.starter import STARTER_WORDS

_HOW = "Write ranks, with or without suits, like 5-5-J-Q cut 5 or 5h 5c jd qs 5d."
_LONGEST_QUOTE = 24


class Written(NamedTuple):
    """A card as far as it was given. With no rank it is `x`, any ten-card."""

    rank: int | None
    suit: int | None

    def __str__(self) -> str:
        suit = "" if self.suit is None else SUIT_SYMBOLS[self.suit]
        return ("x" if self.rank is None else rank_label(self.rank)) + suit


class Writing(NamedTuple):
    """`gaps` has the text before each card, and last the text after them all."""

    cards: tuple[Written, ...]
    gaps: tuple[str, ...]

    def says(self, pattern: str) -> bool:
        return any(re.search(rf"(?<!no )(?<!not )(?<!without )\b(?:{pattern})\b", gap) for gap in self.gaps)


def _any_of(names: Iterable[str]) -> str:
    return "|".join(sorted(names, key=len, reverse=True))


_RANK, _SUIT = _any_of(RANKS), _any_of(SUITS)
_SPELLED_RANK = _any_of([name for name in RANKS if len(name) > 2])
_SPELLED_SUIT = _any_of([name for name in SUITS if len(name) > 2])
_PROSE = (
    r"(?:what|it|dealer|opponent)['’]s|(?:no|not|without) (?:a )?(?:flush|k?nobs?|nibs)|k?nobs?|nibs|"
    "(?:mixed|different|no|any) suits?|mixed|off-?suit|unsuited|rainbow|"
    rf"as (?:the )?(?:{STARTER_WORDS})(?= ?(?:$|[,;.?)]))|"
    f"{STARTER_WORDS}|with|w|and|plus|the|an|is|was|are|were|on|in|for|to|i|my|our|your|their|his|her|its?|"
    "have|has|had|hold|holding|held|got|dealt|keep|kept|throw|discard|hand|crib|box|cards?|dealer|pone|"
    "opponents?|whats?|how|many|much|points?|score|count|worth|does|do|this|please"
)
_ONE_SUIT = r"(?:all )?(?:(?:of |in )?(?:the )?(?:same|one) suit|suited|(?:a )?flush)"
_PUNCTUATION = re.escape(string.punctuation) + "“”‘’«»·•–—…→¿¡、。"
_TOKEN = re.compile(
    rf"(?P<all>\b(?:all (?:of |in )?(?P<all_suit>{_SUIT})|(?P<flush_suit>{_SPELLED_SUIT}) flush|{_ONE_SUIT})"
    r"(?![^\W_]))"
    r"|(?P<ten_card>\b(?:(?:ten|10|face|court|picture)[ -]?card|face|picture)\b|[x×])"
    rf"|(?P<gap>(?<![^\W_])(?:{_PROSE})(?![^\W\d_])|[\s{_PUNCTUATION}])"
    rf"|(?P<plural>\b(?:{_SPELLED_RANK})e?s\b)"
    rf"|of|(?P<name>{_any_of([*RANKS, *SUITS])}|(?<!\d)1(?!\d))"
)
_TIMES = {"two": 2, "2": 2, "pair of": 2, "three": 3, "3": 3, "four": 4, "4": 4}
# "three fives" and "two 7s", but not "2 7s", which ends in the seven of spades.
_SEVERAL = re.compile(
    rf"\b(?:a )?(?:({_any_of(_TIMES)}) ({_SPELLED_RANK})e?s"
    r"|(two|three|four|pair of) (10|[2-9ajqkx])['’]?s)\b",
    re.IGNORECASE,
)
# "A" is an article, and no ace, where it opens a phrase that names one card.
_ARTICLE = re.compile(
    rf"(\b(?:{_PROSE}|of):? +a|(?:^|[,;] *)(?:(?-i:a)|a(?= +(?:{_SPELLED_RANK})\b)))"
    rf"(?= +(?:{_RANK}|x|face|picture)(?:[ -]?card| ?(?:{_SUIT}))? *(?:$|[,;.?!)]|\b(?:{_PROSE}|of)\b))",
    re.IGNORECASE,
)
_EMOJI_CODE = re.compile(r":(club|diamond|heart|spade)s?:", re.IGNORECASE)
# A total, as in the heading of our own answer or at the end of a worked problem.
_TOTAL = re.compile(r"^\W*\d+ (?=in the (?:hand|crib)\b)|= ?(?:1[1-9]|2\d)\W*$|\b\d+ (?:points|pts)\W*$")
_WORD = re.compile(r"[^\W_]+")


@dataclass(slots=True)
class _Mark:
    """A card or a suit, and where it stands in the text."""

    start: int
    end: int
    word: int
    rank: int | None = None
    suit: int | None = None


def read_loosely(text: str) -> Writing:
    """The cards that the text names, in order. Raises `UnreadableCards`, naming the word."""
    try:
        whole = tuple(Written(*card) for card in parse_cards(text))
    except RuleError:
        return _read(text)
    # What `parse_cards` can read means what it says there, even where cards spell a word, as in "HAS8".
    with suppress(UnreadableCards):
        if (writing := _read(text)).cards == whole:
            return writing
    return Writing(whole, ("",) * (len(whole) + 1))


def _read(text: str) -> Writing:
    text = _tidied(text)
    cards, suits, alls = _marks(text)
    if not cards:
        raise UnreadableCards(f"That names no card. {_HOW}")
    _give_suits(text, cards, suits)
    for mark in alls:
        _give_to_all(cards, mark)
    edges = [0, *(edge for card in cards for edge in (card.start, card.end)), len(text)]
    gaps = tuple(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return Writing(tuple(Written(card.rank, card.suit) for card in cards), gaps)


def _tidied(text: str) -> str:
    def several(found: re.Match[str]) -> str:
        times, rank = filter(None, found.groups())
        return " ".join([rank] * _TIMES[times.casefold()])

    text = re.sub(r"[^\S\n]+", " ", plain_text(text)).strip()
    text = _EMOJI_CODE.sub(lambda found: SUIT_SYMBOLS[SUITS[found[1].casefold()]], text)
    text = _ARTICLE.sub(lambda found: found[0][:-1], _TOTAL.sub("", text))
    return re.sub(" +", " ", _SEVERAL.sub(several, text)).lower()


def _marks(text: str) -> tuple[list[_Mark], list[_Mark], list[_Mark]]:
    """The ranks, the suits, and each phrase like "all hearts"."""
    cards, suits, alls = [], [], []
    word = position = 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None or token["plural"]:
            raise _unreadable(text, position)
        place, name, position = (*token.span(), word), token["name"], token.end()
        if token["all"]:
            alls.append(_Mark(*place, suit=SUITS.get(token["all_suit"] or token["flush_suit"])))
        elif name in SUITS:
            suits.append(_Mark(*place, suit=SUITS[name]))
        elif name or token["ten_card"]:
            cards.append(_Mark(*place, rank=RANKS.get(name, 1) if name else None))
        word += bool(token["gap"] or token["all"])
    return cards, suits, alls


def _unreadable(text: str, position: int) -> UnreadableCards:
    """Only letters and digits, or one symbol, are quoted, so the message can hold no markup or mention."""
    words = (found[0] for found in _WORD.finditer(text) if found.start() <= position < found.end())
    word = next(words, text[position])[:_LONGEST_QUOTE]
    shown = word if word.isprintable() else f"U+{ord(word[0]):04X}"
    return UnreadableCards(f"I can't read “{shown}” as a card. {_HOW}")


def _give_suits(text: str, cards: list[_Mark], suits: list[_Mark]) -> None:
    """Join each suit to a rank, within its own word if it can be, and then share it along a list."""
    suits_lead = bool(suits) and suits[0].start < cards[0].start and len(suits) < len(cards)
    owners: list[tuple[int, bool, str]] = []
    for same_word in (True, False):
        for suit in list(suits):
            after = sum(card.start < suit.start for card in cards)
            for index in (after, after - 1) if suits_lead else (after - 1, after):
                card = cards[index] if 0 <= index < len(cards) else None
                if card and card.suit is None and (card.word == suit.word or not same_word):
                    card.suit = suit.suit
                    card.start, card.end = min(card.start, suit.start), max(card.end, suit.end)
                    owners.append((index, index == after, text[suit.start : suit.end]))
                    suits.remove(suit)
                    break
    if suits:
        raise _unreadable(text, suits[0].start)
    for index, leads, name in owners:
        # "A 3 6 J of hearts" and "♥ A 3 6 J" are four hearts, but "A 3 6 J♥" is one.
        if len(name) > 1 or (leads and suits_lead and not name.isalpha()):
            _share(text, cards, index, 1 if leads else -1)
    for card in cards:
        # Many words, like "cat", can be spelled with ranks and suits.
        word = next((w[0] for w in _WORD.finditer(text) if w.start() <= card.start < w.end()), "")
        mixed = {other.suit is None for other in cards if other.word == card.word} == {True, False}
        if mixed and word.isalpha():
            raise _unreadable(text, card.start)


def _share(text: str, cards: list[_Mark], index: int, step: int) -> None:
    """Give a card's suit to the bare ranks next to it, unless that would name a card twice."""
    suit, sharers, separators = cards[index].suit, [], set()
    while 0 <= index + step < len(cards) and cards[index + step].suit is None:
        left, right = sorted((index, index := index + step))
        gap = text[cards[left].end : cards[right].start]
        # The list ends where its separator changes, and at the starter.
        separators |= set() if re.fullmatch(",? (?:and|&) ", gap) else {gap}
        starter = re.search(rf"\b(?:{STARTER_WORDS})[:= ]*$", text[: cards[index].start])
        if len(separators) > 1 or not separators <= {"", " ", ",", ", ", "-", " - "} or starter:
            break
        sharers.append(cards[index])
    ranks = [card.rank for card in (*sharers, *(c for c in cards if c.suit == suit)) if card.rank]
    if len(set(ranks)) == len(ranks):
        for card in sharers:
            card.suit = suit


def _give_to_all(cards: list[_Mark], phrase: _Mark) -> None:
    """The phrase is about the cards before it, or the ones after if it comes first."""
    suit = phrase.suit
    if suit is None:
        suit = min(range(4), key=[card.suit for card in cards].count)
    before = [card for card in cards if card.start < phrase.start and card.suit is None]
    for card in before or [card for card in cards if card.suit is None]:
        card.suit = suit
