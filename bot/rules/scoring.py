"""Counting a hand, and a card in the play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, product

from bot.rules.cards import JACK, Card, Cards, count_of
from bot.rules.errors import OverThirtyOne, WrongCards
from bot.rules.parsing import distinct

MAX_COUNT = 31
BEST_HAND = 29


class Kind(StrEnum):
    """The ways to score, in the order that they are announced."""

    FIFTEEN = "fifteen"
    THIRTY_ONE = "thirty-one"
    RUN = "run"
    PAIR = "pair"
    FLUSH = "flush"
    NOBS = "nobs"


@dataclass(frozen=True, slots=True)
class Combo:
    """One combination. All the cards of a rank make one `PAIR`, worth 2, 6 or 12."""

    kind: Kind
    cards: Cards
    points: int


@dataclass(frozen=True, slots=True)
class Score:
    """An itemised score."""

    items: tuple[Combo, ...] = ()

    @property
    def total(self) -> int:
        return sum(item.points for item in self.items)

    def of(self, kind: Kind) -> tuple[Combo, ...]:
        return tuple(item for item in self.items if item.kind is kind)


def score_hand(hand: Sequence[Card], starter: Card, crib: bool = False) -> Score:
    """Count four cards (three in the five-card game) with the starter."""
    if len(hand) != 4 and (crib or len(hand) != 3):
        raise WrongCards(f"A hand is four cards and a starter, and that is {len(hand)} and a starter.")
    cards = sorted(distinct([*hand, starter]))
    ranks = _by_rank(cards)
    items = [
        Combo(Kind.FIFTEEN, some, 2)
        for size in range(2, len(cards) + 1)
        for some in combinations(cards, size)
        if count_of(some) == 15
    ]
    items += _runs(ranks)
    items += [_pair(same) for same in ranks.values() if len(same) > 1]
    if len({card.suit for card in hand}) == 1:
        if starter.suit == hand[0].suit:
            items.append(Combo(Kind.FLUSH, tuple(cards), len(cards)))
        elif not crib:
            items.append(Combo(Kind.FLUSH, tuple(sorted(hand)), len(hand)))
    if (nobs := Card(JACK, starter.suit)) in hand:
        items.append(Combo(Kind.NOBS, (nobs,), 1))
    return Score(tuple(items))


def score_play(cards_of_one_count: Sequence[Card]) -> Score:
    """What the last card of a count pegs. The point for a go is not included: it depends on the hands.

    >>> from bot.rules.cards import from_codes
    >>> score_play(from_codes("4C 6D 5H")).total  # fifteen and a run
    5
    """
    pile = distinct(cards_of_one_count)
    count = count_of(pile)
    if count > MAX_COUNT:
        raise OverThirtyOne(f"Those cards add to {count}, and a count may not pass 31.")
    items = []
    if count in (15, MAX_COUNT):
        items.append(Combo(Kind.FIFTEEN if count == 15 else Kind.THIRTY_ONE, pile, 2))
    for size in range(len(pile), 1, -1):
        ranks = {card.rank for card in pile[-size:]}
        if len(ranks) == 1:
            items.append(_pair(pile[-size:]))
            break
        if size >= 3 and len(ranks) == size == max(ranks) - min(ranks) + 1:
            items.append(Combo(Kind.RUN, pile[-size:], size))
            break
    return Score(tuple(items))


def _by_rank(cards: Sequence[Card]) -> dict[int, list[Card]]:
    ranks: dict[int, list[Card]] = {}
    for card in cards:
        ranks.setdefault(card.rank, []).append(card)
    return ranks


def _runs(ranks: dict[int, list[Card]]) -> Iterator[Combo]:
    for low in ranks:
        if low - 1 in ranks:
            continue
        length = 1
        while low + length in ranks:
            length += 1
        if length >= 3:
            for run in product(*(ranks[low + step] for step in range(length))):
                yield Combo(Kind.RUN, run, length)


def _pair(same: Sequence[Card]) -> Combo:
    return Combo(Kind.PAIR, tuple(same), len(same) * (len(same) - 1))
