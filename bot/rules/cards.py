"""Cards and the pack."""

from collections.abc import Iterable
from typing import NamedTuple

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

RANK_CODES = "A23456789TJQK"
SUIT_CODES = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"


def rank_label(rank: int) -> str:
    """A rank as printed on a card."""
    return "10" if rank == 10 else RANK_CODES[rank - 1]


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king) and a suit from 0 to 3 (clubs, diamonds, hearts, spades)."""

    rank: int
    suit: int

    @property
    def value(self) -> int:
        """What the card adds to a count: its rank, with 10 for a jack, queen or king."""
        return min(self.rank, 10)

    @property
    def code(self) -> str:
        """The two letters that stand for the card in records and storage, like `TH`."""
        return RANK_CODES[self.rank - 1] + SUIT_CODES[self.suit]

    def __str__(self) -> str:
        return rank_label(self.rank) + SUIT_SYMBOLS[self.suit]


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in range(4))
_BY_CODE = {card.code: card for card in PACK}


def to_codes(cards: Iterable[Card]) -> str:
    """Cards as stored: `5H TD`."""
    return " ".join(card.code for card in cards)


def from_codes(codes: str) -> Cards:
    """The reverse of `to_codes`. For what people type, see `parse_cards`.

    >>> from_codes("TD") == (Card(rank=10, suit=1),)
    True
    """
    return tuple(_BY_CODE[code] for code in codes.split())


def spell(cards: Iterable[Card]) -> str:
    """Cards as shown: `5♥ 10♦`."""
    return " ".join(map(str, cards))


def count_of(cards: Iterable[Card]) -> int:
    """What the cards add up to."""
    return sum(card.value for card in cards)
