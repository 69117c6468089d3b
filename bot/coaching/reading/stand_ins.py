"""Whole cards to stand in for those that were written without a suit or a rank."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from bot.coaching.reading.loose import Written
from bot.rules.cards import JACK, KING, QUEEN, Card, Cards, rank_label
from bot.rules.errors import WrongCards
from bot.rules.parsing import distinct

_PLURALS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
_SUITS = range(4)
_NO_FIT = "I can't make a hand of those ten-cards. Give each x its rank."


@dataclass(frozen=True, slots=True)
class Reading:
    """Cards with stand-ins for whatever was left out. Show them with `spell`, which hides the stand-ins."""

    cards: Cards
    written: Mapping[Card, Written]
    # A sentence or two for the reader, and empty if nothing had to be guessed.
    assumed: str

    def spell(self, cards: Iterable[Card]) -> str:
        """The cards as they were written: `5 J♥ x`."""
        return " ".join(str(self.written.get(card, card)) for card in cards)


def i_read(written: Sequence[Written]) -> str:
    return f"I read {len(written)}: {' '.join(map(str, written[:8]))}{' …' * (len(written) > 8)}."


def check_pack(written: Sequence[Written]) -> None:
    distinct(whole_cards(written))
    for rank, times in Counter(card.rank for card in written).items():
        if rank and times > len(_SUITS):
            plural = _PLURALS.split()[rank - 1]
            raise WrongCards(f"That is {times} of a kind, and a pack has four {plural}. Check the cards.")


def whole_cards(written: Iterable[Written]) -> list[Card]:
    return [Card(rank, suit) for rank, suit in written if rank and suit is not None]


def with_ranks(written: Sequence[Written]) -> tuple[list[Written], str]:
    """The cards with a rank for each x, as unlike the rest as can be, and a note that names those ranks."""
    tens = _unlike_ten_cards(written)
    # One of each rank comes first, for the x's that share a suit.
    ranks = iter([*Counter(tens), *(Counter(tens) - Counter(set(tens))).elements()])
    ranked = list(written)
    for at in sorted(range(len(written)), key=lambda at: (written[at].suit is None, written[at].suit)):
        ranked[at] = written[at]._replace(rank=written[at].rank or next(ranks))
    if len(set(whole := whole_cards(ranked))) < len(whole):
        raise WrongCards(_NO_FIT)
    each = "The x is" if len(tens) == 1 else "The x's are"
    note = f"{each} taken as {' '.join(map(rank_label, sorted(tens)))}, to avoid pairs and runs."
    return ranked, note * bool(tens)


def unlike_suits(written: Sequence[Written], taken: Collection[Card] = ()) -> Cards:
    """The cards in the same order, each missing suit being the one that they have least of."""
    cards = {at: Card(rank, suit) for at, (rank, suit) in enumerate(written) if rank and suit is not None}
    # In a fixed order, so that the order of writing cannot change the advice.
    for rank, at in sorted((card.rank or 0, at) for at, card in enumerate(written) if at not in cards):
        used = Counter(card.suit for card in cards.values())
        free = [suit for suit in _SUITS if Card(rank, suit) not in (*taken, *cards.values())]
        if not free:
            raise WrongCards(_NO_FIT)
        cards[at] = Card(rank, min(free, key=used.__getitem__))
    return tuple(cards[at] for at in range(len(written)))


def plainest_suits(
    written: Sequence[Written], *, nobs: bool = False, flush: int = 0, taken: Collection[Card] = ()
) -> Cards:
    """A hand, starter last, with nobs and a flush of that many cards only if asked for or forced."""

    def distance(cards: Cards) -> tuple[int, ...]:
        length, has_nobs = flush_length(cards), Card(JACK, cards[-1].suit) in cards[:-1]
        return nobs and not has_nobs, bool(length) != bool(flush), length != flush, length, has_nobs

    choices = [
        [
            Card(rank or 0, free)
            for free in _SUITS
            if free == suit or (suit is None and (rank, free) not in taken)
        ]
        for rank, suit in written
    ]
    hands = [cards for cards in product(*choices) if len(set(cards)) == len(cards)]
    if not hands:
        raise WrongCards(_NO_FIT)
    return min(hands, key=distance)


def flush_length(cards: Cards) -> int:
    """How many cards make the flush of a hand whose starter comes last, or 0."""
    *hand, starter = cards
    return len(hand) + (starter.suit == hand[0].suit) if len({card.suit for card in hand}) == 1 else 0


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
