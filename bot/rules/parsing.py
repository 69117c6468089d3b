"""Reading cards as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.cards import CLUBS, DIAMONDS, HEARTS, PACK, SPADES, Card, Cards, rank_label, spell
from bot.rules.errors import AmbiguousCard, NotYourCard, UnreadableCards, WrongCards

MAX_TEXT = 400
_HOW = "Type a rank and a suit, like 5h, 10♦ or jack of clubs."

_RANK_NAMES = (
    "a ace", "2 two deuce", "3 three trey", "4 four", "5 five", "6 six", "7 seven", "8 eight", "9 nine",
    "10 t ten 🔟 keycap_ten", "j jack knave", "q queen", "k king",
)  # fmt: skip
_SUIT_NAMES = {
    CLUBS: "c club clubs ♣ ♧",
    DIAMONDS: "d diamond diamonds ♦ ♢",
    HEARTS: "h heart hearts ♥ ♡ ❤",
    SPADES: "s spade spades ♠ ♤",
}
RANKS = {name: rank for rank, names in enumerate(_RANK_NAMES, 1) for name in names.split()}
SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()}
_NAMES = "|".join(sorted([*RANKS, *SUITS], key=len, reverse=True))
_TOKEN = re.compile(rf"""(?P<gap>[\s,;:./|+&_()\[\]'"“”‘’`*·–—-]+|\b(?:and|the)\b)|of|(?P<name>{_NAMES})""")
# Without this, "fives" would be read as the five of spades.
_PLURAL = re.compile(rf"\b(?:{'|'.join(name for name in RANKS if len(name) > 2)})s\b")
# The s of "the 2 of ♦s", which is no spade.
_PLURAL_SYMBOL = re.compile(r"(?<=[♣♧♦♢♥♡❤♠♤])['’]?s\b", re.IGNORECASE)
_INVISIBLE = "\ufe0e\ufe0f\u20e3\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_SUIT_BLOCKS = {SPADES: 0x1F0A0, HEARTS: 0x1F0B0, DIAMONDS: 0x1F0C0, CLUBS: 0x1F0D0}
# Unicode's playing cards have a knight between the jack and the queen.
_PLAIN: dict[int, str | None] = {
    **{_SUIT_BLOCKS[card.suit] + card.rank + (card.rank > 11): f" {card.code} " for card in PACK},
    **dict.fromkeys(map(ord, _INVISIBLE)),
}


class _Piece(NamedTuple):
    """A rank, a suit or both, and the number of the word that it stands in."""

    rank: int | None
    suit: int | None
    word: int


def parse_cards(text: str) -> Cards:
    """The cards that the text names, in order. Raises a `RuleError`, which is a `ValueError`.

    >>> [card.code for card in parse_cards("10h, jack of spades")]
    ['TH', 'JS']
    """
    cards = []
    for rank, suit in _read(text):
        if suit is None:
            raise UnreadableCards(f"The {rank_label(rank)} needs a suit. {_HOW}")
        cards.append(Card(rank, suit))
    return distinct(cards)


def pick_cards(text: str, held: Sequence[Card]) -> Cards:
    """The cards of a hand that the text names. A bare rank will do where it leaves no choice.

    >>> [card.code for card in pick_cards("k", held=parse_cards("5c 5d kh"))]
    ['KH']
    """
    named = _read(text)
    exact = distinct([Card(rank, suit) for rank, suit in named if suit is not None])
    for card in exact:
        if card not in held:
            raise NotYourCard(f"You don't hold {card}. Your cards are {spell(held)}.")
    bare = [rank for rank, suit in named if suit is None]
    picked = list(exact)
    for rank in dict.fromkeys(bare):
        fits = [card for card in held if card.rank == rank and card not in exact]
        if len(fits) > bare.count(rank):
            raise AmbiguousCard(f"Which {rank_label(rank)}? You hold {spell(fits)}, so add the suit.")
        if len(fits) < bare.count(rank):
            other = "other " if any(card.rank == rank for card in held) else ""
            raise NotYourCard(f"You hold no {other}{rank_label(rank)}. Your cards are {spell(held)}.")
        picked += fits
    return tuple(picked)


def distinct(cards: Sequence[Card]) -> Cards:
    """The cards as a tuple. Raises `WrongCards` if one is there twice."""
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise WrongCards(f"{twice} is there twice, and a pack has only one. Name each card once.")
    return tuple(cards)


def plain_text(text: str) -> str:
    """The text with wide letters and card characters spelled plainly, and invisible ones left out."""
    if len(text) > MAX_TEXT:
        raise UnreadableCards(f"That is over {MAX_TEXT} characters. {_HOW}")
    return _PLURAL_SYMBOL.sub("", unicodedata.normalize("NFKC", text).translate(_PLAIN))


def _read(text: str) -> list[tuple[int, int | None]]:
    # Halves join within a word first, so that "5 h6" is a five and the six of hearts.
    pieces = _join(_join(_pieces(text), across_words=False), across_words=True)
    if not pieces:
        raise UnreadableCards(f"That names no card. {_HOW}")
    named = [(piece.rank, piece.suit) for piece in pieces if piece.rank is not None]
    if len(named) < len(pieces):
        raise UnreadableCards(f"I can't read that as cards. {_HOW}")
    return named


def _pieces(text: str) -> list[_Piece]:
    text = plain_text(text).lower()
    pieces, word, position = [], 0, 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None or _PLURAL.match(text, position):
            raise UnreadableCards(f"I can't read that as cards. {_HOW}")
        if token["gap"]:
            word += 1
        elif name := token["name"]:
            pieces.append(_Piece(RANKS.get(name), SUITS.get(name), word))
        position = token.end()
    return pieces


def _join(pieces: list[_Piece], *, across_words: bool) -> list[_Piece]:
    joined: list[_Piece] = []
    for piece in pieces:
        if joined and (across_words or joined[-1].word == piece.word):
            last = joined[-1]
            if last.suit is None and piece.rank is None:
                joined[-1] = last._replace(suit=piece.suit)
                continue
            if last.rank is None and piece.suit is None:
                joined[-1] = last._replace(rank=piece.rank)
                continue
        joined.append(piece)
    return joined
