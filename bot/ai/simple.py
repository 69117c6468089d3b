"""The beginner, easy and medium players: rules of thumb, with no tables and no regard for the score.

In lowball each looks for the same things, and avoids them.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations

from bot.ai.formats import point_sign
from bot.rules import PACK, Card, Cards, Kind, View, score_hand, score_play
from bot.rules.cards import JACK, count_of
from bot.rules.events import Played, SaidGo
from bot.rules.scoring import MAX_COUNT

MOST_A_CARD = 15  # no card pegs more than four of a kind, a fifteen and a go


def beginner_discard(view: View) -> Cards:
    """Keep pairs first and fifteens of two or three cards second, overlooking runs."""
    return _best_throw(view, lambda throw: (_pairs(kept := _kept(view, throw)), _fifteens(kept, (2, 3))))


def beginner_play(view: View) -> Card:
    """Play the lowest card, whatever it scores."""
    return _best_card(view, lambda card: (-card.rank,))


def easy_discard(view: View) -> Cards:
    """Keep the points already in the hand, forgetting the starter and whose crib it is."""
    return _best_throw(view, lambda throw: (_points_in(_kept(view, throw)), count_of(throw)))


def easy_play(view: View) -> Card:
    """Take a fifteen, thirty-one or pair, overlook runs, and otherwise play the lowest card."""

    def noticed(card: Card) -> int:
        return sum(item.points for item in score_play((*view.pile, card)).items if item.kind is not Kind.RUN)

    return _best_card(view, lambda card: (noticed(card), -card.rank))


def medium_discard(view: View) -> Cards:
    """Keep the best hand over all starters, feeding our own crib and starving the other side's."""
    sign = 1 if is_ours(view, view.dealer) else -1 / (view.rules.sides - 1)
    return _best_throw(
        view, lambda throw: (average_hand(_kept(view, throw), view.hand) + sign * _crib_promise(throw),)
    )


def medium_play(view: View) -> Card:
    """Take the most points, less what the next player is likely to score in reply."""
    # In lowball the next player scores only when forced to, so no reply is counted on.
    unseen, next_seat = unseen_cards(view), follower(view) if point_sign(view.rules) > 0 else None

    def worth(card: Card) -> tuple[float, int]:
        pile = (*view.pile, card)
        points = score_play(pile).total
        if next_seat is None:
            return points, card.rank
        reply = likely_reply(pile, unseen, view.cards_left[next_seat])
        return points + (reply if is_ours(view, next_seat) else -reply), card.rank

    return _best_card(view, worth)


def _best_throw(view: View, points: Callable[[Cards], tuple[float, ...]]) -> Cards:
    best = max if point_sign(view.rules) > 0 else min
    return best(combinations(view.hand, view.rules.discarded), key=points)


def _best_card(view: View, points: Callable[[Card], tuple[float, ...]]) -> Card:
    """The best legal card by `points`. Every level sees a card that ends the game."""
    best = max if point_sign(view.rules) > 0 else min
    return best(view.legal, key=lambda card: (goes_out(view, card), points(card)))


def average_hand(kept: Cards, dealt: Cards) -> float:
    """What the kept cards score on average, over every starter that was not dealt with them."""
    by_starter = _rank_points(tuple(sorted(card.rank for card in kept)))
    total = 4 * sum(by_starter) - sum(by_starter[card.rank - 1] for card in dealt)
    starters = len(PACK) - len(dealt)
    suits = Counter(card.suit for card in dealt)
    total += sum(13 - suits[card.suit] for card in kept if card.rank == JACK)
    if len({card.suit for card in kept}) == 1:
        total += len(kept) * starters + 13 - suits[kept[0].suit]
    return total / starters


@cache
def _rank_points(ranks: tuple[int, ...]) -> tuple[int, ...]:
    """Fifteens, runs and pairs with a starter of each rank."""
    # A suit that no card has keeps out flushes and nobs, and lets a rank come a fifth time.
    hand = [Card(rank, suit) for suit, rank in enumerate(ranks)]
    return tuple(score_hand(hand, Card(rank, suit=4)).total for rank in range(1, 14))


def _kept(view: View, throw: Cards) -> Cards:
    return tuple(card for card in view.hand if card not in throw)


def is_ours(view: View, seat: int) -> bool:
    return view.seat in view.rules.seats_of(view.rules.side_of(seat))


def _fifteens(cards: Cards, sizes: tuple[int, ...] = (2, 3, 4)) -> int:
    return sum(count_of(some) == 15 for size in sizes for some in combinations(cards, size))


def _pairs(cards: Cards) -> int:
    return sum(first.rank == second.rank for first, second in combinations(cards, 2))


def _points_in(cards: Cards) -> int:
    """The fifteens and pairs that the cards hold, and 3 for each three in a row."""
    threes = combinations(sorted(card.rank for card in cards), 3)
    runs = sum(low + 2 == middle + 1 == high for low, middle, high in threes)
    return 2 * _fifteens(cards) + 2 * _pairs(cards) + 3 * runs


def _crib_promise(throw: Cards) -> float:
    """Roughly what the cards add to a crib: their own points, fives, nobs, and the start of a run."""
    promise = _points_in(throw) + sum({5: 1.7, JACK: 0.25}.get(card.rank, 0) for card in throw)
    return promise + {1: 0.8, 2: 0.4}.get(abs(throw[0].rank - throw[-1].rank), 0)


def unseen_cards(view: View) -> list[Card]:
    played = [event.card for event in view.log if isinstance(event, Played)]
    seen = {*view.dealt, *played, view.starter}
    return [card for card in PACK if card not in seen]


def follower(view: View) -> int | None:
    """The next seat that may still play on this count."""
    gone = set()
    for event in view.log:
        if isinstance(event, SaidGo):
            gone.add(event.seat)
        elif isinstance(event, Played) and event.count == event.card.value:
            gone.clear()
    assert view.seat is not None
    others = view.rules.round_from(view.seat)[:-1]
    return next((seat for seat in others if view.cards_left[seat] and not (view.pile and seat in gone)), None)


def points_now(view: View, card: Card) -> int:
    """What the card pegs, with the point for the go if it is plain that nobody can follow it."""
    room = MAX_COUNT - view.count - card.value
    might_follow = [held for held in view.hand if held != card]
    if follower(view) is not None:
        might_follow += unseen_cards(view)
    go = room > 0 and all(other.value > room for other in might_follow)
    return score_play((*view.pile, card)).total + go


def goes_out(view: View, card: Card) -> bool:
    """Whether the card takes this side to its target at once."""
    assert view.seat is not None
    side = view.rules.side_of(view.seat)
    need = view.rules.target_of(side) - view.scores[side]
    return need <= MOST_A_CARD and points_now(view, card) >= need


def likely_reply(pile: Cards, unseen: list[Card], held: int) -> float:
    """The average of the best score that a hand of `held` unseen cards can make on the pile."""
    room = MAX_COUNT - count_of(pile)
    copies = Counter(card.rank for card in unseen)
    replies = {card.rank: card for card in unseen if card.value <= room}.values()
    scores = sorted(((score_play((*pile, card)).total, copies[card.rank]) for card in replies), reverse=True)
    average, nothing_better = 0.0, 1.0
    for points, cards in scores:
        missing = (1 - cards / len(unseen)) ** held
        average += nothing_better * (1 - missing) * points
        nothing_better *= missing
    return average
