"""Reading a hand as books and players write one: suits left out, `x` for a ten-card, and words between.

This only says what was written. `stand_ins` fills in the rest.
"""

import re
import string
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.coaching.reading.prose import NUMBERS, PROSE, SPELLED_RANK, SPELLED_SUIT, SUIT, any_of, tidied
from bot.coaching.reading.starter import STARTER_WORDS
from bot.rules.cards import SUIT_SYMBOLS, rank_label
from bot.rules.errors import RuleError, UnreadableCards
from bot.rules.parsing import RANKS, SUITS, parse_cards

_HOW = "Write ranks, with or without suits, like 5-5-J-Q cut 5 or 5h 5c jd qs 5d."
_LONGEST_QUOTE = 24
_SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


class Written(NamedTuple):
    """A card as far as it was given. With no rank it is `x`, any ten-card."""

    rank: int | None
    suit: int | None

    def __str__(self) -> str:
        suit = "" if self.suit is None else SUIT_SYMBOLS[self.suit]
        return ("x" if self.rank is None else rank_label(self.rank)) + suit


class Flush(NamedTuple):
    """A word like "flush" or "all one suit", and what it says."""

    after: int  # how many cards come before the word
    size: int
    suit: int | None
    all: bool


class Writing(NamedTuple):
    """What was written. `gaps` has the text around the cards, and `notes` tell of guesses."""

    cards: tuple[Written, ...]
    gaps: tuple[str, ...]
    flush: Flush | None = None
    notes: tuple[str, ...] = ()

    def says(self, pattern: str) -> bool:
        return any(re.search(rf"(?<!no )(?<!not )(?<!without )\b(?:{pattern})\b", gap) for gap in self.gaps)

    def with_flush(self) -> tuple[list[Written], str]:
        """Give a flush's suit to the cards before the word, or to all. None of them is the starter."""
        if self.flush is None:
            return [*self.cards], ""
        upto, suits = self.flush.after or len(self.cards), [card.suit for card in self.cards]
        if self.flush.size not in (0, upto):
            raise UnreadableCards("I can't tell which cards make the flush. Give their suits, like 2h 4h.")
        unused = min(range(4), key=suits.count)
        suit = next(suit for suit in (self.flush.suit, *suits[:upto], unused) if suit is not None)
        cards = [card._replace(suit=suit) if card.suit is None else card for card in self.cards[:upto]]
        return [*cards, *self.cards[upto:]], f"I took the flush to be {' '.join(map(str, cards))}."


_ONE_SUIT = (
    r"(?:a )?(?:(?P<size>[345]|three|four|five)(?:[ -]?(?:cards?|point|pt)[ -]|-))?"
    rf"(?:(?P<suit>{SPELLED_SUIT}) )?flush"
    rf"(?: (?:in|of) (?P<in_suit>{SPELLED_SUIT})| (?:for|of) (?P<points>[345]|three|four|five)(?!\d))?"
    r"|(?:all )?(?:(?:of |in )?(?:the )?(?:same|one) suit|suited)"
)
_PUNCTUATION = re.escape(string.punctuation) + "“”‘’«»·•–—…→¿¡、。"
_TOKEN = re.compile(
    rf"\b(?:all (?:of |in )?(?P<all>{SUIT})|(?P<flush>(?:all )?(?:{_ONE_SUIT})))(?![^\W_])"
    r"|(?P<ten_card>\b(?:(?:ten|10|face|court|picture)[ -]?card|face|picture)\b|[x×])"
    rf"|(?P<gap>(?<![^\W_])(?:{PROSE})(?![^\W\d_])|[\s{_PUNCTUATION}])"
    rf"|(?P<plural>\b(?:{SPELLED_RANK})e?s\b)"
    rf"|of|(?P<name>{any_of([*RANKS, *SUITS])}|(?<!\d)1(?!\d))"
)
_SPELLED = re.compile(SPELLED_RANK)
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
    text, notes = tidied(text)
    cards, suits, alls, flush = _marks(text)
    if not cards:
        raise UnreadableCards(f"That names no card. {_HOW}")
    if any(text[card.start : card.end] == "1" for card in cards):
        notes.append("I took 1 as an ace.")
    lone_spade = len(suits) == 1 and re.search(r"\b(?:[234] |(?=\w+['’]))(10|[2-9ajqk])['’]?s\b", text)
    notes += [f"I took “{lone_spade[1].upper()}s” as one spade."] if lone_spade else []
    notes += _give_suits(text, cards, suits)
    notes += [_give_to_all(cards, mark) for mark in alls]
    edges = [0, *(edge for card in cards for edge in (card.start, card.end)), len(text)]
    gaps = tuple(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    written = tuple(Written(card.rank, card.suit) for card in cards)
    return Writing(written, gaps, flush, tuple(filter(None, notes)))


def _marks(text: str) -> tuple[list[_Mark], list[_Mark], list[_Mark], Flush | None]:
    """The ranks, the suits, each phrase like "all hearts", and any word of a flush."""
    cards: list[_Mark] = []
    suits, alls, flush = [], [], None
    word = position = 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None or token["plural"]:
            raise _unreadable(text, position)
        place, name, position = (*token.span(), word), token["name"], token.end()
        if token["all"]:
            alls.append(_Mark(*place, suit=SUITS[token["all"]]))
        elif token["flush"]:
            size, suit = token["size"] or token["points"], token["suit"] or token["in_suit"]
            flush = Flush(len(cards), NUMBERS.get(size, 0), SUITS.get(suit), token[0].startswith("all"))
        elif name in SUITS:
            suits.append(_Mark(*place, suit=SUITS[name]))
        elif name or token["ten_card"]:
            cards.append(_Mark(*place, rank=RANKS.get(name, 1) if name else None))
        word += bool(token["gap"] or token["all"] or token["flush"])
    return cards, suits, alls, flush


def _unreadable(text: str, position: int) -> UnreadableCards:
    """The error for an unreadable word. It quotes only letters, digits or one symbol, so no markup."""
    words = (found[0] for found in _WORD.finditer(text) if found.start() <= position < found.end())
    word = next(words, text[position])[:_LONGEST_QUOTE]
    shown = word if word.isprintable() else f"U+{ord(word[0]):04X}"
    return UnreadableCards(f"I can't read “{shown}” as a card. {_HOW}")


def _give_suits(text: str, cards: list[_Mark], suits: list[_Mark]) -> list[str]:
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
    notes = []
    for index, leads, name in owners:
        # "A 3 6 J of hearts" and "♥ A 3 6 J" are four hearts, but "A 3 6 J♥" is one.
        if len(name) > 1 or (leads and suits_lead and not name.isalpha()):
            notes.append(_share(text, cards, index, 1 if leads else -1))
    for card in cards:
        # Many words, like "cat", can be spelled with ranks and suits.
        word = next((w[0] for w in _WORD.finditer(text) if w.start() <= card.start < w.end()), "")
        mixed = {other.suit is None for other in cards if other.word == card.word} == {True, False}
        if mixed and word.isalpha():
            raise _unreadable(text, card.start)
    return notes


def _share(text: str, cards: list[_Mark], index: int, step: int) -> str:
    """Give a card's suit to the bare ranks next to it, unless that would name a card twice."""
    owner, sharers, separators = cards[index], [], set()
    while 0 <= index + step < len(cards) and cards[index + step].suit is None:
        left, right = sorted((index, index := index + step))
        gap = text[cards[left].end : cards[right].start]
        # The list ends where its separator changes, and at the starter.
        separators |= set() if re.fullmatch(",? (?:and|&) ", gap) else {gap}
        starter = re.search(rf"\b(?:{STARTER_WORDS})[:= ]*$", text[: cards[index].start])
        if len(separators) > 1 or not separators <= {"", " ", ",", ", ", "-", " - "} or starter:
            break
        sharers.append(cards[index])
    ranks = [card.rank for card in (*sharers, *(c for c in cards if c.suit == owner.suit)) if card.rank]
    if not sharers or len(set(ranks)) < len(ranks):
        return ""
    # In "2 3 9 jack of hearts" the last card is written another way, so its suit is its own.
    if _SPELLED.match(text, owner.start) and not any(_SPELLED.match(text, card.start) for card in sharers):
        return f"I took the suit of {Written(owner.rank, owner.suit)} to be that card's alone."
    return _given([owner, *sharers], owner.suit)


def _give_to_all(cards: list[_Mark], phrase: _Mark) -> str:
    """Apply a phrase like "all hearts" to the cards before it, or to those after if it comes first."""
    before = [card for card in cards if card.start < phrase.start and card.suit is None]
    return _given(before or [card for card in cards if card.suit is None], phrase.suit)


def _given(cards: list[_Mark], suit: int | None) -> str:
    """Give the cards a suit, and say so."""
    for card in cards:
        card.suit = suit
    ranks = " ".join(str(Written(card.rank, None)) for card in sorted(cards, key=lambda card: card.start))
    return f"I took {ranks} to be {_SUIT_NAMES[suit or 0]}." if cards else ""
