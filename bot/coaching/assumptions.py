"""Making whole cards of a loosely written hand, and saying what had to be assumed.

>>> shown = read_shown("5-5-x-x cut 5")
>>> shown.score.total, shown.spell(shown.cards)
(20, '5 5 x x')
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from bot.coaching.loose import Written, read_loosely
from bot.rules.cards import JACK, KING, QUEEN, Card, Cards, rank_label
from bot.rules.errors import WrongCards
from bot.rules.parsing import distinct
from bot.rules.scoring import Kind, Score, score_hand
from bot.rules.starter import find_starter

_PLURALS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
_SUITS = range(4)
# Ranks above the king count ten, and being two apart they pair and run with nothing.
_LONE_TEN_CARDS = range(KING + 2, KING + 12, 2)


@dataclass(frozen=True, slots=True)
class Reading:
    """Cards with stand-ins for whatever was left out. Show them with `spell`, which hides the stand-ins."""

    cards: Cards
    written: Mapping[Card, Written]
    # A sentence or two for the reader, and empty if every card was given whole.
    assumed: str

    def spell(self, cards: Iterable[Card]) -> str:
        """The cards as they were written: `5 J♥ x`."""
        return " ".join(str(self.written.get(card, card)) for card in cards)


@dataclass(frozen=True, slots=True)
class Counted(Reading):
    """A hand and its count. The stand-in for an `x` is no card of the pack, so it cannot be drawn."""

    starter: Card
    crib: bool
    score: Score

    def __str__(self) -> str:
        return f"{self.spell(self.cards)}, with {self.spell([self.starter])}"


def read_dealt(text: str) -> Reading:
    """Five or six cards to discard from, all real, with suits and ten-cards as unlike as they can be."""
    written = read_loosely(text).cards
    if len(written) not in (5, 6):
        raise WrongCards(f"Give the five or six cards that you were dealt. {_i_read(written)}")
    _check_pack(written)
    tens = _unlike_ten_cards(written)
    # One of each rank comes first, for the x's that share a suit.
    ranks = iter([*Counter(tens), *(Counter(tens) - Counter(set(tens))).elements()])
    whole = {Card(card.rank, card.suit): card for card in written if card.rank and card.suit is not None}
    # In a fixed order, so that the order of writing cannot change the advice.
    for card in sorted(written, key=lambda card: (card.suit is None, card.rank or KING + 1, card.suit)):
        if None in card:
            rank, used = card.rank or next(ranks), Counter(taken.suit for taken in whole)
            free = [suit for suit in _SUITS if Card(rank, suit) not in whole and card.suit in (None, suit)]
            if not free:
                raise WrongCards("I can't make a hand of those ten-cards. Give each x its rank.")
            whole[Card(rank, min(free, key=used.__getitem__))] = card
    notes = ["Suits left out are assumed to make no flush."] * any(card.suit is None for card in written)
    if tens:
        each = "The x is" if len(tens) == 1 else "The x's are"
        notes.append(f"{each} taken as {' '.join(map(rank_label, sorted(tens)))}, to avoid pairs and runs.")
    return Reading(tuple(sorted(whole)), whole, " ".join(notes))


def read_shown(text: str, *, crib: bool = False, five_card: bool = False) -> Counted:
    """Count a hand and its starter. What was left out scores only if it must, like nobs with four jacks."""
    writing = read_loosely(text)
    crib = crib or writing.says("crib|box")
    written, size = list(writing.cards), 3 if five_card and not crib else 4
    if len(written) != size + 1:
        raise WrongCards(f"Name {size + 1} cards, with the starter last or in brackets. {_i_read(written)}")
    _check_pack(written)
    written.append(written.pop(find_starter(writing.gaps)))
    nobs = writing.says("k?nobs?|nibs")
    *hand, starter = cards = _plainest_suits(written, nobs=nobs)
    score = score_hand(hand, starter, crib)
    if nobs and not score.of(Kind.NOBS):
        raise WrongCards("Nobs takes the jack of the starter's suit in the hand, and these cards have none.")
    assumed = _assumed(written, score)
    return Counted(tuple(hand), dict(zip(cards, written, strict=True)), assumed, starter, crib, score)


def _i_read(written: Sequence[Written]) -> str:
    return f"I read {len(written)}: {' '.join(map(str, written[:8]))}{' …' * (len(written) > 8)}."


def _check_pack(written: Sequence[Written]) -> None:
    distinct([Card(rank, suit) for rank, suit in written if rank and suit is not None])
    for rank, times in Counter(card.rank for card in written).items():
        if rank and times > len(_SUITS):
            plural = _PLURALS.split()[rank - 1]
            raise WrongCards(f"That is {times} of a kind, and a pack has four {plural}. Check the cards.")


def _plainest_suits(written: Sequence[Written], *, nobs: bool) -> Cards:
    """The hand, starter last, with the shortest flush that it can have, and nobs only if asked or forced."""
    tens = iter(_LONE_TEN_CARDS)
    ranks = [card.rank or next(tens) for card in written]

    def extras(cards: Cards) -> tuple[bool, bool, bool]:
        *hand, starter = cards
        flush = len({card.suit for card in hand}) == 1
        return (Card(JACK, starter.suit) in hand) != nobs, flush, flush and starter.suit == hand[0].suit

    choices = product(*(_SUITS if card.suit is None else (card.suit,) for card in written))
    hands = (tuple(map(Card, ranks, suits)) for suits in choices)
    return min((cards for cards in hands if len(set(cards)) == len(cards)), key=extras)


def _assumed(written: Sequence[Written], score: Score) -> str:
    absent = []
    if any(card.suit is None for card in written):
        flush = score.of(Kind.FLUSH)
        if not flush:
            absent.append("no flush")
        elif written[-1].suit is None and len(flush[0].cards) < len(written):
            absent.append("a starter of another suit")
    if any(None in card for card in written) and not score.of(Kind.NOBS):
        absent.append("no nobs")
    if any(card.rank is None for card in written):
        absent.append("no pair or run with an x")
    return f"Assumed: {', '.join(absent)}." if absent else ""


def _unlike_ten_cards(written: Sequence[Written]) -> tuple[int, ...]:
    """Ranks for the x's, with the fewest pairs, then runs, then jacks, then ranks that nearly run."""
    given = [card.rank for card in written if card.rank]

    def likeness(tens: tuple[int, ...]) -> tuple[int, ...]:
        ranks = Counter([*given, *tens])
        pairs = sum(times * (times - 1) for times in ranks.values())
        runs = sum(rank + 1 in ranks and rank + 2 in ranks for rank in ranks)
        near = sum(rank + step in ranks for rank in ranks for step in (1, 2))
        return pairs, runs, tens.count(JACK), near

    choices = combinations_with_replacement((KING, QUEEN, 10, JACK), len(written) - len(given))
    return min(choices, key=likeness)
